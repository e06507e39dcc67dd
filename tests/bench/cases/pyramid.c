#include "tests/bench/bench.h"

static void set_up(bench *self)
{
    const int32_t width = (self->input.width + 1) / 2, height = (self->input.height + 1) / 2;
    void *pixels = bench_allocate(self, tsr_image_bytes(width, height, TSR_GRAY8));
    self->outputs[0] = tsr_image_wrap(pixels, width, height, 0, TSR_GRAY8);
}

static tsr_status run(bench *self)
{
    tsr_pyramid_params params = TSR_PYRAMID_DEFAULTS;
    params.border = TSR_BORDER_REPLICATE;
    return tsr_pyramid_down(self->context, &self->input, &params, &self->outputs[0]);
}

static const bench_case cases[] = {{"pyramid", set_up, run, .target_instructions = 1.5}};
BENCH_CASES(cases)
