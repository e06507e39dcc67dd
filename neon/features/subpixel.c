#include "core/backend/kernels/subpixel.h"
#include "neon/neon.h"

TSR_INLINE simd_f32xn difference(const int16_t *at, ptrdiff_t step, size_t half)
{
    const simd_u16xn both =
        simd_load_u16xn((const uint16_t *)at + step) - simd_load_u16xn((const uint16_t *)at - step);
    return simd_to_float_s32xn(simd_signed_add_wide_u16xn((simd_s32xn){0}, both, half));
}

/* Each lane is a column, so its terms are added in the scalar order. */
TSR_INLINE void columns_step(const int16_t *at, ptrdiff_t pitch, const float *weights,
                             int32_t height, float *sums, size_t count)
{
    simd_f32xn totals[2][TSR_SUBPIXEL_SUMS] = {0};
    for (int32_t y = 0, offset = -height / 2; y < height; y++, offset++, at += pitch) {
        const simd_f32xn weight = simd_dup_f32xn(weights[y]);
        const simd_f32xn down = simd_dup_f32xn((float)offset);
        SIMD_FOR_EACH_HALF (half) {
            const simd_f32xn dx = difference(at, 1, half);
            const simd_f32xn dy = difference(at, pitch, half);
            const simd_f32xn weighted_dx = simd_mul_f32xn(dx, weight);
            const simd_f32xn xy = simd_mul_f32xn(weighted_dx, dy);
            const simd_f32xn yy = simd_mul_f32xn(simd_mul_f32xn(dy, weight), dy);
            const simd_f32xn terms[TSR_SUBPIXEL_SUMS] = {simd_mul_f32xn(weighted_dx, dx), xy, yy,
                                                         simd_mul_f32xn(xy, down),
                                                         simd_mul_f32xn(yy, down)};
            TSR_UNROLL
            for (size_t k = 0; k < TSR_SUBPIXEL_SUMS; k++)
                totals[half][k] = simd_add_f32xn(totals[half][k], terms[k]);
        }
    }
    SIMD_FOR_EACH_HALF (half) {
        TSR_UNROLL
        for (size_t k = 0; k < TSR_SUBPIXEL_SUMS; k++)
            simd_store_f32xn(sums + k * count + half * SIMD_LANES_32, totals[half][k]);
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
