#include "core/backend/kernels/chessboard.h"
#include "neon/features/peaks.h"

#include <string.h>

enum {
    STEP = 16
};

TSR_INLINE uint8x16_t blend(uint8x16_t before, uint8x16_t middle, uint8x16_t after)
{
    return vrhaddq_u8(vhaddq_u8(before, after), middle);
}

TSR_INLINE uint8x16_t blend_columns(const uint8_t *pixels, ptrdiff_t stride)
{
    return blend(vld1q_u8(pixels - stride), vld1q_u8(pixels), vld1q_u8(pixels + stride));
}

static void smooth(const uint8_t *row, ptrdiff_t stride, uint8_t *smoothed, size_t count)
{
    if (count < STEP)
        tsr_scalar_chessboard.smooth(row, stride, smoothed, count);
    else
        NEON_COVER(x, count, STEP,
                   vst1q_u8(smoothed + x, blend(blend_columns(row + x - 1, stride),
                                                blend_columns(row + x, stride),
                                                blend_columns(row + x + 1, stride))));
}

TSR_INLINE uint8x16_t score_step(const uint8_t *const *middle, size_t x)
{
    uint8x16_t bright = vdupq_n_u8(0);
    uint8x16_t dark = vdupq_n_u8(UINT8_MAX);
    uint8x16_t differences[TSR_SADDLE_DIAMETERS];
    TSR_UNROLL
    for (size_t i = 0; i < TSR_SADDLE_DIAMETERS; i++) {
        const uint8x16_t a = vld1q_u8(middle[tsr_saddle_y[i]] + x + tsr_saddle_x[i]);
        const uint8x16_t b = vld1q_u8(middle[-tsr_saddle_y[i]] + x - tsr_saddle_x[i]);
        const uint8x16_t lesser = vminq_u8(a, b);
        const uint8x16_t greater = vmaxq_u8(a, b);
        bright = vmaxq_u8(bright, lesser);
        dark = vminq_u8(dark, greater);
        differences[i] = vsubq_u8(greater, lesser);
    }
    TSR_UNROLL
    for (size_t i = 0; i < TSR_SADDLE_DIAMETERS / 2; i++)
        differences[i] = vhaddq_u8(differences[i], differences[i + TSR_SADDLE_DIAMETERS / 2]);
    const uint8x16_t asymmetry = vhaddq_u8(vhaddq_u8(differences[0], differences[2]),
                                           vhaddq_u8(differences[1], differences[3]));
    const uint8x16_t center = vld1q_u8(middle[0] + x);
    return vqsubq_u8(vminq_u8(vqsubq_u8(bright, center), vqsubq_u8(center, dark)), asymmetry);
}

static void score(const uint8_t *const *rows, uint8_t *scores, size_t count)
{
    if (count < STEP) {
        tsr_scalar_chessboard.score(rows, scores, count);
        return;
    }
    /* A copy stays in registers, since no store can change it. */
    const uint8_t *own[2 * TSR_SADDLE_RADIUS + 1];
    memcpy(own, rows, sizeof own);
    NEON_COVER(x, count, STEP, vst1q_u8(scores + x, score_step(own + TSR_SADDLE_RADIUS, x)));
}

TSR_INLINE uint8x16_t max_of_three(const uint8_t *middle)
{
    return vmaxq_u8(vmaxq_u8(vld1q_u8(middle - 1), vld1q_u8(middle)), vld1q_u8(middle + 1));
}

static inline uint32_t peak_bits(const void *argument, size_t x)
{
    const uint8_t *const *rows = argument;
    const uint8x16_t middle = vld1q_u8(rows[1] + x);
    const uint8x16_t before = vmaxq_u8(max_of_three(rows[0] + x), vld1q_u8(rows[1] + x - 1));
    const uint8x16_t after = vmaxq_u8(max_of_three(rows[2] + x), vld1q_u8(rows[1] + x + 1));
    return simd_movemask_u8x16(vandq_u8(vcgtq_u8(middle, before), vcgeq_u8(middle, after)));
}

static size_t peaks(const uint8_t *above, const uint8_t *row, const uint8_t *below,
                    uint16_t *columns, size_t count)
{
    if (count < NEON_PEAK_STEP)
        return tsr_scalar_chessboard.peaks(above, row, below, columns, count);
    const uint8_t *const rows[3] = {above, row, below};
    return neon_list_peaks(peak_bits, rows, columns, count);
}

typedef struct alignment {
    tsr_saddle_edges edges;
    tsr_position at, direction;
} alignment;

TSR_INLINE simd_f32xn squared_wedge(simd_f32xn x, simd_f32xn y, simd_f32xn dx, simd_f32xn dy)
{
    return simd_square_f32xn(simd_sub_f32xn(simd_mul_f32xn(x, dy), simd_mul_f32xn(y, dx)));
}

/* Squares are in the order of their bits, and ARMv7 compilers compare floats lane by lane. */
TSR_INLINE simd_s32xn is_aligned(const alignment *with, size_t i)
{
    const tsr_saddle_edges *edges = &with->edges;
    const simd_f32xn x = simd_sub_f32xn(simd_load_f32xn(edges->x + i), simd_dup_f32xn(with->at.x));
    const simd_f32xn y = simd_sub_f32xn(simd_load_f32xn(edges->y + i), simd_dup_f32xn(with->at.y));
    const simd_f32xn limit = simd_mul_f32xn(simd_dup_f32xn(TSR_ALIGNED_SQUARED_SINE),
                                            simd_mla_f32xn(simd_square_f32xn(x), y, y));
    const simd_f32xn off =
        squared_wedge(x, y, simd_dup_f32xn(with->direction.x), simd_dup_f32xn(with->direction.y));
    const simd_f32xn other_off =
        squared_wedge(x, y, simd_load_f32xn(edges->dx + i), simd_load_f32xn(edges->dy + i));
    return (simd_s32xn)simd_min_or_max_u8xn((simd_u8xn)off, (simd_u8xn)other_off, SIMD_S32, true) <
           (simd_s32xn)limit;
}

static inline uint32_t aligned_bits(const void *with, size_t first)
{
    simd_s32xn masks[NEON_PEAK_STEP / SIMD_LANES_32];
    TSR_UNROLL
    for (size_t i = 0; i < TSR_COUNT_OF(masks); i++)
        masks[i] = is_aligned(with, first + i * SIMD_LANES_32);
    return simd_movemask16_s32xn(masks);
}

static size_t aligned(const tsr_saddle_edges *edges, tsr_position at, tsr_position direction,
                      uint16_t *indices, size_t count)
{
    if (count < NEON_PEAK_STEP)
        return tsr_scalar_chessboard.aligned(edges, at, direction, indices, count);
    const alignment with = {*edges, at, direction};
    return neon_list_peaks(aligned_bits, &with, indices, count);
}

const tsr_chessboard_kernels NEON_GROUP(chessboard) = {
    .smooth = smooth, .score = score, .peaks = peaks, .aligned = aligned};
