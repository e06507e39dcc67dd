#ifndef TARSIER_CORE_BACKEND_KERNELS_STATISTICS_H
#define TARSIER_CORE_BACKEND_KERNELS_STATISTICS_H

#include <tarsier/status.h>

/* They hold the largest 16-bit image. */
typedef struct tsr_level_sums {
    uint64_t pixels, levels, squares;
} tsr_level_sums;

typedef struct tsr_statistics_kernels {
    /* Add at most 65,535 levels to the tsr_level_sums at `sums`, but not those whose byte of the
     * mask is 0. The mask may be NULL. */
    void (*sum_u8)(const void *levels, const uint8_t *mask, size_t count, void *sums);
    void (*sum_u16)(const void *levels, const uint8_t *mask, size_t count, void *sums);

    /* sums[x] = above[x] + pixels[0] + ... + pixels[x], modulo 2^32 */
    void (*integrate)(const uint8_t *pixels, const uint32_t *above, uint32_t *sums, size_t count);
} tsr_statistics_kernels;

extern const tsr_statistics_kernels tsr_scalar_statistics;

#endif
