#include "tests/bench/bench.h"

enum {
    MAX_CORNERS = 1000
};

static void set_up(bench *self)
{
    self->list = bench_allocate(self, MAX_CORNERS * sizeof(tsr_corner));
}

static tsr_status run(bench *self)
{
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    params.score = (tsr_corner_score)self->argument;
    params.border = TSR_BORDER_REPLICATE;
    return tsr_corners(self->context, &self->input, &params, self->list, MAX_CORNERS, &self->count);
}

static const bench_case cases[] = {
    {"corners-harris", set_up, run, .argument = TSR_SCORE_HARRIS, .target_instructions = 17,
     .target_speed_up = 5},
    {"corners-shi-tomasi", set_up, run, .argument = TSR_SCORE_SHI_TOMASI},
};
BENCH_CASES(cases)
