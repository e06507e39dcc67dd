#include "board/cli/command.h"
#include "board/cli/models.h"

#include <string.h>

static const char *model_path;
static tsr_model *model;

static const cli_option options[] = {
    {"output", "FILE", "the model, for classify --model", .text = &model_path, .letter = 'o'},
    {0},
};

static void put_triple(json_object *parent, const char *key, const double values[3])
{
    json_object *triple = json_put_array(parent, key);
    for (int i = 0; i < 3; i++)
        json_put_float(triple, NULL, (float)values[i]);
}

static void put_class(json_object *classes, const tsr_class *class)
{
    json_object *entry = json_put_object(classes, NULL);
    json_put_integer(entry, "samples", class->samples);
    put_triple(entry, "mean", class->mean);
    json_object *covariance = json_put_array(entry, "covariance");
    for (int i = 0; i < 3; i++)
        put_triple(covariance, NULL, class->covariance[i]);
}

static void process(cli_job *job)
{
    while (timed_run(job)) {
        tsr_model_destroy(model);
        model = NULL;
        model = train_model(job);
    }
    const int32_t count = tsr_model_class_count(model);
    json_object *classes = job->result ? json_put_array(job->result, "classes") : NULL;
    size_t samples = 0;
    for (int32_t i = 0; i < count; i++) {
        samples += tsr_model_class(model, i)->samples;
        if (classes)
            put_class(classes, tsr_model_class(model, i));
    }
    summarize(job, "%d class%s from %zu sample%s", count, count == 1 ? "" : "es", samples,
              samples == 1 ? "" : "s");
    report_regularized(job, model);
}

/* With --frames the last one counts, which gives a camera time to settle. */
static void run(cli_job *job)
{
    if (job->input_count > 1)
        fail_usage("train takes one input, but got %d", job->input_count);
    if (model_path && tsr_path_is_stdout(model_path) && strcmp(model_path, "/dev/null") != 0)
        fail_usage("-o %s would mix the model with the summary; give it a file", model_path);
    if (!job->frame_limit && !job->serve_address)
        job->frame_limit = 1;
    prepare_training(job);
    run_frames(job);
    if (model_path) {
        tsr_error error;
        if (!model)
            fail("stopped before the first frame; %s was not written", model_path);
        check_error(tsr_model_save(model_path, model, &error), &error);
    }
    tsr_model_destroy(model);
}

const cli_command train_command = {
    .name = "train",
    .summary = "Learn classes of colour from samples of a picture",
    .example = "photo.png --samples points.txt -o colors.model",
    .takes = TAKES_BACKEND | TAKES_INPUT | TAKES_REPEAT,
    .options = {training_options, options},
    .configure = check_training_options,
    .run = run,
    .process = process,
};
