/* Min/max in three steps: each row is summed up, then all rows, and then the rows that hold an
 * extreme write their locations. Pixels are compared as the keys of core/backend/kernels/minmax.h.
 * A count is at most 65,535^2, which fits 32 bits. */

/* As tsr_sample_type. */
enum {
    SAMPLE_U8,
    SAMPLE_U16,
    SAMPLE_S16
};

/* A summary is the least key and the complement of the greatest, so that both are minima, and then
 * how often each occurs. INT_MAX is no key, and its count means nothing. */
#define NO_PIXELS ((int4)(INT_MAX, INT_MAX, 0, 0))

INLINE uint2 counts_of(int4 summary, int2 keys)
{
    return as_uint2(summary.hi & (summary.lo == keys));
}

INLINE int4 merge(int4 a, int4 b)
{
    const int2 keys = min(a.lo, b.lo);
    return (int4)(keys, as_int2(counts_of(a, keys) + counts_of(b, keys)));
}

/* Eight pixels from x on, as keys and as their complements; INT_MAX where they do not count. */
INLINE int16 load_keys(plane source, plane mask, int type, int x, int y)
{
    int8 ignored = (int8)(0, 1, 2, 3, 4, 5, 6, 7) >= source.width - x;
    int8 keys;
    if (type == SAMPLE_U8) {
        keys = convert_int8(ROW(uchar8, source, y)[x / 8]);
    } else if (type == SAMPLE_U16) {
        keys = convert_int8(ROW(ushort8, source, y)[x / 8]);
    } else if (type == SAMPLE_S16) {
        keys = convert_int8(ROW(short8, source, y)[x / 8]);
    } else {
        const int8 bits = (int8)(ROW(int4, source, y)[x / 4], ROW(int4, source, y)[x / 4 + 1]);
        const int8 magnitude = bits & INT_MAX;
        ignored |= magnitude > 0x7F800000;
        keys = select(magnitude, -magnitude, bits);
    }
    if (mask.width > 0)
        ignored |= convert_int8(ROW(uchar8, mask, y)[x / 8]) == 0;
    return (int16)(select(keys, (int8)INT_MAX, ignored), select(~keys, (int8)INT_MAX, ignored));
}

/* The least of eight, and how often it occurs. */
INLINE int2 least_of(int8 keys)
{
    const int4 four = min(keys.lo, keys.hi);
    const int least = min(min(four.s0, four.s1), min(four.s2, four.s3));
    const int4 hits = (keys.lo == least) + (keys.hi == least);
    return (int2)(least, -(hits.s0 + hits.s1 + hits.s2 + hits.s3));
}

INLINE int4 summarize(plane source, plane mask, int type, int y, int first, int end, int step)
{
    int4 summary = NO_PIXELS;
    for (int x = first; x < end; x += step) {
        const int16 keys = load_keys(source, mask, type, x, y);
        summary = merge(summary, ((int4)(least_of(keys.lo), least_of(keys.hi))).s0213);
    }
    return summary;
}

/* Leaves in shared[i] the summary of the work-group's items 0 to i, and gives that of the items
 * before this one. */
INLINE int4 scan_group(local int4 *shared, int4 own)
{
    const int item = (int)get_local_id(0);
    shared[item] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int distance = 1; distance < (int)get_local_size(0); distance *= 2) {
        if (item >= distance)
            own = merge(shared[item - distance], own);
        barrier(CLK_LOCAL_MEM_FENCE);
        shared[item] = own;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return item > 0 ? shared[item - 1] : NO_PIXELS;
}

/* One work-group to a row. */
kernel void summarize_rows(PLANE_ARGUMENT(source), PLANE_ARGUMENT(mask), int type,
                           global int4 *rows, local int4 *shared)
{
    const plane source = PLANE(source);
    const int y = (int)get_global_id(1);
    const int items = (int)get_local_size(0);
    scan_group(shared, summarize(source, PLANE(mask), type, y, 8 * (int)get_local_id(0),
                                 source.width, 8 * items));
    if (get_local_id(0) == 0)
        rows[y] = shared[items - 1];
}

/* One work-group in all. Each row's summary becomes the span of the two lists that it fills: the
 * two starts, then the two counts. */
kernel void summarize_image(global int4 *rows, int height, global int4 *result, local int4 *shared)
{
    const int items = (int)get_local_size(0);
    const int share = (height + items - 1) / items;
    const int first = share * (int)get_local_id(0);
    const int end = min(first + share, height);
    int4 own = NO_PIXELS;
    for (int y = first; y < end; y++)
        own = merge(own, rows[y]);
    const int4 before = scan_group(shared, own);
    const int4 whole = shared[items - 1];
    uint2 starts = counts_of(before, whole.lo);
    for (int y = first; y < end; y++) {
        const uint2 counts = counts_of(rows[y], whole.lo);
        rows[y] = as_int4((uint4)(starts, counts));
        starts += counts;
    }
    if (get_local_id(0) == 0)
        *result = whole;
}

/* One work-group to a row, and a run of it to each item. The locations follow the summary in
 * `result`, those of the minimum and of the maximum in turns, each as y << 16 | x. */
kernel void locate(PLANE_ARGUMENT(source), PLANE_ARGUMENT(mask), int type, global const uint4 *rows,
                   uint2 capacities, global uint *result, local int4 *shared)
{
    const plane source = PLANE(source);
    const int y = (int)get_global_id(1);
    const uint4 span = rows[y];
    if (!any((span.lo < capacities) & (span.hi > 0)))
        return;
    const int items = (int)get_local_size(0);
    const int share = (source.width + 8 * items - 1) / (8 * items) * 8;
    const int first = share * (int)get_local_id(0);
    const int end = min(first + share, source.width);
    const int2 wanted = (int2)(result[0], result[1]);
    const int4 own = summarize(source, PLANE(mask), type, y, first, end, 8);
    uint2 next = span.lo + counts_of(scan_group(shared, own), wanted);
    for (int x = first; x < end && any((own.lo == wanted) & (next < capacities)); x += 8) {
        int16 keys = load_keys(source, PLANE(mask), type, x, y);
        const int8 hits = (keys.lo == wanted.x) | (keys.hi == wanted.y);
        for (int i = 0; any(hits) && i < 8 && x + i < end; i++, keys = keys.s123456789abcdef0) {
            const uint place = (uint)y << 16 | (uint)(x + i);
            if (keys.s0 == wanted.x && next.x < capacities.x)
                result[4 + 2 * (size_t)next.x++] = place;
            if (keys.s8 == wanted.y && next.y < capacities.y)
                result[5 + 2 * (size_t)next.y++] = place;
        }
    }
}
