#include "core/backend/kernels/hough.h"
#include "core/backend/jobs/hough_segments.h"
#include "neon/hough/hough_patches.h"

/* NEON has no gather or scatter, so the addresses of a batch are computed in vectors and then used
 * one by one. */
enum {
    BATCH = 64,
    BLOCK_GROUP = 8,
    CELL_VECTORS = 4,
    CELL_STEP = 4 * CELL_VECTORS
};

/* Writes the columns of each point for the first `halves` times four rows. */
TSR_INLINE void find_columns(const tsr_edge_point *points, size_t count,
                             const tsr_angle_group *group, size_t halves, uint32_t *columns)
{
    uint32x4_t x_weights[2];
    uint32x4_t y_weights[2];
    uint32x4_t offsets[2];
    SIMD_FOR_EACH_HALF (half) {
        x_weights[half] = vld1q_u32(group->x_weights + 4 * half);
        y_weights[half] = vld1q_u32(group->y_weights + 4 * half);
        offsets[half] = vld1q_u32(group->offsets + 4 * half);
    }
    const int32_t shift = group->shift;
    for (size_t p = 0; p < count; p += 4) {
        const uint32x4_t packed = vreinterpretq_u32_u16(vld1q_u16(&points[p].x));
        const uint32x4_t xs = vandq_u32(packed, vdupq_n_u32(UINT16_MAX));
        const uint32x4_t ys = vshrq_n_u32(packed, 16);
        TSR_UNROLL
        for (size_t lane = 0; lane < 4; lane++) {
            TSR_UNROLL
            for (size_t half = 0; half < halves; half++, columns += 4) {
                const uint32x4_t rho =
                    offsets[half] + x_weights[half] * xs[lane] + y_weights[half] * ys[lane];
                vst1q_u32(columns, rho >> shift);
            }
        }
    }
}

/* The rows differ, so several cells are loaded before the first is stored; a core that runs in
 * order would otherwise wait for every load. */
TSR_INLINE void count_point(uint32_t *const *rows, size_t row_count, const uint32_t *columns)
{
    TSR_UNROLL
    for (size_t first = 0; first < row_count; first += SIMD_SCATTER_DEPTH) {
        size_t column[SIMD_SCATTER_DEPTH];
        uint32_t votes[SIMD_SCATTER_DEPTH];
        TSR_UNROLL
        for (size_t i = 0; i < SIMD_SCATTER_DEPTH; i++)
            column[i] = columns[first + i];
        TSR_UNROLL
        for (size_t i = 0; i < SIMD_SCATTER_DEPTH; i++)
            votes[i] = rows[first + i][column[i]];
        TSR_UNROLL
        for (size_t i = 0; i < SIMD_SCATTER_DEPTH; i++)
            rows[first + i][column[i]] = votes[i] + 1;
    }
}

/* `count` is a multiple of 4. */
TSR_INLINE void vote_in_rows(const tsr_edge_point *points, size_t count,
                             const tsr_angle_group *group, size_t row_count)
{
    uint32_t *rows[TSR_GROUP_ANGLES];
    TSR_UNROLL
    for (size_t i = 0; i < row_count; i++)
        rows[i] = group->rows[i];
    uint32_t columns[BATCH * TSR_GROUP_ANGLES];
    while (count > 0) {
        const size_t batch = count < BATCH ? count : BATCH;
        find_columns(points, batch, group, row_count / 4, columns);
        points += batch;
        count -= batch;
        for (size_t p = 0; p < batch; p += 4) {
            TSR_UNROLL
            for (size_t i = 0; i < 4; i++)
                count_point(rows, row_count, columns + (p + i) * row_count);
        }
    }
}

static void vote(const tsr_edge_point *points, size_t count, const tsr_angle_group *group)
{
    const size_t most = count / 4 * 4;
    if (group->wanted_rows <= TSR_GROUP_ANGLES / 2)
        vote_in_rows(points, most, group, TSR_GROUP_ANGLES / 2);
    else
        vote_in_rows(points, most, group, TSR_GROUP_ANGLES);
    if (count > most)
        tsr_scalar_hough.vote(points + most, count - most, group);
}

/* A block starts at one of 32 quarter pixels across its strip. Makes a vector of masks for each:
 * lane i has the bits of the two pixels that make step i a hit. They always fit in 16 bits. */
__attribute__((noinline)) static void make_patterns(int32_t slope, int32_t lift,
                                                    tsr_block_patterns *patterns)
{
    patterns->slope = slope;
    const int32x4_t rises[2] = {(int32x4_t){0, 1, 2, 3} * slope, (int32x4_t){4, 5, 6, 7} * slope};
    TSR_UNROLL
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        const int32_t start = (int32_t)tsr_block_origin(quarter * TSR_POSITION_ONE / 4) + lift;
        int32x4_t lower_bits[2];
        SIMD_FOR_EACH_HALF (half)
            lower_bits[half] = vdupq_n_s32(1) << ((rises[half] + start) >> 16);
        uint16x8_t pattern =
            vreinterpretq_u16_s16(simd_narrow_s32x4(lower_bits[0], lower_bits[1]) * 3);
        TSR_UNROLL
        for (int32_t pixel = 0; pixel < 8; pixel++, pattern = vaddq_u16(pattern, pattern))
            vst1q_u16(patterns->masks[4 * pixel + quarter], pattern);
    }
}

/* Positions are divided by 8 to fit 32 bits. From block to block they change by 8 * slope, so this
 * adds up no error. Their whole part is then the strip, and the next five bits choose a pattern. */
TSR_INLINE void count_group(const tsr_block_run *run, uint32_t start, size_t k, uint8_t *hits)
{
    const char *first = (const char *)(run->words + k * TSR_BLOCK_STEPS);
    const uint32_t stride = (uint32_t)(run->stride * sizeof *run->words);
    const char *masks = (const char *)run->patterns->masks;
    uint32_t pattern_bits = 31 * sizeof(uint16x8_t);
    SIMD_ADVANCE(first, 0);
    SIMD_ADVANCE(pattern_bits, 0); /* in a register, so that Arm shifts and masks in one step */
    uint32_t eighths = start + (uint32_t)k * (uint32_t)run->slope;
    uint16x8_t words[BLOCK_GROUP];
    uint16x8_t patterns[BLOCK_GROUP];
    TSR_UNROLL
    for (size_t i = 0; i < BLOCK_GROUP; i++, eighths += (uint32_t)run->slope) {
        const char *strip = first + (size_t)(eighths >> 16) * stride;
        SIMD_ADVANCE(strip, 0);
        words[i] = vld1q_u16((const uint16_t *)(const void *)strip + i * TSR_BLOCK_STEPS);
        patterns[i] = vld1q_u16((const void *)(masks + (eighths >> (16 - 5 - 4) & pattern_bits)));
    }
    simd_count_overlaps_u16x8(words, patterns, hits + k);
}

static void count_hits(const tsr_block_run *run, uint8_t *hits, size_t count)
{
    if (count < BLOCK_GROUP) {
        tsr_scalar_hough.count_hits(run, hits, count);
        return;
    }
    const int32_t lift = run->slope < 0 ? 7 * TSR_POSITION_ONE : 0;
    if (run->patterns->slope != run->slope)
        make_patterns(run->slope, lift, run->patterns);
    const tsr_block_run own = *run; /* a copy that the hits cannot alias */
    const uint32_t start = (uint32_t)((run->position - (uint64_t)lift) / 8);
    NEON_COVER(k, count, BLOCK_GROUP, count_group(&own, start, k, hits));
}

/* A bit for each of CELL_STEP cells. Most steps have too few votes, and end early. */
TSR_INLINE uint32_t maxima_among(const uint32_t *cells, uint32_t least)
{
    uint32x4_t votes[CELL_VECTORS];
    uint32x4_t masks[CELL_VECTORS];
    TSR_UNROLL
    for (size_t i = 0; i < CELL_VECTORS; i++) {
        votes[i] = vld1q_u32(cells + 4 * i);
        masks[i] = (uint32x4_t)(votes[i] >= least);
    }
    if (!simd_any_u8x16(vreinterpretq_u8_u32(masks[0] | masks[1] | masks[2] | masks[3])))
        return 0;
    TSR_UNROLL
    for (size_t i = 0; i < CELL_VECTORS; i++)
        masks[i] &= (uint32x4_t)((votes[i] > vld1q_u32(cells + 4 * i - 1)) &
                                 (votes[i] >= vld1q_u32(cells + 4 * i + 1)));
    return simd_movemask_u8x16(simd_narrow_masks_u16x8(
        simd_narrow_masks_u32x4(masks[0], masks[1]), simd_narrow_masks_u32x4(masks[2], masks[3])));
}

static size_t find_maxima(const uint32_t *row, size_t first, size_t end, uint32_t least,
                          uint64_t *columns)
{
    size_t found = 0;
    for (; first + CELL_STEP <= end; first += CELL_STEP)
        for (uint32_t bits = maxima_among(row + first, least); bits; bits &= bits - 1)
            columns[found++] = first + (size_t)__builtin_ctz(bits);
    return found + tsr_scalar_hough.find_maxima(row, first, end, least, columns + found);
}

const tsr_hough_kernels NEON_GROUP(hough) = {vote, count_hits, NEON_GROUP(vote_patches),
                                             find_maxima};
