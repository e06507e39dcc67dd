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

/* Hidden from gcc, which would regroup the sums that share it into more instructions. */
TSR_INLINE simd_u16xn difference(const int16_t *at, ptrdiff_t step)
{
    return (simd_u16xn)simd_value_barrier_u8xn((simd_u8xn)(load(at + step) - load(at - step)));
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
    const simd_u16xn falling = difference(at, 1 + pitch), rising = difference(at, 1 - pitch);
    const simd_u16xn across = difference(at, 1), down = difference(at, pitch);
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

typedef struct lane_sums {
    simd_s32xn values, dx, dy, squares, total;
} lane_sums;

/* Takes up to four vectors, and moves the pointers past them. */
TSR_INLINE void correlate_step(const int16_t **patch, tsr_flow_template *with, size_t vectors,
                               lane_sums *sums)
{
    simd_u16xn total = {0};
    TSR_UNROLL
    for (size_t i = 0; i < vectors * SIMD_LANES_16; i += SIMD_LANES_16) {
        const simd_u16xn value = load(*patch + i) & load(with->mask + i);
        sums->values = simd_signed_dot_u16xn(sums->values, value, load(with->values + i));
        sums->dx = simd_signed_dot_u16xn(sums->dx, value, load(with->dx + i));
        sums->dy = simd_signed_dot_u16xn(sums->dy, value, load(with->dy + i));
        sums->squares = simd_signed_dot_u16xn(sums->squares, value, value);
        total += value;
    }
    sums->total = simd_pairwise_accumulate_s16xn(sums->total, total);
    SIMD_ADVANCE(*patch, vectors * SIMD_LANES_16);
    SIMD_ADVANCE(with->mask, vectors * SIMD_LANES_16);
    SIMD_ADVANCE(with->values, vectors * SIMD_LANES_16);
    SIMD_ADVANCE(with->dx, vectors * SIMD_LANES_16);
    SIMD_ADVANCE(with->dy, vectors * SIMD_LANES_16);
}

TSR_INLINE void correlate_block(const int16_t **patch, tsr_flow_template *with, size_t count,
                                tsr_flow_sums *sums)
{
    lane_sums lanes = {0};
    for (size_t steps = count / (4 * SIMD_LANES_16); steps > 0; steps--)
        correlate_step(patch, with, 4, &lanes);
    for (size_t steps = count / SIMD_LANES_16 % 4; steps > 0; steps--)
        correlate_step(patch, with, 1, &lanes);
    sums->values += simd_reduce_add_s32xn(lanes.values);
    sums->dx += simd_reduce_add_s32xn(lanes.dx);
    sums->dy += simd_reduce_add_s32xn(lanes.dy);
    sums->squares += simd_reduce_add_s32xn(lanes.squares);
    sums->total += simd_reduce_add_s32xn(lanes.total);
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
    tsr_flow_template rest = *with;
    for (size_t start = 0; start < body; start += BLOCK)
        correlate_block(&patch, &rest, body - start > BLOCK ? BLOCK : body - start, &sums);
    return sums;
}

const tsr_flow_kernels NEON_GROUP(flow) = {
    .sample = sample, .gradients = gradients, .correlate = correlate};
