#include "tests/bench/bench.h"

static void set_up(bench *self)
{
    self->outputs[0] = bench_image(self, TSR_GRAY8);
}

static tsr_status run(bench *self)
{
    tsr_canny_params params = TSR_CANNY_DEFAULTS;
    params.magnitude = (tsr_magnitude)self->argument;
    return tsr_canny(self->context, &self->input, &params, &self->outputs[0]);
}

static const bench_case cases[] = {
    {"canny-l1", set_up, run, .argument = TSR_MAGNITUDE_L1, .target_instructions = 17,
     .target_speed_up = 2.5},
    {"canny-l2", set_up, run, .argument = TSR_MAGNITUDE_L2},
};
BENCH_CASES(cases)
