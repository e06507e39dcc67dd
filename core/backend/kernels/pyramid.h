#ifndef TARSIER_CORE_BACKEND_KERNELS_PYRAMID_H
#define TARSIER_CORE_BACKEND_KERNELS_PYRAMID_H

#include <tarsier/status.h>

#define TSR_PYRAMID_TAPS 5

/* One column weighted 1, 4, 6, 4, 1: at most 4,080. */
static inline uint16_t tsr_pyramid_column(const uint8_t *const *rows, size_t x)
{
    return (uint16_t)(rows[0][x] + rows[4][x] + 4 * (rows[1][x] + rows[3][x]) + 6 * rows[2][x]);
}

typedef struct tsr_pyramid_kernels {
    /* Sums 2 * count columns, and keeps the even and the odd ones apart. */
    void (*vertical)(const uint8_t *const *rows, uint16_t *even, uint16_t *odd, size_t count);

    /* The same weights around each even column, divided by 256 and rounded: the sum is at most
     * 65,408. Reads one value before both rows, and one after `even`. */
    void (*horizontal)(const uint16_t *even, const uint16_t *odd, uint8_t *pixels, size_t count);
} tsr_pyramid_kernels;

extern const tsr_pyramid_kernels tsr_scalar_pyramid;

#endif
