#include "board/cli/models.h"
#include "board/cli/json.h"
#include "board/cli/scale.h"
#include "board/common/formats.h"

#include <math.h>
#include <string.h>

static const char *samples_path;
static const char *labels_path;
static int32_t cluster_count = 6;

static int32_t trained_cluster_count;
static cli_samples samples;
static tsr_image labels;

const cli_option training_options[] = {
    {"samples", "FILE", "the count of classes, then for each a count and that many x y",
     .text = &samples_path},
    {"labels", "IMAGE", "a grey picture of each pixel's class, 255 for none", .text = &labels_path},
    {"classes", "N", "with neither, find this many main colours", .integer = &cluster_count,
     .least = 1, .most = TSR_MAX_CLASSES},
    {0},
};

void forbid_training_with(const char *name)
{
    for (const cli_option *option = training_options; option->name; option++)
        if (strcmp(option->name, name) != 0)
            forbid_together(name, option->name);
}

/* Paint programs save grey as colour, and leave what was not painted transparent. */
static uint8_t label_at(const tsr_image *file, bool in_alpha, int32_t x, int32_t y)
{
    if (tsr_format_has_one_channel(file->format)) {
        const double value = value_at(file, x, y);
        if (!(value >= 0 && value <= TSR_UNKNOWN && value == floor(value)))
            fail("%s has the value %g at (%d, %d); a class is 0 to %d, or %d for none", labels_path,
                 value, x, y, TSR_MAX_CLASSES - 1, TSR_UNKNOWN);
        return (uint8_t)value;
    }
    const uint8_t *pixel =
        (const uint8_t *)tsr_row(tsr_iterate(file), y) + tsr_plane_row_bytes(file->format, 0, x);
    if (in_alpha)
        return pixel[3];
    if (file->format == TSR_RGBA && pixel[3] == 0)
        return TSR_UNKNOWN;
    if (pixel[0] != pixel[1] || pixel[0] != pixel[2])
        fail("%s is coloured at (%d, %d); labels are grey, with the class as the value",
             labels_path, x, y);
    return pixel[0];
}

static void load_labels(const cli_job *job)
{
    tsr_file_details *details = NULL;
    tsr_image file = job_load_picture(job, labels_path, &details);
    if (details->type == TSR_FILE_JPEG)
        fail("%s is a JPEG, which changes the values that name the classes; save labels as PNG",
             labels_path);
    if (details->deep_color[0].width > 0)
        fail("%s is colour of more than 8 bits; labels are grey, with the class as the value",
             labels_path);
    const bool in_alpha = details->type == TSR_FILE_DATA;
    const tsr_image *alpha = &details->alpha;
    reserve_image(&labels, file.width, file.height, TSR_GRAY8);
    for (int32_t y = 0; y < file.height; y++) {
        uint8_t *row = tsr_row(tsr_iterate(&labels), y);
        for (int32_t x = 0; x < file.width; x++)
            row[x] = alpha->width > 0 && value_at(alpha, x, y) == 0
                         ? TSR_UNKNOWN
                         : label_at(&file, in_alpha, x, y);
    }
    tsr_image_free(&file);
    tsr_file_details_free(details);
}

void check_training_options(cli_job *job)
{
    (void)job;
    forbid_training_with("samples");
    forbid_training_with("labels");
}

bool has_training_changed(void)
{
    return trained_cluster_count != cluster_count;
}

void prepare_training(const cli_job *job)
{
    for (int i = 0; samples_path && i < job->input_count; i++)
        if (strcmp(samples_path, "-") == 0 && strcmp(job->inputs[i], "-") == 0)
            fail_usage("the input and --samples cannot both come from standard input");
    if (samples_path)
        load_samples(samples_path, &samples);
    if (labels_path)
        load_labels(job);
}

void prepare_training_from(text_file *text)
{
    read_samples(text, &samples);
}

static tsr_image in_rgb(const cli_job *job, const tsr_image *image)
{
    static tsr_image rgb;
    reserve_image(&rgb, image->width, image->height, TSR_RGB);
    check(job->cpu_context, tsr_convert(job->cpu_context, image, &rgb));
    return rgb;
}

tsr_model *train_model(cli_job *job)
{
    cli_job whole = job_on_host(job);
    whole.region = tsr_image_window(&job->frame->image);
    const tsr_image colors = job_colors(&whole);
    tsr_context *context = job->cpu_context;
    tsr_model *model = NULL;
    trained_cluster_count = cluster_count;
    if (labels_path) {
        if (tsr_train_from_labels(context, &colors, &labels, NULL, &model) != TSR_OK)
            fail("%s: %s", labels_path, tsr_last_error(context));
        return model;
    }
    if (!samples.file) {
        const tsr_image rgb = colors.format == TSR_RGB ? colors : in_rgb(job, &colors);
        free_samples(&samples);
        cluster_samples(&rgb, cluster_count, &samples);
    }
    check_samples_fit(&samples, &colors);
    check(context, tsr_train(context, &colors, samples.points, samples.count, NULL, &model));
    return model;
}

tsr_model *load_model(cli_job *job, const char *path)
{
    open_contexts(job);
    tsr_model *model = NULL;
    tsr_error error;
    check_error(tsr_model_load(job->cpu_context, path, &model, &error), &error);
    return model;
}

void report_regularized(cli_job *job, const tsr_model *model)
{
    json_object *list = job->result ? json_put_array(job->result, "regularized") : NULL;
    const char *before = "; regularised for too little spread: class";
    for (int32_t i = 0; i < tsr_model_class_count(model); i++) {
        if (!tsr_model_class(model, i)->is_regularized)
            continue;
        summarize(job, "%s %d", before, i);
        before = ",";
        if (list)
            json_put_integer(list, NULL, i);
    }
}
