#ifndef TARSIER_CORE_BACKEND_KERNELS_EQUALIZE_H
#define TARSIER_CORE_BACKEND_KERNELS_EQUALIZE_H

#include <tarsier/status.h>

#define TSR_LEVELS 256

typedef struct tsr_equalize_kernels {
    /* result[x] = table[pixels[x]]. The two rows may be the same. */
    void (*look_up)(const uint8_t *pixels, const uint8_t *table, uint8_t *result, size_t count);

    /* The same for `height` rows and four tables: row y goes through table i to row 4y + i of the
     * result, which overlaps none of them. */
    void (*look_up_block)(const uint8_t *pixels, ptrdiff_t stride, const uint8_t *const *tables,
                          uint8_t *result, ptrdiff_t result_stride, size_t count, int32_t height);

    /* Blends the rows {top left, top right, bottom left, bottom right} in 128ths of a level: first
     * across, then down, each step being a + ((b - a) * share + 2^14 >> 15) with a share from 0 to
     * 32,767. The result is rounded to a level. */
    void (*blend)(const uint8_t *const *corners, const int16_t *right_shares, int16_t bottom_share,
                  uint8_t *result, size_t count);
} tsr_equalize_kernels;

extern const tsr_equalize_kernels tsr_scalar_equalize;

#endif
