/* The medians of a column of pixels, by sorting networks that serve samples and vectors alike.
 *
 * Each row of a square is sorted once, for all the squares that it lies in. Two squares, one above
 * the other, also share the merging of the rows that they have in common. Whatever a network
 * computes in vain, the compiler drops.
 *
 * The file that includes this defines the type `lanes`, and for it lesser(), greater(), load() and
 * store(). */
#ifndef TARSIER_CORE_SCALAR_FILTER_MEDIAN_NETWORKS_H
#define TARSIER_CORE_SCALAR_FILTER_MEDIAN_NETWORKS_H

#include "core/backend/kernels/median.h"
#include "core/base/common.h"

typedef struct sorted_row {
    lanes at[5];
} sorted_row;

typedef struct sorted_pair {
    lanes at[10];
} sorted_pair;

TSR_INLINE void compare_all(lanes *v, const uint8_t (*network)[2], size_t count, bool is_deep)
{
    TSR_UNROLL
    for (size_t i = 0; i < count; i++) {
        const lanes a = v[network[i][0]];
        const lanes b = v[network[i][1]];
        v[network[i][0]] = lesser(a, b, is_deep);
        v[network[i][1]] = greater(a, b, is_deep);
    }
}

/* Sorts the `side` pixels at the block's source, and moves that down a row. */
TSR_INLINE sorted_row next_row(tsr_median_block *block, size_t side, bool is_deep)
{
    static const uint8_t sort_3[][2] = {{0, 1}, {1, 2}, {0, 1}};
    static const uint8_t sort_5[][2] = {{0, 1}, {3, 4}, {2, 4}, {2, 3}, {0, 3},
                                        {0, 2}, {1, 4}, {1, 3}, {1, 2}};
    sorted_row row = {0};
    TSR_UNROLL
    for (size_t i = 0; i < side; i++)
        row.at[i] = load(block->source + i * block->pixel_bytes, is_deep);
    block->source += block->source_stride;
    if (side == 3)
        compare_all(row.at, sort_3, TSR_COUNT_OF(sort_3), is_deep);
    else
        compare_all(row.at, sort_5, TSR_COUNT_OF(sort_5), is_deep);
    return row;
}

/* Stores a median and moves down a row. False after the block's last. */
TSR_INLINE bool put(tsr_median_block *block, lanes median, bool is_deep)
{
    store(block->result, median, is_deep);
    if (--block->rows == 0)
        return false;
    block->result += block->result_stride;
    return true;
}

TSR_INLINE lanes clamp_lanes(lanes v, lanes low, lanes high, bool is_deep)
{
    return greater(low, lesser(v, high, is_deep), is_deep);
}

/* That of three sorted rows is the median of their greatest low, their median middle and their
 * least high. */
TSR_INLINE lanes median_of_9(sorted_row a, sorted_row b, sorted_row own, bool is_deep)
{
    const lanes low = greater(greater(a.at[0], b.at[0], is_deep), own.at[0], is_deep);
    const lanes high = lesser(lesser(a.at[2], b.at[2], is_deep), own.at[2], is_deep);
    const lanes middle = clamp_lanes(own.at[1], lesser(a.at[1], b.at[1], is_deep),
                                     greater(a.at[1], b.at[1], is_deep), is_deep);
    return clamp_lanes(middle, lesser(low, high, is_deep), greater(low, high, is_deep), is_deep);
}

/* Stores two medians at `at` and below it, from the two rows that are given and the next two, which
 * then replace those. */
TSR_INLINE void two_of_3(tsr_median_block *block, ptrdiff_t at, sorted_row rows[2], bool is_deep)
{
    const sorted_row upper = rows[1], lower = next_row(block, 3, is_deep);
    store(block->result + at, median_of_9(upper, lower, rows[0], is_deep), is_deep);
    rows[0] = lower;
    rows[1] = next_row(block, 3, is_deep);
    store(block->result + at + block->result_stride, median_of_9(upper, lower, rows[1], is_deep),
          is_deep);
}

TSR_INLINE void column_of_3(tsr_median_block block, bool is_deep)
{
    sorted_row rows[2];
    rows[0] = next_row(&block, 3, is_deep);
    rows[1] = next_row(&block, 3, is_deep);
    ptrdiff_t at = 0;
    /* Two steps bring the rows back to the same registers. */
    for (int32_t steps = block.rows / 4; steps > 0; steps--, at += 4 * block.result_stride) {
        two_of_3(&block, at, rows, is_deep);
        two_of_3(&block, at + 2 * block.result_stride, rows, is_deep);
    }
#pragma GCC unroll 1
    for (int32_t left = block.rows % 4; left > 0; left--, at += block.result_stride) {
        const sorted_row lower = next_row(&block, 3, is_deep);
        store(block.result + at, median_of_9(rows[1], lower, rows[0], is_deep), is_deep);
        rows[0] = rows[1];
        rows[1] = lower;
    }
}

/* Batcher's odd-even merge. */
TSR_INLINE sorted_pair merge_rows(sorted_row a, sorted_row b, bool is_deep)
{
    static const uint8_t merge[][2] = {{0, 5}, {4, 9}, {4, 5}, {2, 7}, {2, 4}, {5, 7}, {1, 6},
                                       {3, 8}, {3, 6}, {1, 2}, {3, 4}, {5, 6}, {7, 8}};
    sorted_pair pair = {
        {a.at[0], a.at[1], a.at[2], a.at[3], a.at[4], b.at[0], b.at[1], b.at[2], b.at[3], b.at[4]}};
    compare_all(pair.at, merge, TSR_COUNT_OF(merge), is_deep);
    return pair;
}

TSR_INLINE sorted_row every_other(sorted_pair pair, size_t first)
{
    const lanes *v = pair.at + first;
    return (sorted_row){{v[0], v[2], v[4], v[6], v[8]}};
}

/* Ranks 7 to 12 of four rows, by the same merge one level up. With a fifth row, no other of the
 * twenty can be the median. */
TSR_INLINE void middle_of_20(sorted_pair a, sorted_pair b, lanes middle[6], bool is_deep)
{
    const sorted_pair even = merge_rows(every_other(a, 0), every_other(b, 0), is_deep);
    const sorted_pair odd = merge_rows(every_other(a, 1), every_other(b, 1), is_deep);
    TSR_UNROLL
    for (size_t i = 0; i < 3; i++) {
        middle[2 * i] = lesser(odd.at[3 + i], even.at[4 + i], is_deep);
        middle[2 * i + 1] = greater(odd.at[3 + i], even.at[4 + i], is_deep);
    }
}

/* Of all ways to take 13 from the low ends of the two lists, the one whose greatest is least. */
TSR_INLINE lanes median_of_25(const lanes middle[6], sorted_row own, bool is_deep)
{
    lanes median = middle[5];
    TSR_UNROLL
    for (size_t i = 0; i < 5; i++)
        median = lesser(median, greater(middle[4 - i], own.at[i], is_deep), is_deep);
    return median;
}

TSR_INLINE void column_of_5(tsr_median_block block, bool is_deep)
{
    sorted_row top = next_row(&block, 5, is_deep);
    const sorted_row second = next_row(&block, 5, is_deep);
    sorted_row third = next_row(&block, 5, is_deep);
    sorted_pair upper = merge_rows(second, third, is_deep);
    sorted_row fourth = next_row(&block, 5, is_deep);
    for (;;) {
        const sorted_row fifth = next_row(&block, 5, is_deep);
        const sorted_pair lower = merge_rows(fourth, fifth, is_deep);
        lanes middle[6];
        middle_of_20(upper, lower, middle, is_deep);
        if (!put(&block, median_of_25(middle, top, is_deep), is_deep))
            return;
        fourth = next_row(&block, 5, is_deep);
        if (!put(&block, median_of_25(middle, fourth, is_deep), is_deep))
            return;
        top = third;
        third = fifth;
        upper = lower;
    }
}

/* The columns of a block, `step` bytes at a time. The last step may overlap the one before. */
TSR_INLINE void median_columns(const tsr_median_block *given, size_t bytes, size_t step,
                               size_t side, bool is_deep)
{
    const tsr_median_block block = *given;
    for (size_t next = 0; next < bytes; next += step) {
        const size_t x = next < bytes - step ? next : bytes - step;
        tsr_median_block column = block;
        column.source += x;
        column.result += x;
        if (side == 3)
            column_of_3(column, is_deep);
        else
            column_of_5(column, is_deep);
    }
}

#endif
