/* The networks of core/scalar/filter/median_networks.h, for squares of SIDE. An item makes ROWS
 * rows, in pairs, of 8 pixels with GRAY8 and otherwise of one sample. */
#include "cl/ops/shared/window.cl"

#define ROWS (SIDE == 3 ? 4 : 2)

#if GRAY8
typedef ushort8 lanes;

INLINE void load_rows(plane source, int2 border, int bytes, int item, int top, lanes *v)
{
    uint4 words[SIDE - 1 + ROWS];
    load_windows(source, item, top, SIDE - 1 + ROWS, border, SIDE / 2, words);
    UNROLL
    for (int i = 0; i < SIDE - 1 + ROWS; i++, v += 5) {
        const ushort16 window = convert_ushort16(as_uchar16(words[i]));
        v[0] = window.s3456789a;
        v[1] = window.s456789ab;
        v[2] = window.s56789abc;
        v[3] = window.s23456789;
        v[4] = window.s6789abcd;
    }
}
#else
typedef int lanes;

INLINE void load_row(plane source, int2 border, int bytes, int item, int y, lanes *v)
{
    const int x = bytes == 2 ? item : bytes == 3 ? item / 3 : item / 4;
    y = border_index(y, source.height, border.x);
    UNROLL
    for (int i = 0; i < SIDE; i++) {
        const int column = border_index(x + i - SIDE / 2, source.width, border.x);
        v[i] = (y | column) < 0 ? border.y
               : bytes == 2     ? ROW(ushort, source, y)[column]
                                : row_of(source, y)[item + (column - x) * bytes];
    }
}

INLINE void load_rows(plane source, int2 border, int bytes, int item, int top, lanes *v)
{
    UNROLL
    for (int i = 0; i < SIDE - 1 + ROWS; i++)
        load_row(source, border, bytes, item, top + i, v + 5 * i);
}
#endif

INLINE void order(lanes *v, int i, int j)
{
    const lanes low = min(v[i], v[j]);
    v[j] = max(v[i], v[j]);
    v[i] = low;
}

/* A network is a number whose hexadecimal digits are the pairs to order, from the left. */
INLINE void run(lanes *v, ulong network, int pairs)
{
    UNROLL
    for (int i = pairs - 1; i >= 0; i--)
        order(v, network >> (8 * i + 4) & 15, network >> 8 * i & 15);
}

#if SIDE == 3
INLINE void sort_row(lanes *v)
{
    run(v, 0x011201, 3);
}

INLINE lanes median_of_3(lanes a, lanes b, lanes c)
{
    return max(min(a, b), min(max(a, b), c));
}

/* Of the rows that both squares share, which start at v[5], and `own`. */
INLINE lanes median_with(const lanes *v, const lanes *own)
{
    return median_of_3(max(max(v[5], v[10]), own[0]), median_of_3(v[6], v[11], own[1]),
                       min(min(v[7], v[12]), own[2]));
}
#else
INLINE void sort_row(lanes *v)
{
    run(v, 0x0134242303, 5);
    run(v, 0x02141312, 4);
}

INLINE void merge_rows(lanes *v)
{
    run(v, 0x05494527245716, 7);
    run(v, 0x383612345678, 6);
}

/* Leaves ranks 7 to 12 of the four shared rows at their start. */
INLINE void find_middle(lanes *v)
{
    merge_rows(v);
    merge_rows(v + 10);
    lanes even[10], odd[10];
    UNROLL
    for (int i = 0; i < 10; i++) {
        even[i] = v[2 * i];
        odd[i] = v[2 * i + 1];
    }
    merge_rows(even);
    merge_rows(odd);
    UNROLL
    for (int i = 0; i < 3; i++) {
        v[2 * i] = min(odd[3 + i], even[4 + i]);
        v[2 * i + 1] = max(odd[3 + i], even[4 + i]);
    }
}

INLINE lanes median_with(const lanes *v, const lanes *own)
{
    lanes median = v[10];
    UNROLL
    for (int i = 0; i < 5; i++)
        median = min(median, max(v[9 - i], own[i]));
    return median;
}
#endif

kernel void median(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int2 border, int bytes)
{
    const plane source = PLANE(source), destination = PLANE(destination);
    const int item = (int)get_global_id(0), y = ROWS * (int)get_global_id(1);
    if ((GRAY8 ? 8 * item : item) >= source.width * (bytes > 2 ? bytes : 1) || y >= source.height)
        return;
    lanes v[5 * (SIDE - 1 + ROWS)];
    load_rows(source, border, bytes, item, y - SIDE / 2, v);
    UNROLL
    for (int i = 0; i < SIDE - 1 + ROWS; i++)
        sort_row(v + 5 * i);
#if SIDE == 5
    find_middle(v + 5);
#endif
    UNROLL
    for (int i = 0; i < ROWS; i++) {
        const lanes *pair = v + i / 2 * 10;
        const lanes median = median_with(pair, pair + i % 2 * 5 * SIDE);
        if (y + i >= source.height)
            return;
#if GRAY8
        ROW(uchar8, destination, y + i)[item] = convert_uchar8(median);
#else
        if (bytes == 2)
            ROW(ushort, destination, y + i)[item] = (ushort)median;
        else
            row_of(destination, y + i)[item] = (uchar)median;
#endif
    }
}
