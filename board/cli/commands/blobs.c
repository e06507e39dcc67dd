#include "board/cli/blob_list.h"
#include "board/cli/command.h"
#include "board/cli/models.h"
#include "board/cli/scale.h"
#include "board/common/color_ranges.h"

#include <float.h>
#include <math.h>
#include <string.h>

static tsr_in_range_params range = TSR_IN_RANGE_DEFAULTS;
static tsr_classify_params classifying = TSR_CLASSIFY_DEFAULTS;
static const char *model_path;
static tsr_model *model;
static int32_t label = -1;
static int32_t open_side, close_side;

static tsr_value_range bounds[3]; /* as given: a deep frame takes --range in its own units */

static bool parse_range(const char *text)
{
    return parse_bounds(text, strchr(text, ',') ? TSR_CHANNELS_RGB : TSR_CHANNELS_GRAY, bounds,
                        &range);
}

static bool parse_hsv(const char *text)
{
    return parse_bounds(text, TSR_CHANNELS_HSV, bounds, &range);
}

static bool parse_yuv(const char *text)
{
    return parse_bounds(text, TSR_CHANNELS_YUV, bounds, &range);
}

static const cli_option options[] = {
    {"range", "LO:HI[,LO:HI,LO:HI]",
     "of grey (else 128:255 of 8 bits) or R, G, B, in the file's units", .parse = parse_range,
     PARSED_INTO(range), .slider = {0, 255, 1}, .levels = STORED_LEVELS},
    {"hsv", "LO:HI,LO:HI,LO:HI", "of hue (0 to 179; 170:10 is red), saturation and value",
     .parse = parse_hsv, PARSED_INTO(range), .slider = {0, 255, 1}},
    {"yuv", "LO:HI,LO:HI,LO:HI", "of Y, U and V, in BT.601 with full range", .parse = parse_yuv,
     PARSED_INTO(range), .slider = {0, 255, 1}},
    {"model", "FILE", "from tarsier train, in the place of a range", .text = &model_path},
    {"class", "N", "the model's class to look for", .integer = &label, .most = TSR_MAX_CLASSES - 1,
     .needs = "model"},
    {"reject", "D", "leave out pixels beyond this Mahalanobis distance; 0 for none",
     .real = &classifying.reject, .most = 1e6, .slider = {0, 10, 0.1}, .needs = "model"},
    {"open", "N", "remove what a square of this odd side does not fit in", .integer = &open_side,
     .most = TSR_MAX_MORPHOLOGY_SIDE, .slider = {1, 31, 2}},
    {"close", "N", "then fill gaps that such a square does not fit in", .integer = &close_side,
     .most = TSR_MAX_MORPHOLOGY_SIDE, .slider = {1, 31, 2}},
    {"min-area", "N", "the least pixels in a blob", .integer = &blob_choices.min_area,
     .most = INT32_MAX, .slider = {0, 5000, 1}},
    {0},
};

static tsr_image deep[3]; /* what --range applies to in a deep frame */
static size_t deep_count;

/* A bound of 0.1 must take in the float that stands for 0.1. */
static double as_stored(double bound, tsr_format format)
{
    return format == TSR_F32 && fabs(bound) <= (double)FLT_MAX ? (double)(float)bound : bound;
}

static const tsr_image *mark_deep_pixels(void)
{
    static tsr_image marks;
    reserve_image(&marks, deep->width, deep->height, TSR_GRAY8);
    for (size_t i = 0; i < (range.channels == TSR_CHANNELS_GRAY ? 1 : 3); i++) {
        const tsr_image *channel = &deep[i % deep_count];
        const double low = as_stored(bounds[i].low, channel->format);
        const double high = as_stored(bounds[i].high, channel->format);
        for (int32_t y = 0; y < marks.height; y++) {
            uint8_t *row = tsr_row(tsr_iterate(&marks), y);
            for (int32_t x = 0; x < marks.width; x++) {
                const double value = value_at(channel, x, y);
                row[x] = (i == 0 || row[x]) && value >= low && value <= high ? UINT8_MAX : 0;
            }
        }
    }
    return &marks;
}

/* False if the library cannot apply the range: to floats or colours, or if it holds no level. */
static bool set_16_bit_range(void)
{
    const double low = fmax(ceil(bounds[0].low), 0), high = fmin(floor(bounds[0].high), UINT16_MAX);
    if (deep[0].format != TSR_GRAY16 || range.channels != TSR_CHANNELS_GRAY || low > high)
        return false;
    range.low[0] = (int32_t)low;
    range.high[0] = (int32_t)high;
    return true;
}

static const tsr_image *mark_pixels(cli_job *job, const tsr_image *source)
{
    static tsr_image marks, classes;
    tsr_context *context = job->context;
    reserve_between_stages(job, &marks, source->width, source->height, TSR_GRAY8);
    if (model) {
        reserve_between_stages(job, &classes, source->width, source->height, TSR_GRAY8);
        check(context, tsr_classify(context, source, model, &classifying, &classes));
    }
    check(context, tsr_in_range(context, model ? &classes : source, &range, &marks));
    return &marks;
}

static tsr_image choose_source(cli_job *job)
{
    const bool is_gray = !model && range.channels == TSR_CHANNELS_GRAY;
    deep_count = option_given("range") ? job_deep_channels(job, deep) : 0;
    if (deep_count == 3 && is_gray)
        deep[0] = job_values(job);
    if (deep_count > 0)
        return deep[0];
    if (option_given("range") || range.channels != TSR_CHANNELS_GRAY)
        set_8_bit_range(bounds, &range);
    if (is_gray)
        return job_gray(job);
    return needs_rgb(&range, &job->image) ? job_pixels(job) : job_colors(job);
}

static void process(cli_job *job)
{
    const tsr_image source = choose_source(job);
    const bool is_beyond_library = deep_count > 0 && !set_16_bit_range();
    if (is_beyond_library)
        note_cpu_stage(job, "range");
    const tsr_image *marks = NULL;
    while (timed_run(job))
        marks = clean_marks(job, is_beyond_library ? mark_deep_pixels() : mark_pixels(job, &source),
                            open_side, close_side);
    const blob_list *list = find_blobs(job, marks);
    report_blobs(job, list);
    if (job->draws)
        write_blob_overlay(job, list);
}

static void choose_class(void)
{
    if (label >= tsr_model_class_count(model))
        fail_usage("--class is %d, but %s has the classes 0 to %d", label, model_path,
                   tsr_model_class_count(model) - 1);
    range.low[0] = range.high[0] = label;
}

static void configure(cli_job *job)
{
    (void)job;
    static const char *const ways[] = {"range", "hsv", "yuv", "model"};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        for (size_t j = i + 1; j < COUNT_OF(ways); j++)
            forbid_together(ways[i], ways[j]);
    if (model_path && label < 0)
        fail_usage("--model needs --class, the number of the class to look for");
    if (!model_path && (label >= 0 || option_given("reject")))
        fail_usage("--%s needs --model", label >= 0 ? "class" : "reject");
    check_cleaning(open_side, close_side);
    if (model)
        choose_class();
}

static void run(cli_job *job)
{
    if (model_path) {
        model = load_model(job, model_path);
        choose_class();
    }
    run_frames(job);
    forget_blobs();
    tsr_model_destroy(model);
}

const cli_command blobs_command = {
    .name = "blobs",
    .summary = "Find connected patches of a colour or brightness",
    .example = "scene --hsv 170:10,120:255,80:255 --open 3 --min-area 50 -o red.png",
    .output = "the picture with the blobs outlined, boxed and numbered",
    .takes = TAKES_FRAMES | TAKES_MASK,
    .options = {options, blob_options},
    .configure = configure,
    .run = run,
    .process = process,
};
