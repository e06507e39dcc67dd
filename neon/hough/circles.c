#include "core/backend/kernels/circles.h"
#include "neon/neon.h"

enum {
    VECTORS = 8,
    STEP = 8 * VECTORS
};

_Static_assert(TSR_CIRCLE_SPANS == 4, "the next cell lies half a vector further");

TSR_INLINE void count_step(const uint16_t *upper, const uint16_t *lower, uint8x16_t floors,
                           uint8_t *counts)
{
    uint16x8_t both[VECTORS + 1];
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i++)
        both[i] = vorrq_u16(vld1q_u16(upper + 8 * i), vld1q_u16(lower + 8 * i));
    const uint16x4_t last = vorr_u16(vld1_u16(upper + STEP), vld1_u16(lower + STEP));
    both[VECTORS] = vcombine_u16(last, last);
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i += 2) {
        int16x8_t sums[2];
        SIMD_FOR_EACH_HALF (half) {
            const uint16x8_t left = both[i + half];
            const uint16x8_t square = vorrq_u16(
                left, vcombine_u16(vget_high_u16(left), vget_low_u16(both[i + half + 1])));
            sums[half] = vreinterpretq_s16_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(square))));
        }
        vst1q_u8(counts + 8 * i, vqsubq_u8(simd_narrow_s16x8(sums[0], sums[1]), floors));
    }
}

static void count_directions(const uint16_t *upper, const uint16_t *lower, uint8_t floor,
                             uint8_t *counts, size_t count)
{
    if (count < STEP)
        tsr_scalar_circles.count_directions(upper, lower, floor, counts, count);
    else
        NEON_COVER(i, count, STEP, count_step(upper + i, lower + i, vdupq_n_u8(floor), counts + i));
}

const tsr_circles_kernels NEON_GROUP(circles) = {.count_directions = count_directions};
