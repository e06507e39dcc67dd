/* Kernels of the blurs with many weights: Gaussians, and the caller's own. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_BLUR_TILED_H
#define TARSIER_CORE_BACKEND_KERNELS_BLUR_TILED_H

#include <tarsier/status.h>

/* A window of float rows and its weights. */
typedef struct tsr_float_filter {
    const float *weights; /* `height` rows of `width` */
    size_t width, height, channels;
} tsr_float_filter;

typedef struct tsr_blur_tiled_kernels {
    /* values[x] = pixels[x] << 7 */
    void (*gaussian_widen)(const uint8_t *pixels, uint16_t *values, size_t count);
    /* The first pass of TSR_BLUR_GAUSSIAN, which reads `radius` pixels beyond both ends. */
    void (*gaussian_pass)(const uint16_t *row, size_t channels, const uint16_t *weights,
                          size_t radius, uint16_t *values, size_t count);
    /* The second, from rows[-radius] to rows[radius], rounded to pixels. */
    void (*gaussian_last_pass)(const uint16_t *const *rows, const uint16_t *weights, size_t radius,
                               uint8_t *result, size_t count);

    /* values[x] = pixels[x] */
    void (*float_widen)(const uint8_t *pixels, float *values, size_t count);
    /* The sum of TSR_BLUR_MATRIX over the window that starts at each x of `rows`. */
    void (*float_pass)(const float *const *rows, const tsr_float_filter *filter, float *values,
                       size_t count);
    /* The same, rounded and clamped to pixels. */
    void (*float_last_pass)(const float *const *rows, const tsr_float_filter *filter,
                            uint8_t *result, size_t count);
} tsr_blur_tiled_kernels;

extern const tsr_blur_tiled_kernels tsr_scalar_blur_tiled;

#endif
