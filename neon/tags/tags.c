#include "core/backend/kernels/tags.h"
#include "neon/neon.h"

#include <string.h>

TSR_INLINE void extremes_step(const uint8_t *const rows[TSR_TAG_TILE], uint8_t *lows,
                              uint8_t *highs, size_t x)
{
    uint8x16_t low = vdupq_n_u8(UINT8_MAX), high = vdupq_n_u8(0);
    TSR_UNROLL
    for (size_t y = 0; y < TSR_TAG_TILE; y++) {
        const uint8x16x4_t columns = simd_load4_u8x16(rows[y] + x * TSR_TAG_TILE);
        TSR_UNROLL
        for (size_t i = 0; i < TSR_TAG_TILE; i++) {
            low = vminq_u8(low, columns.val[i]);
            high = vmaxq_u8(high, columns.val[i]);
        }
    }
    vst1q_u8(lows + x, low);
    vst1q_u8(highs + x, high);
}

static void extremes(const uint8_t *const rows[TSR_TAG_TILE], uint8_t *lows, uint8_t *highs,
                     size_t count)
{
    if (count < 16)
        tsr_scalar_tags.extremes(rows, lows, highs, count);
    else
        NEON_COVER(x, count, 16, extremes_step(rows, lows, highs, x));
}

TSR_INLINE void thresholds_step(const uint8_t *const lows[3], const uint8_t *const highs[3],
                                uint8_t share, uint8_t min_contrast, uint8_t *result, size_t x)
{
    uint8x16_t low = vdupq_n_u8(UINT8_MAX), high = vdupq_n_u8(0);
    TSR_UNROLL
    for (size_t i = 0; i < 9; i++) {
        low = vminq_u8(low, vld1q_u8(lows[i / 3] + x + i % 3));
        high = vmaxq_u8(high, vld1q_u8(highs[i / 3] + x + i % 3));
    }
    const uint8x16_t contrast = high - low;
    int16x8_t parts[2];
    SIMD_FOR_EACH_HALF (half)
        parts[half] = vreinterpretq_s16_u16(
            (simd_mul_long_u8x16(contrast, vdupq_n_u8(share), half) + 255) >> 8);
    const uint8x16_t level = low + (uint8x16_t)simd_narrow_s16x8(parts[0], parts[1]);
    vst1q_u8(result + x, level & vcgeq_u8(contrast, vdupq_n_u8(min_contrast)));
}

static void thresholds(const uint8_t *const lows[3], const uint8_t *const highs[3], uint8_t share,
                       uint8_t min_contrast, uint8_t *result, size_t count)
{
    if (count < 16)
        tsr_scalar_tags.thresholds(lows, highs, share, min_contrast, result, count);
    else
        NEON_COVER(x, count, 16, thresholds_step(lows, highs, share, min_contrast, result, x));
}

static void pack_dark(const uint8_t *pixels, const uint8_t *limits, uint32_t *bits, size_t count)
{
    for (; count >= 64; count -= 64, pixels += 64, limits += 16, bits += 2) {
        const uint8x16_t once = vld1q_u8(limits);
        uint8x16_t dark[4];
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            const uint8x16_t twice = simd_zip_u8x16(once, once, i / 2);
            dark[i] = vcltq_u8(vld1q_u8(pixels + 16 * i), simd_zip_u8x16(twice, twice, i % 2));
        }
        const uint64_t words = simd_movemask64_u8x16(dark);
        memcpy(bits, &words, sizeof words);
    }
    tsr_scalar_tags.pack_dark(pixels, limits, bits, count);
}

static size_t find_code(const uint32_t *codes, uint32_t word, uint8_t most, size_t count)
{
    size_t index = 0;
    for (; index + 16 <= count; index += 16) {
        const uint8x16x4_t bytes = simd_load4_u8x16((const uint8_t *)(codes + index));
        uint8x16_t distances = vdupq_n_u8(0);
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            distances += vcntq_u8(bytes.val[i] ^ vdupq_n_u8((uint8_t)(word >> 8 * i)));
        const uint8x16_t is_near = vcleq_u8(distances, vdupq_n_u8(most));
        if (simd_any_u8x16(is_near))
            return index + (size_t)__builtin_ctz(simd_movemask_u8x16(is_near));
    }
    return index + tsr_scalar_tags.find_code(codes + index, word, most, count - index);
}

/* Four rows of eight sums, or one. */
TSR_INLINE void add_block(const tsr_tag_sample *samples, tsr_tag_equations *system, size_t count,
                          size_t top, size_t rows, size_t left)
{
    simd_f32xn sums[4][SIMD_PARTS_OF_8];
    TSR_UNROLL
    for (size_t i = 0; i < rows; i++)
        SIMD_FOR_EACH_PART_OF_8 (part)
            sums[i][part] = simd_load_f32xn(&system->products[top + i][left + 4 * part]);
    for (const tsr_tag_sample *each = samples; each < samples + count; each++) {
        TSR_UNROLL
        for (size_t i = 0; i < rows; i++)
            SIMD_FOR_EACH_PART_OF_8 (part)
                sums[i][part] =
                    simd_mla_f32xn(sums[i][part], simd_load_f32xn(&each->terms[left + 4 * part]),
                                   simd_dup_f32xn(each->terms[top + i]));
    }
    TSR_UNROLL
    for (size_t i = 0; i < rows; i++)
        SIMD_FOR_EACH_PART_OF_8 (part)
            simd_store_f32xn(&system->products[top + i][left + 4 * part], sums[i][part]);
}

static void add_products(const tsr_tag_sample *samples, tsr_tag_equations *system, size_t count)
{
    for (size_t left = 0; left < TSR_TAG_TERMS; left += 8) {
        for (size_t top = left; top < TSR_TAG_TERMS; top += 4)
            add_block(samples, system, count, top, 4, left);
        add_block(samples, system, count, TSR_TAG_TERMS, 1, left);
    }
}

const tsr_tags_kernels NEON_GROUP(tags) = {.extremes = extremes,
                                           .thresholds = thresholds,
                                           .pack_dark = pack_dark,
                                           .find_code = find_code,
                                           .add_products = add_products};
