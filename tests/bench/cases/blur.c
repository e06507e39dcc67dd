#include "tests/bench/bench.h"

static void set_up_gray(bench *self)
{
    self->outputs[0] = bench_image(self, TSR_GRAY8);
}

static void set_up_rgb(bench *self)
{
    self->input = self->rgb;
    self->outputs[0] = bench_image(self, TSR_RGB);
}

/* Leaves uneven weights that add up to 1 in `state`. */
static void set_up_weights(bench *self, int32_t count)
{
    float *weights = bench_allocate(self, (size_t)count * sizeof *weights);
    for (int32_t i = 0; i < count; i++)
        weights[i] = (float)(2 * i + 1) / (float)(count * count);
    self->state = weights;
    set_up_gray(self);
}

static void set_up_matrix(bench *self)
{
    set_up_weights(self, self->argument * self->argument);
}

static void set_up_separable(bench *self)
{
    set_up_weights(self, self->argument);
}

static tsr_status run_box(bench *self)
{
    tsr_box_blur_params params = TSR_BOX_BLUR_DEFAULTS;
    params.width = params.height = self->argument;
    params.border = TSR_BORDER_REPLICATE;
    return tsr_box_blur(self->context, &self->input, &params, &self->outputs[0]);
}

static tsr_status run_gaussian(bench *self)
{
    tsr_gaussian_blur_params params = TSR_GAUSSIAN_BLUR_DEFAULTS;
    params.side = self->argument;
    params.border = TSR_BORDER_REPLICATE;
    return tsr_gaussian_blur(self->context, &self->input, &params, &self->outputs[0]);
}

static tsr_status convolve(bench *self, tsr_convolve_params params)
{
    params.width = params.height = self->argument;
    params.border = TSR_BORDER_REPLICATE;
    return tsr_convolve(self->context, &self->input, &params, &self->outputs[0]);
}

static tsr_status run_matrix(bench *self)
{
    tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
    params.weights = self->state;
    return convolve(self, params);
}

static tsr_status run_separable(bench *self)
{
    tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
    params.weights_x = params.weights_y = self->state;
    return convolve(self, params);
}

static const bench_case cases[] = {
    {"box-3", set_up_gray, run_box, 3, .target_instructions = 2.4, .target_speed_up = 1.5},
    {"box-5", set_up_gray, run_box, 5, .is_extra = true},
    {"box-7", set_up_gray, run_box, 7, .is_extra = true},
    {"box-9", set_up_gray, run_box, 9, .is_extra = true},
    {"box-31", set_up_gray, run_box, 31, .target_instructions = 4.5, .target_speed_up = 1.5},
    {"box-31-rgb", set_up_rgb, run_box, 31, .target_instructions = 13},
    {"box-255", set_up_gray, run_box, .argument = 255},
    {"gaussian-3", set_up_gray, run_gaussian, 3, .target_instructions = 1.8,
     .target_speed_up = 1.3},
    {"gaussian-5", set_up_gray, run_gaussian, 5, .target_instructions = 3.0,
     .target_speed_up = 1.3},
    {"gaussian-5-rgb", set_up_rgb, run_gaussian, .argument = 5},
    {"gaussian-7", set_up_gray, run_gaussian, 7, .target_instructions = 5.4, .target_speed_up = 2},
    {"gaussian-9", set_up_gray, run_gaussian, 9, .is_extra = true},
    {"gaussian-15", set_up_gray, run_gaussian, 15, .target_instructions = 8.0,
     .target_speed_up = 2},
    {"gaussian-63", set_up_gray, run_gaussian, .argument = 63},
    {"convolve-matrix-3", set_up_matrix, run_matrix, .argument = 3},
    {"convolve-matrix-9", set_up_matrix, run_matrix, .argument = 9},
    {"convolve-separable-7", set_up_separable, run_separable, .argument = 7},
};
BENCH_CASES(cases)
