#include "core/backend/kernels/circles.h"
#include "core/backend/hough/circles_rim.h"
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
    for (size_t i = 0; i < VECTORS; i++) {
        both[i] = vorrq_u16(vld1q_u16(upper), vld1q_u16(lower));
        SIMD_PASS_BYTES(upper, 16);
        SIMD_PASS_BYTES(lower, 16);
    }
    const uint16x4_t last = vorr_u16(vld1_u16(upper), vld1_u16(lower));
    both[VECTORS] = vcombine_u16(last, last);
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i += 2) {
        int16x8_t sums[2];
        SIMD_FOR_EACH_HALF (half) {
            const uint16x8_t left = both[i + half];
            const uint16x8_t square = vorrq_u16(left, vextq_u16(left, both[i + half + 1], 4));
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

TSR_INLINE simd_f32xn times(simd_f32xn v, float factor)
{
    return simd_mul_f32xn(v, simd_dup_f32xn(factor));
}

/* A square so small that ARMv7 flushes it would be lost beside the 1 anyway. */
TSR_INLINE simd_f32xn closeness(simd_f32xn error, float limit)
{
    const simd_f32xn share =
        simd_div_f32xn(simd_square_f32xn(error), simd_dup_f32xn(limit * limit));
    return simd_positive_part_f32xn(simd_sub_f32xn(simd_dup_f32xn(1), share));
}

/* The sine of the angle from tsr_rim_normal() to an edge's normal. */
TSR_INLINE simd_f32xn sine_to_edge(simd_f32xn x, simd_f32xn y, simd_f32xn lean,
                                   const tsr_rim_edges *edges, size_t i)
{
    const simd_f32xn normal_x = simd_sub_f32xn(x, simd_mul_f32xn(lean, y));
    const simd_f32xn normal_y = simd_mla_f32xn(y, lean, x);
    return simd_sub_f32xn(simd_mul_f32xn(normal_x, simd_load_f32xn(edges->normal_y + i)),
                          simd_mul_f32xn(normal_y, simd_load_f32xn(edges->normal_x + i)));
}

TSR_INLINE void measure_step(tsr_rim rim, const tsr_rim_edges *edges, float distance_limit,
                             float sine_limit, tsr_rim_misfits *misfits, size_t i)
{
    const simd_f32xn dx = simd_sub_f32xn(simd_load_f32xn(edges->x + i), simd_dup_f32xn(rim.x));
    const simd_f32xn dy = simd_sub_f32xn(simd_load_f32xn(edges->y + i), simd_dup_f32xn(rim.y));
    const simd_f32xn length =
        simd_add_f32xn(simd_sqrt_f32xn(simd_mla_f32xn(simd_square_f32xn(dx), dy, dy)),
                       simd_dup_f32xn(TSR_RIM_LEAST_LENGTH));
    const simd_f32xn x = simd_div_f32xn(dx, length), y = simd_div_f32xn(dy, length);
    simd_store_f32xn(misfits->way_x + i, x);
    simd_store_f32xn(misfits->way_y + i, y);

    /* Of twice the angle. */
    const simd_f32xn cosine = simd_sub_f32xn(simd_square_f32xn(x), simd_square_f32xn(y));
    const simd_f32xn sine = simd_mul_f32xn(simd_add_f32xn(x, x), y);
    const simd_f32xn radius = simd_dup_f32xn(rim.radius);
    const simd_f32xn reach =
        simd_add_f32xn(simd_add_f32xn(radius, times(cosine, rim.stretch)), times(sine, rim.shear));
    const simd_f32xn distance = simd_sub_f32xn(length, reach);
    simd_store_f32xn(misfits->distance + i, distance);
    simd_store_f32xn(misfits->near + i, simd_mul_f32xn(closeness(distance, distance_limit),
                                                       simd_load_f32xn(edges->presence + i)));

    const simd_f32xn lean = simd_div_f32xn(
        simd_sub_f32xn(times(sine, 2 * rim.stretch), times(cosine, 2 * rim.shear)), radius);
    simd_store_f32xn(misfits->aligned + i,
                     closeness(sine_to_edge(x, y, lean, edges, i), sine_limit));
}

static void measure_misfits(const tsr_rim *rim, const tsr_rim_edges *edges, float distance_limit,
                            float sine_limit, tsr_rim_misfits *restrict misfits, size_t count)
{
    if (count % SIMD_LANES_32) {
        tsr_scalar_circles.measure_misfits(rim, edges, distance_limit, sine_limit, misfits, count);
        return;
    }
    const tsr_rim own = *rim;
    for (size_t i = 0; i < count; i += SIMD_LANES_32)
        measure_step(own, edges, distance_limit, sine_limit, misfits, i);
}

const tsr_circles_kernels NEON_GROUP(circles) = {.count_directions = count_directions,
                                                 .measure_misfits = measure_misfits};
