#include "core/backend/kernels/flow.h"
#include "neon/tracking/flow_simd.h"

enum {
    SAMPLE_STEP = 8,
    /* A lane then takes at most 128 products of 4,080 squared, which stay below 2^31. */
    BLOCK = 512
};

/* Goes down eight columns, so that each row is blended once. */
TSR_INLINE void sample_columns(const uint8_t *pixels, ptrdiff_t stride, uint8_t fraction_x,
                               int16x8_t fraction_y, int16_t *patch, size_t height, size_t pitch)
{
    int16x8_t upper = simd_load_lerp_s16x8(pixels, fraction_x);
#pragma GCC unroll 2
    for (size_t y = 0; y < height; y++, patch += pitch) {
        pixels += stride;
        const int16x8_t lower = simd_load_lerp_s16x8(pixels, fraction_x);
        vst1q_s16(patch, (upper + simd_mul_q15_s16x8(lower - upper, fraction_y)) >> 3);
        upper = lower;
    }
}

static void sample(const uint8_t *pixels, ptrdiff_t stride, int32_t fraction_x, int32_t fraction_y,
                   int16_t *patch, size_t height, size_t count)
{
    const int16x8_t down = vdupq_n_s16((int16_t)(fraction_y << 8));
    if (count < SAMPLE_STEP)
        tsr_scalar_flow.sample(pixels, stride, fraction_x, fraction_y, patch, height, count);
    else
        NEON_COVER(x, count, SAMPLE_STEP,
                   sample_columns(pixels + x, stride, (uint8_t)fraction_x, down, patch + x, height,
                                  count));
}

/* Signed values travel in unsigned lanes, whose sums and differences have the same bits. */
TSR_INLINE simd_u16xn load(const int16_t *values)
{
    return simd_load_u16xn((const uint16_t *)values);
}

/* sides - 2 * middle is within 4 * 4,080. */
TSR_INLINE void store_smoothed(int16_t *to, simd_u16xn middle, simd_u16xn sides)
{
    const simd_u16xn change =
        simd_signed_mul_q15_u16xn(sides - middle - middle, simd_dup_u16xn(TSR_SCHARR_SIDE));
    simd_store_u16xn((uint16_t *)to, middle + change);
}

TSR_INLINE void gradients_step(const int16_t *at, ptrdiff_t pitch, int16_t *dx, int16_t *dy)
{
    const simd_u16xn falling = load(at + pitch + 1) - load(at - pitch - 1);
    const simd_u16xn rising = load(at - pitch + 1) - load(at + pitch - 1);
    const simd_u16xn across = load(at + 1) - load(at - 1);
    const simd_u16xn down = load(at + pitch) - load(at - pitch);
    store_smoothed(dx, across, falling + rising);
    store_smoothed(dy, down, falling - rising);
}

static void gradients(const int16_t *patch, ptrdiff_t pitch, int16_t *dx, int16_t *dy, size_t count)
{
    if (count < SIMD_LANES_16)
        tsr_scalar_flow.gradients(patch, pitch, dx, dy, count);
    else
        NEON_COVER(i, count, SIMD_LANES_16, gradients_step(patch + i, pitch, dx + i, dy + i));
}

TSR_INLINE void correlate_block(const int16_t *patch, const tsr_flow_template *with, size_t start,
                                size_t end, tsr_flow_sums *sums)
{
    simd_s32xn values = {0}, dx = {0}, dy = {0}, squares = {0}, negated_total = {0};
#pragma GCC unroll 2
    for (size_t i = start; i < end; i += SIMD_LANES_16) {
        const simd_u16xn mask = load(with->mask + i);
        const simd_u16xn value = load(patch + i) & mask;
        values = simd_signed_dot_u16xn(values, value, load(with->values + i));
        dx = simd_signed_dot_u16xn(dx, value, load(with->dx + i));
        dy = simd_signed_dot_u16xn(dy, value, load(with->dy + i));
        squares = simd_signed_dot_u16xn(squares, value, value);
        negated_total = simd_signed_dot_u16xn(negated_total, value, mask);
    }
    sums->values += simd_reduce_add_s32xn(values);
    sums->dx += simd_reduce_add_s32xn(dx);
    sums->dy += simd_reduce_add_s32xn(dy);
    sums->squares += simd_reduce_add_s32xn(squares);
    sums->total -= simd_reduce_add_s32xn(negated_total);
}

static tsr_flow_sums correlate(const int16_t *patch, const tsr_flow_template *with, size_t count)
{
    const size_t body = count - count % SIMD_LANES_16;
    tsr_flow_sums sums = {0};
    if (body < count) {
        const tsr_flow_template tail = {with->values + body, with->dx + body, with->dy + body,
                                        with->mask + body};
        sums = tsr_scalar_flow.correlate(patch + body, &tail, count - body);
    }
    for (size_t start = 0; start < body; start += BLOCK)
        correlate_block(patch, with, start, body - start > BLOCK ? start + BLOCK : body, &sums);
    return sums;
}

const tsr_flow_kernels NEON_GROUP(flow) = {
    .sample = sample, .gradients = gradients, .correlate = correlate};
