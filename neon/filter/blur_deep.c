#include "core/backend/kernels/blur_deep.h"
#include "neon/filter/blur_box_simd.h"
#include "neon/filter/blur_deep_simd.h"

/* A long step pays for the loop over the taps. */
#define VECTORS (SIMD_REGISTERS / 4)
#define STEP (VECTORS * SIMD_LANES_32)
#define FOR_EACH_VECTOR(i) \
    TSR_UNROLL             \
    for (size_t i = 0; (i) < VECTORS; (i)++) /* NOLINT(bugprone-macro-parentheses) */

/* Each of these takes vector `i` of a step. */
TSR_INLINE simd_u32xn pixels_at(const uint16_t *pixels, size_t i)
{
    return (simd_u32xn)simd_widen_u16xn(simd_load_u16xn(pixels + i / 2 * SIMD_LANES_16), i % 2);
}

TSR_INLINE simd_u32xn sums_at(const uint32_t *sums, size_t i)
{
    return (simd_u32xn)simd_load_s32xn((const int32_t *)sums + i * SIMD_LANES_32);
}

/* Hidden from gcc, which would carry the vectors from tap to tap on the stack. */
TSR_INLINE const uint32_t *neighbours(const uint32_t *sums, ptrdiff_t distance)
{
    sums += distance;
    __asm__("" : "+r"(sums));
    return sums;
}

TSR_INLINE void store_sums(uint32_t *sums, size_t i, simd_u32xn v)
{
    simd_store_s32xn((int32_t *)sums + i * SIMD_LANES_32, (simd_s32xn)v);
}

TSR_INLINE void store_pixels(uint16_t *pixels, const simd_u32xn values[VECTORS])
{
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i += 2)
        simd_store_u16xn(pixels + i * SIMD_LANES_32,
                         simd_narrow_s32xn((simd_s32xn)values[i], (simd_s32xn)values[i + 1]));
}

TSR_INLINE void weigh_rows_narrowly(const tsr_deep_taps *taps, const uint16_t *const *rows,
                                    tsr_deep_sums sums, size_t x)
{
    simd_u32xn totals[VECTORS];
    FOR_EACH_VECTOR (i)
        totals[i] = taps->weights[0] * pixels_at(rows[0] + x, i);
    for (ptrdiff_t d = taps->radius; d > 0; d--)
        FOR_EACH_VECTOR (i)
            totals[i] +=
                taps->weights[d] * (pixels_at(rows[-d] + x, i) + pixels_at(rows[d] + x, i));
    FOR_EACH_VECTOR (i)
        store_sums(sums.low + x, i, totals[i]);
}

TSR_INLINE void weigh_rows_finely(const tsr_deep_taps *taps, const uint16_t *const *rows,
                                  tsr_deep_sums sums, size_t x)
{
    simd_long_sums totals[VECTORS];
    FOR_EACH_VECTOR (i)
        totals[i] =
            simd_mla_long_u32xn((simd_long_sums){0}, pixels_at(rows[0] + x, i), taps->weights[0]);
    for (ptrdiff_t d = taps->radius; d > 0; d--)
        FOR_EACH_VECTOR (i)
            totals[i] = simd_mla_long_u32xn(totals[i],
                                            pixels_at(rows[-d] + x, i) + pixels_at(rows[d] + x, i),
                                            taps->weights[d]);
    FOR_EACH_VECTOR (i) {
        store_sums(sums.low + x, i,
                   simd_shift_narrow_long_sums(totals[i], 0) % (1 << TSR_DEEP_LOW_BITS));
        store_sums(sums.high + x, i, simd_shift_narrow_long_sums(totals[i], TSR_DEEP_LOW_BITS));
    }
}

static void weigh_rows(const tsr_deep_taps *taps, const uint16_t *const *rows, tsr_deep_sums sums,
                       size_t count)
{
    if (count < STEP)
        tsr_scalar_blur_deep.weigh_rows(taps, rows, sums, count);
    else if (taps->bits == TSR_DEEP_NARROW_BITS)
        for (size_t x = 0; x < count; x = neon_next_step(x, STEP, count))
            weigh_rows_narrowly(taps, rows, sums, x);
    else
        for (size_t x = 0; x < count; x = neon_next_step(x, STEP, count))
            weigh_rows_finely(taps, rows, sums, x);
}

TSR_INLINE void weigh_columns_narrowly(const tsr_deep_taps *taps, const uint32_t *sums,
                                       uint16_t *result)
{
    const int32_t shift = 2 * TSR_DEEP_NARROW_BITS;
    simd_u32xn totals[VECTORS];
    FOR_EACH_VECTOR (i)
        totals[i] = taps->weights[0] * sums_at(sums, i) + (1u << (shift - 1));
    for (ptrdiff_t d = taps->radius; d > 0; d--) {
        const uint32_t *left = neighbours(sums, -d), *right = neighbours(sums, d);
        FOR_EACH_VECTOR (i)
            totals[i] += taps->weights[d] * (sums_at(left, i) + sums_at(right, i));
    }
    FOR_EACH_VECTOR (i)
        totals[i] >>= shift;
    store_pixels(result, totals);
}

TSR_INLINE void add_along_row(const tsr_deep_taps *taps, const uint32_t *sums,
                              simd_long_sums totals[VECTORS])
{
    FOR_EACH_VECTOR (i)
        totals[i] = simd_mla_long_u32xn(totals[i], sums_at(sums, i), taps->weights[0]);
    for (ptrdiff_t d = taps->radius; d > 0; d--) {
        const uint32_t *left = neighbours(sums, -d), *right = neighbours(sums, d);
        FOR_EACH_VECTOR (i)
            totals[i] = simd_mla_long_u32xn(totals[i], sums_at(left, i) + sums_at(right, i),
                                            taps->weights[d]);
    }
}

/* Of the low parts' total only the carry into the high parts' counts. */
TSR_INLINE void weigh_columns_finely(const tsr_deep_taps *taps, tsr_deep_sums sums, size_t x,
                                     uint16_t *result)
{
    const int32_t shift = 2 * taps->bits - TSR_DEEP_LOW_BITS;
    simd_long_sums totals[VECTORS] = {0};
    add_along_row(taps, sums.low + x, totals);
    FOR_EACH_VECTOR (i)
        totals[i] = simd_shift_long_sums(totals[i], TSR_DEEP_LOW_BITS);
    add_along_row(taps, sums.high + x, totals);
    simd_u32xn values[VECTORS];
    FOR_EACH_VECTOR (i)
        values[i] = (simd_shift_narrow_long_sums(totals[i], shift - 1) + 1) >> 1;
    store_pixels(result + x, values);
}

static void weigh_columns(const tsr_deep_taps *taps, tsr_deep_sums sums, uint16_t *result,
                          size_t count)
{
    if (count < STEP)
        tsr_scalar_blur_deep.weigh_columns(taps, sums, result, count);
    else if (taps->bits == TSR_DEEP_NARROW_BITS)
        for (size_t x = 0; x < count; x = neon_next_step(x, STEP, count))
            weigh_columns_narrowly(taps, sums.low + x, result + x);
    else
        for (size_t x = 0; x < count; x = neon_next_step(x, STEP, count))
            weigh_columns_finely(taps, sums, x, result);
}

static void slide(const uint16_t *entering, const uint16_t *leaving, uint32_t *sums, size_t count)
{
    for (; count >= STEP; count -= STEP, entering += STEP, leaving += STEP, sums += STEP) {
        simd_u32xn moved[VECTORS];
        FOR_EACH_VECTOR (i)
            moved[i] = sums_at(sums, i) + pixels_at(entering, i) - pixels_at(leaving, i);
        FOR_EACH_VECTOR (i)
            store_sums(sums, i, moved[i]);
    }
    tsr_scalar_blur_deep.slide(entering, leaving, sums, count);
}

static void accumulate(const uint32_t *sums, uint32_t *totals, size_t count)
{
    uint32x4_t carry = vdupq_n_u32(0);
    size_t x = 0;
    for (; x + 16 <= count; x += 16) {
        uint32x4_t loaded[4];
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            loaded[i] = vld1q_u32(sums + x + 4 * i);
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            uint32x4_t v = loaded[i];
            v += (uint32x4_t)SIMD_SHIFT_LANES_UP_U16X8((uint16x8_t)v, 2);
            v += (uint32x4_t)SIMD_SHIFT_LANES_UP_U16X8((uint16x8_t)v, 4) + carry;
            vst1q_u32(totals + x + 4 * i, v);
            carry = vdupq_n_u32(v[3]);
        }
    }
    for (uint32_t total = carry[0]; x < count; x++)
        totals[x] = total += sums[x];
}

static void divide(const tsr_deep_divisor *divisor, const uint32_t *totals, size_t side,
                   uint16_t *result, size_t count)
{
    if (count < STEP) {
        tsr_scalar_blur_deep.divide(divisor, totals, side, result, count);
        return;
    }
    const tsr_deep_divisor own = *divisor;
    for (size_t x = 0; x < count; x = neon_next_step(x, STEP, count)) {
        simd_u32xn means[VECTORS];
        FOR_EACH_VECTOR (i) {
            const simd_u32xn sum = sums_at(totals + x + side, i) - sums_at(totals + x, i);
            means[i] = simd_mul_high_u32xn(sum + own.offset, own.multiplier) >> (own.shift - 32);
        }
        store_pixels(result + x, means);
    }
}

/* A weight is a whole number, which is signed, plus a fraction, which is not. Most lack one. */
TSR_INLINE void weigh_fractions(const tsr_deep_matrix *matrix, const uint16_t *const *rows,
                                size_t x, simd_u32xn values[VECTORS])
{
    const int64_t *weight = matrix->weights;
    simd_long_sums totals[VECTORS] = {0};
    for (int32_t y = 0; y < matrix->height; y++) {
        for (const uint16_t *at = rows[y] + x, *end = at + matrix->width; at < end; at++) {
            const uint32_t fraction = (uint32_t)*weight++ % (1u << matrix->shift);
            if (fraction == 0)
                continue;
            FOR_EACH_VECTOR (i)
                totals[i] = simd_mla_long_u32xn(totals[i], pixels_at(at, i), fraction);
        }
    }
    FOR_EACH_VECTOR (i)
        values[i] = (simd_shift_narrow_long_sums(totals[i], matrix->shift - 1) + 1) >> 1;
}

TSR_INLINE void add_wholes(const tsr_deep_matrix *matrix, const uint16_t *const *rows, size_t x,
                           simd_u32xn values[VECTORS])
{
    const int64_t *weight = matrix->weights;
    for (int32_t y = 0; y < matrix->height; y++) {
        for (const uint16_t *at = rows[y] + x, *end = at + matrix->width; at < end; at++) {
            const uint32_t whole = (uint32_t)((uint64_t)*weight++ >> matrix->shift);
            if (whole == 0)
                continue;
            FOR_EACH_VECTOR (i)
                values[i] += whole * pixels_at(at, i);
        }
    }
}

TSR_INLINE simd_u32xn clamp_to_pixels(simd_u32xn v)
{
    const simd_u8xn raised = simd_min_or_max_u8xn((simd_u8xn)v, simd_dup32_u8xn(0), SIMD_S32, true);
    return (simd_u32xn)simd_min_or_max_u8xn(raised, simd_dup32_u8xn(UINT16_MAX), SIMD_S32, false);
}

static void convolve(const tsr_deep_matrix *matrix, const uint16_t *const *rows, uint16_t *result,
                     size_t count)
{
    if (count < STEP) {
        tsr_scalar_blur_deep.convolve(matrix, rows, result, count);
        return;
    }
    const tsr_deep_matrix own = *matrix;
    for (size_t x = 0; x < count; x = neon_next_step(x, STEP, count)) {
        simd_u32xn values[VECTORS];
        weigh_fractions(&own, rows, x, values);
        add_wholes(&own, rows, x, values);
        FOR_EACH_VECTOR (i)
            values[i] = clamp_to_pixels(values[i]);
        store_pixels(result + x, values);
    }
}

const tsr_blur_deep_kernels NEON_GROUP(blur_deep) = {weigh_rows, weigh_columns, slide,
                                                     accumulate, divide,        convolve};
