/* The score of core/backend/kernels/fast.h. */

/* Columns 4 * item - 4 to 4 * item + 7; those beyond the image hold anything. */
INLINE uchar16 load_row(plane source, int item, int y)
{
    global const uchar4 *words = ROW(uchar4, source, y);
    return (uchar16)(words[max(item - 1, 0)], words[item],
                     words[item + (4 * item + 4 < source.width)], (uchar4)0);
}

/* The most by which all nine of some arc are brighter than the centre. */
INLINE uchar4 brightest_arc(const uchar4 *circle, uchar4 centre)
{
    uchar4 pairs[8], best = 0;
    UNROLL
    for (int i = 0; i < 8; i++)
        pairs[i] = min(circle[2 * i], circle[2 * i + 1]);
    UNROLL
    for (int i = 0; i < 8; i++) {
        const uchar4 eight =
            min(min(pairs[i], pairs[(i + 1) % 8]), min(pairs[(i + 2) % 8], pairs[(i + 3) % 8]));
        best = max(best, min(eight, max(circle[(2 * i + 15) % 16], circle[(2 * i + 8) % 16])));
    }
    return sub_sat(best, centre);
}

INLINE int4 scores_at(plane source, int item, int y, int threshold)
{
    const uchar16 a = load_row(source, item, y - 3), d = load_row(source, item, y);
    const uchar16 g = load_row(source, item, y + 3);
    const uchar4 centre = d.s4567;
    /* Every arc holds the top or the bottom pixel, and the left or the right. */
    const uchar4 most = max(sub_sat(min(max(a.s4567, g.s4567), max(d.s1234, d.s789a)), centre),
                            sub_sat(centre, max(min(a.s4567, g.s4567), min(d.s1234, d.s789a))));
    if (!any(most > (uchar)threshold))
        return 0;
    const uchar16 b = load_row(source, item, y - 2), c = load_row(source, item, y - 1);
    const uchar16 e = load_row(source, item, y + 1), f = load_row(source, item, y + 2);
    uchar4 circle[16] = {a.s4567, a.s5678, b.s6789, c.s789a, d.s789a, e.s789a, f.s6789, g.s5678,
                         g.s4567, g.s3456, f.s2345, e.s1234, d.s1234, c.s1234, b.s2345, a.s3456};
    const uchar4 brighter = brightest_arc(circle, centre);
    UNROLL
    for (int i = 0; i < 16; i++)
        circle[i] = ~circle[i];
    const int4 contrast = convert_int4(max(brighter, brightest_arc(circle, ~centre)));
    return (contrast - 1) & (contrast > threshold);
}

/* An item scores 4 pixels. Those whose circle leaves the image get 0. */
kernel void score(PLANE_ARGUMENT(source), PLANE_ARGUMENT(scores), int threshold)
{
    const plane source = PLANE(source);
    const int item = (int)get_global_id(0), y = (int)get_global_id(1);
    if (4 * item >= source.width || y >= source.height)
        return;
    const int4 x = 4 * item + (int4)(0, 1, 2, 3);
    int4 scores = 0;
    if (y >= 3 && y < source.height - 3)
        scores = scores_at(source, item, y, threshold) & (x >= 3) & (x < source.width - 3);
    ROW(uchar4, PLANE(scores), y)[item] = convert_uchar4(scores);
}

INLINE uchar greatest_of_3(global const uchar *middle)
{
    return max(max(middle[-1], middle[1]), middle[0]);
}

/* An item lists the peaks of one tile, as find_peaks in corners.cl does. */
kernel void find_peaks(PLANE_ARGUMENT(scores), PLANE_ARGUMENT(mask), int tile_rows, int2 tiles,
                       global ulong *keys, global uchar *key_counts)
{
    const plane scores = PLANE(scores), mask = PLANE(mask);
    const int item = (int)get_global_id(0), top = tile_rows * (int)get_global_id(1);
    if (item >= tiles.x || top >= scores.height)
        return;
    const int tile = (int)get_global_id(1) * tiles.x + item;
    int found = 0;
    for (int y = top; y < min(top + tile_rows, scores.height); y++) {
        int x = 4 * item;
        for (uint left = ROW(uint, scores, y)[item]; left; left >>= 8, x++) {
            global const uchar *own = row_of(scores, y) + x;
            const uchar score = (uchar)left;
            if (score && score > max(own[-1], own[1]) &&
                score > greatest_of_3(own - scores.stride) &&
                score > greatest_of_3(own + scores.stride) && (!mask.width || row_of(mask, y)[x]))
                keys[(size_t)found++ * tiles.x * tiles.y + tile] =
                    upsample(as_uint((float)score), ~((uint)y << 16 | (uint)x));
        }
    }
    key_counts[tile] = (uchar)found;
}
