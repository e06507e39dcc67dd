#include "board/cli/command.h"
#include "board/cli/models.h"

static tsr_classify_params params = TSR_CLASSIFY_DEFAULTS;
static const char *model_path;
static const char *job_path;
static tsr_model *model;

static const cli_option options[] = {
    {"model", "FILE", "from tarsier train; without it, the first frame is trained on",
     .text = &model_path},
    {"reject", "D", "pixels beyond this Mahalanobis distance are unknown (255); 0 for none",
     .real = &params.reject, .most = 1e6, .slider = {0, 10, 0.1}},
    {"job", "FILE|-", "the input's path, the output's path, then samples", .text = &job_path},
    {0},
};

static void report_counts(cli_job *job, const tsr_image *labels)
{
    uint32_t counts[TSR_UNKNOWN + 1];
    check(job->cpu_context,
          tsr_histogram(job->cpu_context, labels, NULL, counts, COUNT_OF(counts)));
    const double percent = 100.0 / labels->width / labels->height;
    json_object *list = job->result ? json_put_array(job->result, "counts") : NULL;
    summarize(job, "pixels by class:");
    for (int32_t i = 0; i < tsr_model_class_count(model); i++) {
        summarize(job, " %.1f%%", counts[i] * percent);
        if (list)
            json_put_integer(list, NULL, counts[i]);
    }
    if (params.reject > 0)
        summarize(job, ", unknown %.1f%%", counts[TSR_UNKNOWN] * percent);
    if (job->result)
        json_put_integer(job->result, "unknown", counts[TSR_UNKNOWN]);
}

static void write_in_alpha(cli_job *job, const tsr_image *labels)
{
    static tsr_image rgba;
    cli_job on_host = job_on_host(job);
    const tsr_image colors = job_colors(&on_host);
    reserve_image(&rgba, colors.width, colors.height, TSR_RGBA);
    check(job->cpu_context, tsr_convert(job->cpu_context, &colors, &rgba));
    const tsr_channel_params alpha = {sizeof alpha, TSR_CHANNEL_ALPHA};
    check(job->cpu_context, tsr_insert_channel(job->cpu_context, labels, &alpha, &rgba));
    job_save(job, &rgba, 1);
}

/* Unknown pixels are black. */
static void write_in_color(cli_job *job, const tsr_image *labels)
{
    static tsr_image canvas;
    const tsr_color_map_params palette = {sizeof palette, TSR_COLOR_MAP_PALETTE, NULL, 0};
    reserve_image(&canvas, labels->width, labels->height, TSR_RGB);
    check(job->cpu_context, tsr_color_map(job->cpu_context, labels, &palette, &canvas));
    job_write(job, &canvas, 1);
}

static void process(cli_job *job)
{
    static tsr_image labels;
    if (!model_path && (job->frame_index == 0 || has_training_changed())) {
        tsr_model *trained = train_model(job);
        tsr_model_destroy(model);
        model = trained;
    }
    const tsr_image colors = job_colors(job);
    reserve_image(&labels, colors.width, colors.height, TSR_GRAY8);
    while (timed_run(job))
        check(job->context, tsr_classify(job->context, &colors, model, &params, &labels));

    report_counts(job, &labels);
    report_regularized(job, model);
    const tsr_file_type type = job->output ? job_output_type(job) : TSR_FILE_UNKNOWN;
    if (type == TSR_FILE_DATA)
        write_in_alpha(job, &labels);
    else if (type == TSR_FILE_NPY || type == TSR_FILE_PGM || type == TSR_FILE_PNM)
        job_save(job, &labels, 1);
    if (job->draws)
        write_in_color(job, &labels);
}

static void read_job(cli_job *job)
{
    static char input[PATH_MAX], output[PATH_MAX];
    static const char *const inputs[] = {input};
    forbid_together("job", "model");
    forbid_together("job", "output");
    if (job->input_count > 0)
        fail_usage("--job names its own input, but '%s' was given too", job->inputs[0]);
    text_file text;
    open_text(&text, job_path);
    read_image_path(&text, "the path of the input", input);
    read_image_path(&text, "the path of the output", output);
    prepare_training_from(&text);
    close_text(&text);
    job->inputs = inputs;
    job->input_count = 1;
    job->output = output;
}

static void configure(cli_job *job)
{
    forbid_training_with("model");
    forbid_training_with("job");
    check_training_options(job);
}

static void run(cli_job *job)
{
    if (job_path)
        read_job(job);
    else if (model_path)
        model = load_model(job, model_path);
    else
        prepare_training(job);
    run_frames(job);
    tsr_model_destroy(model);
}

const cli_command classify_command = {
    .name = "classify",
    .summary = "Label each pixel with its likeliest class of colour",
    .example = "photo.png --model colors.model --reject 4 -o classes.png",
    .output = "labels as .npy or .pgm, in alpha as .data, or coloured",
    .is_filter = true,
    .takes = TAKES_FRAMES,
    .options = {options, training_options},
    .configure = configure,
    .run = run,
    .process = process,
};
