/* Kernels of the smallest blurs, whose arithmetic jobs/blur.h defines. Here and in the other blur
 * groups a count is one of samples, so neighbours in a row are `channels` apart. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_BLUR_H
#define TARSIER_CORE_BACKEND_KERNELS_BLUR_H

#include <tarsier/status.h>

/* The filters with kernels of their own. */
typedef enum tsr_small_blur {
    TSR_SMALL_BOX_3,
    TSR_SMALL_BOX_5,
    TSR_SMALL_BOX_7,
    TSR_SMALL_GAUSSIAN_3,
    TSR_SMALL_GAUSSIAN_5,
    TSR_SMALL_GAUSSIAN_7,
    TSR_SMALL_BLUR_COUNT
} tsr_small_blur;

#define TSR_MAX_SMALL_BLUR_SIDE 7

static inline tsr_small_blur tsr_small_blur_of(bool is_box, int32_t radius)
{
    return (tsr_small_blur)((is_box ? TSR_SMALL_BOX_3 : TSR_SMALL_GAUSSIAN_3) + radius - 1);
}

static inline bool tsr_small_blur_is_box(tsr_small_blur filter)
{
    return filter < TSR_SMALL_GAUSSIAN_3;
}

static inline int32_t tsr_small_blur_radius(tsr_small_blur filter)
{
    return (int32_t)filter % TSR_SMALL_GAUSSIAN_3 + 1;
}

/* The sum of the weights along one side. */
static inline int32_t tsr_small_blur_weight(tsr_small_blur filter)
{
    const int32_t radius = tsr_small_blur_radius(filter);
    return tsr_small_blur_is_box(filter) ? 2 * radius + 1 : 1 << (2 * radius);
}

/* For the sides 3, 5 and 7. */
static const uint8_t tsr_fixed_gaussian_weights[3][TSR_MAX_SMALL_BLUR_SIDE] = {
    {1, 2, 1}, {1, 4, 6, 4, 1}, {2, 7, 14, 18, 14, 7, 2}};

typedef struct tsr_blur_kernels {
    /* Weighted sums down the columns of 3, 5 or 7 rows into sums[0], and of those one row lower
     * into sums[1]. The two share most of their loads. */
    void (*small_vertical[TSR_SMALL_BLUR_COUNT])(const uint8_t *const *rows, uint16_t *const *sums,
                                                 size_t count);
    /* Finishes those sums, reading the radius in pixels beyond both ends. */
    void (*small_horizontal[TSR_SMALL_BLUR_COUNT])(const uint16_t *sums, size_t channels,
                                                   uint8_t *result, size_t count);

    /* Copies the last byte of each of `count` pixels of four. */
    void (*copy_alpha)(const uint8_t *source, uint8_t *result, size_t count);
} tsr_blur_kernels;

extern const tsr_blur_kernels tsr_scalar_blur;

#endif
