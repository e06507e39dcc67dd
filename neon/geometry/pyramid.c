#include "core/backend/kernels/pyramid.h"
#include "neon/neon.h"

enum {
    STEP = 2 * SIMD_LANES_16
};

TSR_INLINE simd_u16xn weigh(const simd_u16xn *v)
{
    return simd_mla_u16xn(simd_mla_u16xn(v[0] + v[4], v[1] + v[3], 4), v[2], 6);
}

/* Two pixels are read as one lane, even + 256 * odd. The lanes' sum wraps, but taking off 256 times
 * the odd pixels' sum leaves that of the even ones, so nothing has to be shuffled. */
TSR_INLINE void vertical_step(const uint8_t *const *rows, uint16_t *even, uint16_t *odd, size_t x)
{
    simd_u16xn pairs[2][TSR_PYRAMID_TAPS];
    simd_u16xn odds[2][TSR_PYRAMID_TAPS];
    simd_prefetch_next_row(rows[1] + 2 * x, rows[3] + 2 * x);
    simd_prefetch_next_row(rows[2] + 2 * x, rows[4] + 2 * x);
    SIMD_FOR_EACH_HALF (half) {
        TSR_UNROLL
        for (size_t i = 0; i < TSR_PYRAMID_TAPS; i++) {
            pairs[half][i] = (simd_u16xn)simd_load_u8xn(rows[i] + 2 * x + half * SIMD_FULL_BYTES);
            odds[half][i] = pairs[half][i] >> 8;
        }
    }
    SIMD_FOR_EACH_HALF (half) {
        const simd_u16xn odd_sums = weigh(odds[half]);
        simd_store_u16xn(odd + x + half * SIMD_LANES_16, odd_sums);
        simd_store_u16xn(even + x + half * SIMD_LANES_16, weigh(pairs[half]) - (odd_sums << 8));
    }
}

static void vertical(const uint8_t *const *rows, uint16_t *even, uint16_t *odd, size_t count)
{
    /* A copy, which the stores cannot change. */
    const uint8_t *const own[TSR_PYRAMID_TAPS] = {rows[0], rows[1], rows[2], rows[3], rows[4]};
    if (count < STEP)
        tsr_scalar_pyramid.vertical(rows, even, odd, count);
    else
        NEON_COVER(x, count, STEP, vertical_step(own, even, odd, x));
}

TSR_INLINE simd_u16xn weigh_along(const uint16_t *even, const uint16_t *odd)
{
    const simd_u16xn taps[TSR_PYRAMID_TAPS] = {simd_load_u16xn(even - 1), simd_load_u16xn(odd - 1),
                                               simd_load_u16xn(even), simd_load_u16xn(odd),
                                               simd_load_u16xn(even + 1)};
    return weigh(taps);
}

TSR_INLINE void horizontal_step(const uint16_t *even, const uint16_t *odd, uint8_t *pixels)
{
    simd_prefetch_for_store(pixels);
    const simd_u16xn low = weigh_along(even, odd);
    const simd_u16xn high = weigh_along(even + SIMD_LANES_16, odd + SIMD_LANES_16);
    SIMD_STORE_ROUNDED_U16XN(pixels, low, high, 8);
}

static void horizontal(const uint16_t *even, const uint16_t *odd, uint8_t *pixels, size_t count)
{
    if (count < STEP)
        tsr_scalar_pyramid.horizontal(even, odd, pixels, count);
    else
        NEON_COVER(x, count, STEP, horizontal_step(even + x, odd + x, pixels + x));
}

const tsr_pyramid_kernels NEON_GROUP(pyramid) = {.vertical = vertical, .horizontal = horizontal};
