/* The argument's two digits are the block's side and the gradient's. */
#include "tests/bench/bench.h"

static void set_up(bench *self)
{
    self->outputs[0] = bench_image(self, TSR_F32);
}

static tsr_status run(bench *self)
{
    tsr_harris_params params = TSR_HARRIS_DEFAULTS;
    params.block = self->argument / 10;
    params.gradient = self->argument % 10;
    params.border = TSR_BORDER_REPLICATE;
    return tsr_harris(self->context, &self->input, &params, &self->outputs[0]);
}

static const bench_case cases[] = {
    {"harris-3", set_up, run, .argument = 33, .target_instructions = 11, .target_speed_up = 3},
    {"harris-5", set_up, run, .argument = 53, .target_instructions = 15, .target_speed_up = 2},
    {"harris-7", set_up, run, .argument = 73, .target_instructions = 17, .target_speed_up = 2},
    {"harris-gradient5-3", set_up, run, .argument = 35},
    {"harris-gradient5-5", set_up, run, .argument = 55, .is_extra = true},
    {"harris-gradient5-7", set_up, run, .argument = 75},
    {"harris-gradient7-3", set_up, run, .argument = 37},
    {"harris-gradient7-5", set_up, run, .argument = 57, .is_extra = true},
    {"harris-gradient7-7", set_up, run, .argument = 77},
};
BENCH_CASES(cases)
