#ifndef TARSIER_CORE_BACKEND_KERNELS_FLOW_H
#define TARSIER_CORE_BACKEND_KERNELS_FLOW_H

#include <tarsier/status.h>

/* Patches are sampled at steps of 1/128 pixel, and hold sixteenths of a grey level. */
#define TSR_PATCH_FRACTION_BITS 7
#define TSR_PATCH_PIXEL (1 << TSR_PATCH_FRACTION_BITS)
#define TSR_PATCH_LEVEL 16
#define TSR_PATCH_MAX (255 * TSR_PATCH_LEVEL)

/* Scharr's 3/16 in Q15. */
#define TSR_SCHARR_SIDE 6144

/* The window of a point in the first frame. Each array is flat: rows follow without a gap. */
typedef struct tsr_flow_template {
    const int16_t *values, *dx, *dy; /* none larger than TSR_PATCH_MAX */
    const int16_t *mask;             /* -1 where a pixel counts, and 0 elsewhere */
} tsr_flow_template;

/* Exact sums over a patch: of its products with a template's arrays and itself, and of itself. */
typedef struct tsr_flow_sums {
    int64_t values, dx, dy, squares, total;
} tsr_flow_sums;

typedef struct tsr_flow_kernels {
    /* Interpolates `height` rows of `count` values, a fraction to the right of and below `pixels`.
     * Along a row that is exact, and at most 32,640; between two rows it is the upper plus their
     * difference times the fraction, rounded; the last three bits are then dropped. Reads one more
     * column and row. */
    void (*sample)(const uint8_t *pixels, ptrdiff_t stride, int32_t fraction_x, int32_t fraction_y,
                   int16_t *patch, size_t height, size_t count);

    /* The differences between a value's two neighbours, smoothed across them by 3, 10, 3 over 16
     * and rounded, so twice the slope. Reads pitch + 1 values beyond both ends. */
    void (*gradients)(const int16_t *patch, ptrdiff_t pitch, int16_t *dx, int16_t *dy,
                      size_t count);

    /* Values of the patch are no larger than TSR_PATCH_MAX. */
    tsr_flow_sums (*correlate)(const int16_t *patch, const tsr_flow_template *with, size_t count);
} tsr_flow_kernels;

extern const tsr_flow_kernels tsr_scalar_flow;

#endif
