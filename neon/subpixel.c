#include "neon/neon.h"

TSR_INLINE simd_f32s difference(const int16_t *at, ptrdiff_t step, size_t half)
{
    const simd_u16s both =
        simd_load_u16s((const uint16_t *)at + step) - simd_load_u16s((const uint16_t *)at - step);
    return simd_to_f32s(simd_add_wide_signed_u16s((simd_s32s){0}, both, half));
}

/* Each lane is a column, so its terms are added in the scalar order. */
TSR_INLINE void columns_step(const int16_t *at, ptrdiff_t pitch, const float *weights,
                             int32_t height, float *sums, size_t count)
{
    simd_f32s totals[2][TSR_SUBPIXEL_SUMS] = {0};
    for (int32_t y = 0, offset = -height / 2; y < height; y++, offset++, at += pitch) {
        const simd_f32s weight = simd_dup_f32s(weights[y]);
        const simd_f32s down = simd_dup_f32s((float)offset);
        SIMD_FOR_EACH_HALF (half) {
            const simd_f32s dx = difference(at, 1, half);
            const simd_f32s dy = difference(at, pitch, half);
            const simd_f32s weighted_dx = simd_mul_f32s(dx, weight);
            const simd_f32s xy = simd_mul_f32s(weighted_dx, dy);
            const simd_f32s yy = simd_mul_f32s(simd_mul_f32s(dy, weight), dy);
            const simd_f32s terms[TSR_SUBPIXEL_SUMS] = {simd_mul_f32s(weighted_dx, dx), xy, yy,
                                                        simd_mul_f32s(xy, down),
                                                        simd_mul_f32s(yy, down)};
            TSR_UNROLL
            for (size_t k = 0; k < TSR_SUBPIXEL_SUMS; k++)
                totals[half][k] = simd_add_f32s(totals[half][k], terms[k]);
        }
    }
    SIMD_FOR_EACH_HALF (half) {
        TSR_UNROLL
        for (size_t k = 0; k < TSR_SUBPIXEL_SUMS; k++)
            simd_store_f32s(sums + k * count + half * SIMD_LANES_32, totals[half][k]);
    }
}

static void columns(const int16_t *patch, ptrdiff_t pitch, const float *weights, int32_t height,
                    float *sums, size_t count)
{
    if (count < SIMD_LANES_16)
        tsr_scalar_subpixel.columns(patch, pitch, weights, height, sums, count);
    else
        NEON_COVER(x, count, SIMD_LANES_16,
                   columns_step(patch + x, pitch, weights, height, sums + x, count));
}

const tsr_subpixel_kernels NEON_GROUP(subpixel) = {.columns = columns};
