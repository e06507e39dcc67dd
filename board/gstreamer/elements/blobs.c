#include "board/common/color_ranges.h"
#include "board/common/formats.h"
#include "board/gstreamer/blob_finder.h"
#include "board/gstreamer/element.h"

#include <math.h>
#include <string.h>

typedef struct blobs_settings {
    finder_settings finder;
    shared_text *range, *hsv, *yuv, *model;
    int32_t label;
    tsr_classify_params classifying;
} blobs_settings;

typedef struct blobs_state {
    blob_finder finder;
    tsr_image classes;
} blobs_state;

static const blobs_settings defaults = {.finder = {COMMON_DEFAULTS, .blobs = BLOB_DEFAULTS},
                                        .label = -1,
                                        .classifying = TSR_CLASSIFY_DEFAULTS};

static const property properties[] = {
    {"range", "LO:HI of grey, or LO:HI,LO:HI,LO:HI of R, G and B; without any range 128:255",
     FIELD(TEXT, blobs_settings, range)},
    {"hsv", "LO:HI,LO:HI,LO:HI of hue (0 to 179; 170:10 is red), saturation and value",
     FIELD(TEXT, blobs_settings, hsv)},
    {"yuv", "LO:HI,LO:HI,LO:HI of Y, U and V, in BT.601 with full range",
     FIELD(TEXT, blobs_settings, yuv)},
    {"model", "A file from tarsier train, in the place of a range",
     FIELD(TEXT, blobs_settings, model)},
    {"class", "The model's class to look for; -1 without a model",
     FIELD(INTEGER, blobs_settings, label), .least = -1, .most = TSR_MAX_CLASSES - 1},
    {"reject", "Leave out pixels beyond this Mahalanobis distance; 0 for none",
     FIELD(FLOAT, blobs_settings, classifying.reject), .most = 1e6},
    {"open", "Remove what a square of this odd side does not fit in",
     FIELD(INTEGER, finder_settings, open_side), .most = TSR_MAX_MORPHOLOGY_SIDE},
    {"close", "Then fill gaps that such a square does not fit in",
     FIELD(INTEGER, finder_settings, close_side), .most = TSR_MAX_MORPHOLOGY_SIDE},
    {"min-area", "The least pixels in a blob", FIELD(INTEGER, finder_settings, blobs.min_area),
     .most = INT32_MAX},
    {0},
};

static void set_16_bit_range(tsr_value_range bounds, tsr_in_range_params *range)
{
    if (bounds.low < 0 || bounds.high > UINT16_MAX || bounds.low != floor(bounds.low) ||
        bounds.high != floor(bounds.high))
        fail_usage("the range is %g:%g; levels are whole numbers from 0 to 255, or in GRAY16_LE to "
                   "65535",
                   bounds.low, bounds.high);
    range->low[0] = (int32_t)bounds.low;
    range->high[0] = (int32_t)bounds.high;
}

static void read_range(const char *name, const char *text, tsr_channels channels, bool may_be_deep,
                       tsr_in_range_params *range)
{
    tsr_value_range bounds[3];
    if (!parse_bounds(text, channels, bounds, range))
        fail_usage("%s is '%s'; it must be %s", name, text,
                   channels == TSR_CHANNELS_GRAY ? "LO:HI" : "LO:HI,LO:HI,LO:HI");
    if (may_be_deep && channels == TSR_CHANNELS_GRAY)
        set_16_bit_range(bounds[0], range);
    else
        set_8_bit_range(bounds, range);
}

static tsr_in_range_params range_of(const blobs_settings *settings, bool may_be_deep)
{
    tsr_in_range_params range = TSR_IN_RANGE_DEFAULTS;
    if (settings->hsv)
        read_range("hsv", settings->hsv->text, TSR_CHANNELS_HSV, false, &range);
    if (settings->yuv)
        read_range("yuv", settings->yuv->text, TSR_CHANNELS_YUV, false, &range);
    if (settings->range)
        read_range("range", settings->range->text,
                   strchr(settings->range->text, ',') ? TSR_CHANNELS_RGB : TSR_CHANNELS_GRAY,
                   may_be_deep, &range);
    if (settings->model)
        range.low[0] = range.high[0] = settings->label;
    return range;
}

static void unload_model(void *model)
{
    tsr_model_destroy(model);
}

static const tsr_model *load_model(tsr_context *context, shared_text *path)
{
    if (!path->loaded) {
        tsr_model *model = NULL;
        tsr_error error;
        check_error(tsr_model_load(context, path->text, &model, &error), &error);
        path->loaded = model;
        path->unload = unload_model;
    }
    return path->loaded;
}

static void check_settings(frame_job *job)
{
    const blobs_settings *settings = job->settings;
    if (!!settings->range + !!settings->hsv + !!settings->yuv + !!settings->model > 1)
        fail_usage("only one of range, hsv, yuv and model can be used; set the others to \"\"");
    if (!settings->model && (settings->label >= 0 || settings->classifying.reject > 0))
        fail_usage("%s needs model", settings->label >= 0 ? "class" : "reject");
    check_cleaning(settings->finder.open_side, settings->finder.close_side);
    check_line(job);
    range_of(settings, true);
    if (!settings->model)
        return;
    if (settings->label < 0)
        fail_usage("model needs class, the number of the class to look for");
    const int32_t classes = tsr_model_class_count(load_model(job->context, settings->model));
    if (settings->label >= classes)
        fail_usage("class is %d, but %s has the classes 0 to %d", settings->label,
                   settings->model->text, classes - 1);
}

static tsr_image classify(frame_job *job)
{
    const blobs_settings *settings = job->settings;
    tsr_image *classes = &((blobs_state *)job->state)->classes;
    const tsr_model *model = load_model(job->context, settings->model);
    const tsr_image colors = job_colors(job);
    reserve_image(classes, colors.width, colors.height, TSR_GRAY8);
    check(job->context,
          tsr_classify(job->context, &colors, model, &settings->classifying, classes));
    return *classes;
}

static void check_deep_settings(const blobs_settings *settings)
{
    if (!settings->range || strchr(settings->range->text, ','))
        fail_usage("GRAY16_LE needs range=LO:HI, in the frames' own units");
    if (paints(&settings->finder.common))
        fail_usage("drawing needs frames of 8 bits, and these are GRAY16_LE");
}

static tsr_image pixels_for(frame_job *job, const tsr_in_range_params *range)
{
    if (job->input->image.format == TSR_GRAY16)
        return crop(&job->input->image, job->region);
    if (range->channels == TSR_CHANNELS_GRAY)
        return job_gray(job);
    return needs_rgb(range, &job->input->image) ? job_rgb(job) : job_colors(job);
}

static void process(frame_job *job)
{
    const blobs_settings *settings = job->settings;
    blob_finder *finder = job->state;
    const bool is_deep = job->input->image.format == TSR_GRAY16;
    if (is_deep)
        check_deep_settings(settings);
    const tsr_in_range_params range = range_of(settings, is_deep);
    const tsr_image source = settings->model ? classify(job) : pixels_for(job, &range);
    reserve_image(&finder->marks, source.width, source.height, TSR_GRAY8);
    check(job->context, tsr_in_range(job->context, &source, &range, &finder->marks));
    find_blobs(job, &settings->finder);
}

static void free_state(void *state)
{
    free_finder(state);
    tsr_image_free(&((blobs_state *)state)->classes);
}

const element_kind blobs_element = {
    .name = "tarsierblobs",
    .type_name = "GstTarsierBlobs",
    .title = "Blob finder",
    .summary = "Finds and numbers connected patches of a colour or brightness",
    .properties = {properties, finder_properties, search_properties, mask_properties},
    .defaults = &defaults,
    .settings_bytes = sizeof defaults,
    .state_bytes = sizeof(blobs_state),
    .takes_gray16 = true,
    .check = check_settings,
    .process = process,
    .draw = draw_found_blobs,
    .draw_mask = draw_found_mask,
    .free_state = free_state,
    .list = "blobs",
    .region_type = "blob",
    .box_of = box_of_blob,
};
