#include "core/backend/kernels/stretch.h"
#include "neon/neon.h"

enum {
    SEARCH_STEP = 32
};

TSR_INLINE void stretch_step(tsr_fixed_stretch line, const uint16_t *values, uint8_t *levels)
{
    simd_s32xn products[4];
    SIMD_FOR_EACH_HALF (vector) {
        const simd_u16xn base = simd_dup_u16xn(line.base);
        const simd_u8xn raised =
            simd_min_or_max_u8xn((simd_u8xn)simd_load_u16xn(values + vector * SIMD_LANES_16),
                                 (simd_u8xn)base, SIMD_U16, true);
        const simd_u16xn above = (simd_u16xn)simd_min_or_max_u8xn(
            (simd_u8xn)((simd_u16xn)raised - base), (simd_u8xn)simd_dup_u16xn(line.limit), SIMD_U16,
            false);
        SIMD_FOR_EACH_HALF (half) {
            const simd_s32xn sum = (simd_widen_u16xn(above, half) << line.shift) + line.offset;
            products[2 * vector + half] =
                simd_mul_shift_s32xn(sum & (sum > 0), line.gain, TSR_STRETCH_GAIN_BITS);
        }
    }
    simd_store_saturated_s32xn(levels, products);
}

static void stretch(const tsr_fixed_stretch *line, const uint16_t *values, uint8_t *levels,
                    size_t count)
{
    const tsr_fixed_stretch own = *line;
    if (count < SIMD_FULL_BYTES)
        tsr_scalar_stretch.stretch(line, values, levels, count);
    else
        NEON_COVER(x, count, SIMD_FULL_BYTES, stretch_step(own, values + x, levels + x));
}

/* Less one, a zero becomes the greatest value, and so drops out of the least. */
static size_t find_outside(const uint16_t *values, uint16_t low, uint16_t high, bool skips_zeros,
                           size_t count)
{
    const uint16_t less = skips_zeros && low > 0;
    const uint16x8_t least = vdupq_n_u16((uint16_t)(low - less)), most = vdupq_n_u16(high);
    size_t x = 0;
    for (; x + SEARCH_STEP <= count; x += SEARCH_STEP) {
        uint16x8_t beyond = vdupq_n_u16(0);
        TSR_UNROLL
        for (size_t i = 0; i < SEARCH_STEP; i += 8) {
            const uint16x8_t v = vld1q_u16(values + x + i);
            beyond |= vqsubq_u16(v, most) | vqsubq_u16(least, v - less);
        }
        if (simd_any_u8x16(vreinterpretq_u8_u16(vtstq_u16(beyond, beyond))))
            break;
    }
    return x + tsr_scalar_stretch.find_outside(values + x, low, high, skips_zeros, count - x);
}

const tsr_stretch_kernels NEON_GROUP(stretch) = {.stretch = stretch, .find_outside = find_outside};
