#include "tests/bench/bench.h"

static void set_up_rgb(bench *self)
{
    self->input = self->rgb;
    self->outputs[0] = bench_image(self, (tsr_format)self->argument);
}

/* The time does not depend on the values. None is below black, where OpenCV clips luma first. */
static void set_up_yuv(bench *self)
{
    const tsr_format format = (tsr_format)self->argument;
    const size_t count = tsr_image_bytes(self->rgb.width, self->rgb.height, format);
    uint8_t *bytes = (uint8_t *)bench_allocate(self, count + (size_t)self->margin) + self->margin;
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(16 + i * 37 % 223);
    self->input = tsr_image_wrap(bytes, self->rgb.width, self->rgb.height, 0, format);
    self->outputs[0] = bench_image(self, TSR_RGB);
}

static void set_up_luma(bench *self)
{
    set_up_yuv(self);
    self->outputs[0] = bench_image(self, TSR_GRAY8);
}

static tsr_status run(bench *self)
{
    return tsr_convert(self->context, &self->input, &self->outputs[0]);
}

static const bench_case cases[] = {
    {"convert-rgb-gray", set_up_rgb, run, TSR_GRAY8, .target_instructions = 0.8},
    {"convert-rgb-bgra", set_up_rgb, run, .argument = TSR_BGRA},
    {"convert-nv12-gray", set_up_luma, run, .argument = TSR_NV12},
    {"convert-nv12-rgb", set_up_yuv, run, .argument = TSR_NV12},
    {"convert-yuyv-rgb", set_up_yuv, run, .argument = TSR_YUYV},
};
BENCH_CASES(cases)
