#include "tests/bench/bench.h"

static size_t most_corners(const bench *self)
{
    return (size_t)self->input.width * (size_t)self->input.height / 4;
}

static void set_up(bench *self)
{
    self->list = bench_allocate(self, most_corners(self) * sizeof(tsr_corner));
}

/* Lists every corner, as OpenCV does, though unlike OpenCV in the order of strength. */
static tsr_status run(bench *self)
{
    return tsr_fast(self->context, &self->input, NULL, self->list, most_corners(self),
                    &self->count);
}

static const bench_case cases[] = {{"fast", set_up, run, .target_instructions = 12}};
BENCH_CASES(cases)
