#include "tests/bench/bench.h"

static size_t most_blobs(const bench *self)
{
    return (size_t)(self->input.width + 1) * (size_t)(self->input.height + 1) / 4;
}

/* The brighter half of the grey levels. */
static void set_up(bench *self)
{
    const tsr_image marks = bench_image(self, TSR_GRAY8);
    bench_require(self, tsr_in_range(self->context, &self->input, NULL, &marks));
    self->input = marks;
    self->list = bench_allocate(self, most_blobs(self) * sizeof(tsr_blob));
    if (self->argument)
        self->outputs[0] = bench_image(self, TSR_S32);
}

static tsr_status run(bench *self)
{
    return tsr_components(self->context, &self->input, NULL, self->list, most_blobs(self),
                          &self->count, self->argument ? &self->outputs[0] : NULL);
}

static const bench_case cases[] = {
    {"components-list", set_up, run, .argument = false},
    {"components-labels", set_up, run, .argument = true},
};
BENCH_CASES(cases)
