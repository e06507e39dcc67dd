#include "core/backend/kernels/equalize.h"
#include "neon/color/equalize_simd.h"

enum {
    STEP = 16
};

/* It may work in place, so its steps cannot overlap. */
static void look_up(const uint8_t *pixels, const uint8_t *table, uint8_t *result, size_t count)
{
    SIMD_BYTE_TABLE(levels, table);
    size_t x = 0;
    for (; x + STEP <= count; x += STEP)
        SIMD_LOOK_UP_16(levels, pixels + x, result + x);
    if (x < count)
        tsr_scalar_equalize.look_up(pixels + x, table, result + x, count - x);
}

static void look_up_block(const uint8_t *pixels, ptrdiff_t stride, const uint8_t *const *tables,
                          uint8_t *result, ptrdiff_t result_stride, size_t count, int32_t height)
{
    if (count < STEP)
        tsr_scalar_equalize.look_up_block(pixels, stride, tables, result, result_stride, count,
                                          height);
    else
        simd_look_up_rows_by_4(pixels, stride, tables, result, result_stride, count, height);
}

/* Values stay within 0 to 255 * 128, so their differences fit 16 bits. */
TSR_INLINE int16x8_t between(int16x8_t a, int16x8_t b, int16x8_t share)
{
    return vaddq_s16(a, simd_mul_q15_s16x8(vsubq_s16(b, a), share));
}

TSR_INLINE int16x8_t load_in_128ths(const uint8_t *levels, size_t half)
{
    return vreinterpretq_s16_u16(simd_widen_to_q7_u8x16(vld1q_u8(levels), half));
}

TSR_INLINE uint8x16_t blend_step(const uint8_t *const *corners, const int16_t *right_shares,
                                 int16x8_t bottom_share, size_t x)
{
    uint16x8_t blended[2];
    SIMD_FOR_EACH_HALF (half) {
        const int16x8_t right_share = vld1q_s16(right_shares + x + 8 * half);
        const int16x8_t top = between(load_in_128ths(corners[0] + x, half),
                                      load_in_128ths(corners[1] + x, half), right_share);
        const int16x8_t bottom = between(load_in_128ths(corners[2] + x, half),
                                         load_in_128ths(corners[3] + x, half), right_share);
        blended[half] = vreinterpretq_u16_s16(between(top, bottom, bottom_share));
    }
    return SIMD_ROUND_NARROW_U16X8(blended[0], blended[1], 7);
}

static void blend(const uint8_t *const *corners, const int16_t *right_shares, int16_t bottom_share,
                  uint8_t *result, size_t count)
{
    const uint8_t *const rows[4] = {corners[0], corners[1], corners[2], corners[3]};
    if (count < STEP)
        tsr_scalar_equalize.blend(corners, right_shares, bottom_share, result, count);
    else
        NEON_COVER(
            x, count, STEP,
            vst1q_u8(result + x, blend_step(rows, right_shares, vdupq_n_s16(bottom_share), x)));
}

const tsr_equalize_kernels NEON_GROUP(equalize) = {look_up, look_up_block, blend};
