#include "core/backend/kernels/hough.h"
#include "core/backend/jobs/hough_segments.h"
#include "neon/hough/hough_patches.h"

/* NEON has no gather or scatter, so the addresses of a batch are computed in vectors and then used
 * one by one. */
enum {
    BATCH = 64,
    BLOCK_BATCH = 128,
    BLOCK_GROUP = 8
};

typedef uint32_t point_columns[TSR_GROUP_ANGLES];

TSR_INLINE void find_columns(const tsr_edge_point *points, size_t count,
                             const tsr_angle_group *group, point_columns *columns)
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
    for (size_t first = 0; first < TSR_GROUP_ANGLES; first += SIMD_SCATTER_DEPTH) {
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

static void vote(const tsr_edge_point *points, size_t count, const tsr_angle_group *group)
{
    uint32_t *rows[TSR_GROUP_ANGLES];
    TSR_UNROLL
    for (size_t i = 0; i < TSR_GROUP_ANGLES; i++)
        rows[i] = group->rows[i];
    point_columns columns[BATCH];
    while (count >= 4) {
        const size_t batch = count < BATCH ? count / 4 * 4 : BATCH;
        find_columns(points, batch, group, columns);
        points += batch;
        count -= batch;
        for (size_t p = 0; p < batch; p += 4) {
            TSR_UNROLL
            for (size_t i = 0; i < 4; i++)
                count_point(rows, columns[p + i]);
        }
    }
    if (count > 0)
        tsr_scalar_hough.vote(points, count, group);
}

/* A block starts at one of 32 quarter pixels across its strip. Makes a vector of masks for each:
 * lane i has the bits of the two pixels that make step i a hit. They always fit in 16 bits. */
TSR_INLINE void make_patterns(int32_t slope, int32_t lift, uint16x8_t patterns[32])
{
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
            patterns[4 * pixel + quarter] = pattern;
    }
}

/* Where a batch of blocks finds its words and its patterns, in bytes. */
typedef struct block_places {
    uint32_t words[BLOCK_BATCH], patterns[BLOCK_BATCH];
} block_places;

/* Positions are divided by 8 to fit 32 bits. From block to block they change by 8 * slope, so this
 * adds up no error. */
TSR_INLINE void place_blocks(const tsr_block_run *run, int32_t lift, size_t first, size_t count,
                             block_places *places)
{
    static const int32_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const uint32_t stride = (uint32_t)(run->stride * sizeof *run->words);
    const uint32_t slope = (uint32_t)run->slope;
    const simd_u32xn blocks = (simd_u32xn)simd_load_s32xn(lanes) + (uint32_t)first;
    simd_u32xn eighths = (uint32_t)((run->position - (uint64_t)lift) / 8) + blocks * slope;
    simd_u32xn along = blocks * (uint32_t)sizeof(uint16x8_t);
    for (size_t k = 0; k < count; k += SIMD_LANES_32) {
        simd_store_s32xn((int32_t *)places->words + k,
                         (simd_s32xn)(along + (eighths >> 16) * stride));
        /* The top five bits of the fraction choose among patterns of 16 bytes. */
        simd_store_s32xn((int32_t *)places->patterns + k,
                         (simd_s32xn)((eighths >> (16 - 5 - 4)) & (31 << 4)));
        eighths += (uint32_t)SIMD_LANES_32 * slope;
        along += (uint32_t)(SIMD_LANES_32 * sizeof(uint16x8_t));
    }
}

TSR_INLINE void count_group(const uint16_t *strips, const uint16x8_t *all_patterns,
                            const block_places *places, size_t k, uint8_t *hits)
{
    const uint32_t *word_places = places->words + k;
    const uint32_t *pattern_places = places->patterns + k;
    uint16x8_t words[BLOCK_GROUP];
    uint16x8_t patterns[BLOCK_GROUP];
    TSR_UNROLL
    for (size_t i = 0; i < BLOCK_GROUP; i++) {
        words[i] = vld1q_u16((const void *)((const char *)strips + word_places[i]));
        patterns[i] =
            *(const uint16x8_t *)(const void *)((const char *)all_patterns + pattern_places[i]);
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
    const uint16_t *strips = run->words;
    uint16x8_t patterns[32];
    make_patterns(run->slope, lift, patterns);
    for (size_t first = 0; first < count; first += BLOCK_BATCH) {
        /* A last batch that would be too short overlaps the one before. */
        first = first < count - BLOCK_GROUP ? first : count - BLOCK_GROUP;
        const size_t batch = count - first < BLOCK_BATCH ? count - first : BLOCK_BATCH;
        block_places places;
        place_blocks(run, lift, first, batch, &places);
        NEON_COVER(k, batch, BLOCK_GROUP, count_group(strips, patterns, &places, k, hits + first));
    }
}

const tsr_hough_kernels NEON_GROUP(hough) = {vote, count_hits, NEON_GROUP(vote_patches)};
