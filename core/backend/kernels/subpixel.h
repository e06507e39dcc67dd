#ifndef TARSIER_CORE_BACKEND_KERNELS_SUBPIXEL_H
#define TARSIER_CORE_BACKEND_KERNELS_SUBPIXEL_H

#include <tarsier/status.h>

/* Products of the differences dx and dy; the last two also times the row's offset from the middle.
 */
enum {
    TSR_SUM_XX,
    TSR_SUM_XY,
    TSR_SUM_YY,
    TSR_SUM_XY_DOWN,
    TSR_SUM_YY_DOWN,
    TSR_SUBPIXEL_SUMS
};

typedef struct tsr_subpixel_kernels {
    /* Sums down each of `count` columns of a patch (see flow.h), from the top, into sums[k * count
     * + x]. A term is ((d * weight) * d') * offset, in floats. Weights are 1/4 or more, so nothing
     * is subnormal. Reads one value beyond the patch on every side. */
    void (*columns)(const int16_t *patch, ptrdiff_t pitch, const float *weights, int32_t height,
                    float *sums, size_t count);
} tsr_subpixel_kernels;

extern const tsr_subpixel_kernels tsr_scalar_subpixel;

#endif
