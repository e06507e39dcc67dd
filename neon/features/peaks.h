/* For kernels that list the columns of a row's peaks, sixteen pixels a step. */
#ifndef TARSIER_NEON_FEATURES_PEAKS_H
#define TARSIER_NEON_FEATURES_PEAKS_H

#include "neon/neon.h"

enum {
    NEON_PEAK_STEP = 16
};

/* A bit for each peak among the pixels from x. */
typedef uint32_t (*neon_peak_bits)(const void *rows, size_t x);

TSR_INLINE uint16_t *neon_list_bits(uint32_t bits, size_t x, uint16_t *columns)
{
    for (; bits; bits &= bits - 1)
        *columns++ = (uint16_t)(x + (size_t)__builtin_ctz(bits));
    return columns;
}

/* `count` is at least one step. Returns how many columns were listed. */
TSR_INLINE size_t neon_list_peaks(neon_peak_bits peak_bits, const void *rows, uint16_t *columns,
                                  size_t count)
{
    const size_t last = count - NEON_PEAK_STEP;
    uint16_t *end = columns;
    size_t x = 0;
    for (; x < last; x += NEON_PEAK_STEP)
        end = neon_list_bits(peak_bits(rows, x), x, end);
    /* The last step overlaps the one before, whose peaks are listed already. */
    end = neon_list_bits(peak_bits(rows, last) >> (x - last), x, end);
    return (size_t)(end - columns);
}

#endif
