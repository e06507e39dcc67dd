/* A blur or convolution that has passed its checks, and the arithmetic that every back end follows
 * for each channel. Beyond the image, pixels come from the border before anything is computed. */
#ifndef TARSIER_CORE_BACKEND_JOBS_BLUR_H
#define TARSIER_CORE_BACKEND_JOBS_BLUR_H

#include "core/backend/kernels/blur.h"
#include "core/backend/kernels/blur_box.h"

#include <tarsier/blur.h>

typedef enum tsr_blur_method {
    /* (sum + area / 2) / area in integers; see tsr_box_divisor for a way without division. */
    TSR_BLUR_BOX,

    /* The exact sum with tsr_fixed_gaussian_weights in both directions, then
     * (sum + 2^(shift - 1)) >> shift, with a shift of 4, 8 or 12 for the sides 3, 5 and 7. */
    TSR_BLUR_FIXED_GAUSSIAN,

    /* Pixels become v = pixel << 7. One pass along the rows and then one down the columns each give
     *     the sum over d = 0 .. radius of (((v[-d] + v[d] + 1) >> 1) * gaussian[d] + 2^14) >> 15,
     * and the result is (v + 64) >> 7. No value passes 32,672, so none needs a clamp. */
    TSR_BLUR_GAUSSIAN,

    /* In float, with every product and sum rounded and none fused. Each row of the window gives
     * the sum of weight * pixel from left to right. Then, from top to bottom, a separable kernel
     * sums weights_y * that, and a matrix sums those as they are. The result is
     * (int32_t)(sum + 0.5f), clamped to 0..255. No subnormal number can arise. */
    TSR_BLUR_SEPARABLE,
    TSR_BLUR_MATRIX
} tsr_blur_method;

typedef struct tsr_blur_job {
    const tsr_context *context;
    const tsr_image *source, *destination;
    tsr_window window; /* the pixels to write */
    int32_t channels;
    bool keep_alpha; /* only with 4 channels: the last is the source's */
    tsr_border border;
    int32_t border_value;

    tsr_blur_method method;
    int32_t width, height; /* the kernel starts width / 2 to the left and height / 2 above */
    double sigma;          /* of TSR_BLUR_GAUSSIAN */
    union {
        tsr_box_divisor divisor;
        /* The centre's weight, then those of each pair together, in units of 2^-15. */
        uint16_t gaussian[TSR_MAX_GAUSSIAN_SIDE / 2 + 1];
        struct {
            float weights_x[TSR_MAX_CONVOLVE_SIDE], weights_y[TSR_MAX_CONVOLVE_SIDE];
        };
        float weights[TSR_MAX_CONVOLVE_SIDE * TSR_MAX_CONVOLVE_SIDE]; /* rows of `width` */
    };
} tsr_blur_job;

/* The same for TSR_GRAY16. Sums are exact in 64 bits, so their order is free.
 *
 *   TSR_BLUR_BOX       Weights of 1 along both sides, and (sum + area / 2) / area. The shift is 0.
 *   TSR_BLUR_GAUSSIAN  `width` weights along both sides, which add up to 2^(shift / 2).
 *   TSR_BLUR_MATRIX    Rows of `width` weights, in units of 2^-shift.
 *
 * The last two give (sum + 2^(shift - 1)) >> shift, clamped to 0..65535. */
typedef struct tsr_deep_blur_job {
    const tsr_image *source, *destination;
    tsr_window window;
    tsr_border border;
    int32_t border_value;
    tsr_blur_method method;
    int32_t width, height, shift;
    int64_t weights[TSR_MAX_CONVOLVE_SIDE * TSR_MAX_CONVOLVE_SIDE]; /* 0 where unused */
} tsr_deep_blur_job;

#endif
