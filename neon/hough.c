#include "core/base/jobs/hough_segments.h"
#include "neon/neon.h"

/* The columns of a batch of points are worked out in vectors, then counted one by one. */
enum {
    BATCH = 64
};

typedef uint32_t point_columns[TSR_BALLOT_ANGLES];

TSR_INLINE void find_columns(const tsr_edge_point *points, size_t count, const tsr_ballot *ballot,
                             point_columns *columns)
{
    uint32x4_t x_weights[2];
    uint32x4_t y_weights[2];
    uint32x4_t offsets[2];
    SIMD_FOR_EACH_HALF (half) {
        x_weights[half] = vld1q_u32(ballot->x_weights + 4 * half);
        y_weights[half] = vld1q_u32(ballot->y_weights + 4 * half);
        offsets[half] = vld1q_u32(ballot->offsets + 4 * half);
    }
    const int32_t shift = ballot->shift;
    for (size_t p = 0; p < count; p += 4) {
        const uint32x4_t packed = vreinterpretq_u32_u16(vld1q_u16(&points[p].x));
        const uint32x4_t xs = vandq_u32(packed, vdupq_n_u32(UINT16_MAX));
        const uint32x4_t ys = vshrq_n_u32(packed, 16);
        TSR_UNROLL
        for (size_t lane = 0; lane < 4; lane++) {
            SIMD_FOR_EACH_HALF (half) {
                const uint32x4_t rho =
                    offsets[half] + x_weights[half] * xs[lane] + y_weights[half] * ys[lane];
                vst1q_u32(columns[p + lane] + 4 * half, rho >> shift);
            }
        }
    }
}

/* The rows differ, so several cells are loaded before the first is stored; a core that runs in
 * order would otherwise wait for every load. */
TSR_INLINE void count_point(uint32_t *const *rows, const uint32_t *columns)
{
    TSR_UNROLL
    for (size_t first = 0; first < TSR_BALLOT_ANGLES; first += SIMD_SCATTER_DEPTH) {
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

static void vote(const tsr_edge_point *points, size_t count, const tsr_ballot *ballot)
{
    uint32_t *rows[TSR_BALLOT_ANGLES];
    TSR_UNROLL
    for (size_t i = 0; i < TSR_BALLOT_ANGLES; i++)
        rows[i] = ballot->rows[i];
    point_columns columns[BATCH];
    while (count >= 4) {
        const size_t batch = count < BATCH ? count / 4 * 4 : BATCH;
        find_columns(points, batch, ballot, columns);
        points += batch;
        count -= batch;
        for (size_t p = 0; p < batch; p += 4) {
            TSR_UNROLL
            for (size_t i = 0; i < 4; i++)
                count_point(rows, columns[p + i]);
        }
    }
    if (count > 0)
        tsr_scalar_hough.vote(points, count, ballot);
}

/* A block starts at one of 32 quarter pixels of its strip. For each, a pattern has the two bits
 * that make each step a hit; they are at most bits 14 and 15. */
TSR_INLINE void make_patterns(int32_t slope, int32_t lift, uint16x8_t patterns[32])
{
    TSR_UNROLL
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        const int32_t start = (int32_t)tsr_block_origin(quarter * TSR_POSITION_ONE / 4) + lift;
        uint16_t lanes[TSR_BLOCK_STEPS];
        for (int32_t i = 0; i < TSR_BLOCK_STEPS; i++)
            lanes[i] = (uint16_t)(3 << ((start + slope * i) >> 16));
        uint16x8_t pattern = vld1q_u16(lanes);
        TSR_UNROLL
        for (int32_t pixel = 0; pixel < 8; pixel++, pattern = vaddq_u16(pattern, pattern))
            patterns[4 * pixel + quarter] = pattern;
    }
}

static void count_hits(const tsr_block_run *run, uint8_t *hits, size_t count)
{
    const int32_t lift = run->slope < 0 ? 7 * TSR_POSITION_ONE : 0;
    uint16x8_t patterns[32];
    make_patterns(run->slope, lift, patterns);
    const uint16_t *words = run->words;
    const size_t stride = run->stride;
    const uint64_t pace = (uint64_t)(int64_t)(run->slope * TSR_BLOCK_STEPS);
    uint64_t position = run->position - (uint64_t)lift;
    for (size_t k = 0; k < count; k++, position += pace, words += TSR_BLOCK_STEPS)
        hits[k] = simd_count_shared_u16(vld1q_u16(words + (size_t)(position >> 19) * stride),
                                        patterns[position >> 14 & 31]);
}

const tsr_hough_kernels NEON_GROUP(hough) = {.vote = vote, .count_hits = count_hits};
