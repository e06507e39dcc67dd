#include "tests/bench/bench.h"

static void set_up(bench *self)
{
    tsr_in_range_params *params = self->state = bench_allocate(self, sizeof *params);
    *params = (tsr_in_range_params){
        sizeof *params, (tsr_channels)self->argument, {40, 30, 20}, {150, 200, 230}, NULL};
    if (self->argument != TSR_CHANNELS_GRAY)
        self->input = self->rgb;
    self->outputs[0] = bench_image(self, TSR_GRAY8);
}

/* The time does not depend on the values, so the picture's bytes serve as a frame. */
static void set_up_nv12(bench *self)
{
    set_up(self);
    self->input =
        tsr_image_wrap(self->rgb.planes[0].data, self->rgb.width, self->rgb.height, 0, TSR_NV12);
}

static tsr_status run(bench *self)
{
    return tsr_in_range(self->context, &self->input, self->state, &self->outputs[0]);
}

static const bench_case cases[] = {
    {"range-gray", set_up, run, .argument = TSR_CHANNELS_GRAY},
    {"range-rgb", set_up, run, .argument = TSR_CHANNELS_RGB},
    {"range-hsv", set_up, run, .argument = TSR_CHANNELS_HSV},
    {"range-nv12-yuv", set_up_nv12, run, .argument = TSR_CHANNELS_YUV},
    {"range-nv12-hsv", set_up_nv12, run, .argument = TSR_CHANNELS_HSV},
};
BENCH_CASES(cases)
