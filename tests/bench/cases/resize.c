#include "tests/bench/bench.h"

static void set_up_fraction(bench *self, int32_t numerator, int32_t denominator)
{
    self->outputs[0] = bench_image(self, TSR_GRAY8);
    self->outputs[0].width = (self->input.width * numerator + denominator - 1) / denominator;
    self->outputs[0].height = (self->input.height * numerator + denominator - 1) / denominator;
}

static void set_up_half(bench *self)
{
    set_up_fraction(self, 1, 2);
}

static void set_up_three_fifths(bench *self)
{
    set_up_fraction(self, 3, 5);
}

static tsr_status run(bench *self)
{
    const tsr_resize_params params = {sizeof params, (tsr_resize_method)self->argument};
    return tsr_resize(self->context, &self->input, &params, &self->outputs[0]);
}

static const bench_case cases[] = {
    {"resize-half", set_up_half, run, .argument = TSR_RESIZE_AREA},
    {"resize-bilinear", set_up_three_fifths, run, .argument = TSR_RESIZE_BILINEAR},
    {"resize-area", set_up_three_fifths, run, .argument = TSR_RESIZE_AREA},
};
BENCH_CASES(cases)
