#include "tests/bench/bench.h"

/* Each class is trained on a patch from the middle of a cell of a grid over the picture, or over
 * its first tile. Such classes overlap more than a user's would, which is the harder case. */
static void set_up(bench *self)
{
    const int32_t columns = self->argument == 8 ? 4 : 8, rows = self->argument / columns;
    const int32_t width = self->rgb.width < 640 ? self->rgb.width : 640;
    const int32_t height = self->rgb.height < 480 ? self->rgb.height : 480;
    const int32_t side = 16, count = self->argument * side * side;
    tsr_sample *samples = bench_allocate(self, (size_t)count * sizeof *samples);
    for (int32_t i = 0; i < count; i++) {
        const int32_t label = i / (side * side);
        const int32_t left = (2 * (label % columns) + 1) * width / (2 * columns) - side / 2;
        const int32_t top = (2 * (label / columns) + 1) * height / (2 * rows) - side / 2;
        samples[i] = (tsr_sample){(left + i % side + side * width) % width,
                                  (top + i / side % side + side * height) % height, label};
    }
    tsr_model *model = NULL;
    bench_require(self, tsr_train(self->context, &self->rgb, samples, (size_t)count, NULL, &model));
    self->state = model;
    self->outputs[0] = bench_image(self, TSR_GRAY8);
}

static void tear_down(bench *self)
{
    tsr_model_destroy(self->state);
}

static tsr_status run(bench *self)
{
    return tsr_classify(self->context, &self->rgb, self->state, NULL, &self->outputs[0]);
}

static tsr_status run_rejecting(bench *self)
{
    tsr_classify_params params = TSR_CLASSIFY_DEFAULTS;
    params.reject = 4;
    return tsr_classify(self->context, &self->rgb, self->state, &params, &self->outputs[0]);
}

/* Nearly all of it goes into the table of candidates, whatever the picture's size. */
static tsr_status save_and_load(bench *self)
{
    uint8_t bytes[TSR_MAX_MODEL_BYTES];
    size_t size = 0;
    bench_require(self, tsr_model_encode(self->state, bytes, sizeof bytes, &size, NULL));
    tsr_model *loaded = NULL;
    const tsr_status status = tsr_model_decode(self->context, bytes, size, &loaded);
    tsr_model_destroy(loaded);
    return status;
}

static const bench_case cases[] = {
    {"classify-8", set_up, run, .argument = 8, .target_instructions = 30, .target_speed_up = 6,
     .tear_down = tear_down},
    {"classify-32", set_up, run, .argument = 32, .target_instructions = 60, .target_speed_up = 12,
     .tear_down = tear_down},
    {"classify-reject-8", set_up, run_rejecting, .argument = 8, .tear_down = tear_down},
    {"classify-load-32", set_up, save_and_load, .argument = 32, .tear_down = tear_down},
};
BENCH_CASES(cases)
