#include "tests/bench/bench.h"

static void set_up(bench *self, tsr_shape shape)
{
    tsr_morphology_params *params = self->state = bench_allocate(self, sizeof *params);
    *params = (tsr_morphology_params)TSR_MORPHOLOGY_DEFAULTS;
    params->width = params->height = self->argument;
    params->shape = shape;
    self->outputs[0] = bench_image(self, TSR_GRAY8);
}

static void rectangle(bench *self)
{
    set_up(self, TSR_SHAPE_RECTANGLE);
}

static void ellipse(bench *self)
{
    set_up(self, TSR_SHAPE_ELLIPSE);
}

/* Dilation costs the same. */
static tsr_status run(bench *self)
{
    return tsr_erode(self->context, &self->input, self->state, &self->outputs[0]);
}

static const bench_case cases[] = {
    {"erode-3", rectangle, run, .argument = 3},
    {"erode-15", rectangle, run, .argument = 15},
    {"erode-ellipse-15", ellipse, run, .argument = 15},
};
BENCH_CASES(cases)
