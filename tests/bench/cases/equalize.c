#include "tests/bench/bench.h"

static void set_up(bench *self)
{
    self->outputs[0] = bench_image(self, TSR_GRAY8);
}

static tsr_status run_plain(bench *self)
{
    return tsr_equalize(self->context, &self->input, &self->outputs[0]);
}

static tsr_status run_clahe(bench *self)
{
    return tsr_clahe(self->context, &self->input, NULL, &self->outputs[0]);
}

static const bench_case cases[] = {
    {"equalize-plain", set_up, run_plain, .argument = false},
    {"equalize-clahe", set_up, run_clahe, .argument = true},
};
BENCH_CASES(cases)
