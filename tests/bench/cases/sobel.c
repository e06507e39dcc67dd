#include "tests/bench/bench.h"

static void set_up(bench *self)
{
    tsr_format format = self->argument == 7 ? TSR_S32 : TSR_S16;
    self->outputs[0] = bench_image(self, format);
    self->outputs[1] = bench_image(self, format);
}

static tsr_status run(bench *self)
{
    tsr_sobel_params params = TSR_SOBEL_DEFAULTS;
    params.gradient = self->argument;
    params.border = TSR_BORDER_REPLICATE;
    return tsr_sobel(self->context, &self->input, &params, &self->outputs[0], &self->outputs[1]);
}

static const bench_case cases[] = {
    {"sobel-3", set_up, run, .argument = 3, .target_instructions = 2.5, .target_speed_up = 1.1},
    {"sobel-5", set_up, run, .argument = 5},
    {"sobel-7", set_up, run, .argument = 7},
};
BENCH_CASES(cases)
