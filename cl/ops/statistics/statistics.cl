#include "cl/ops/color/convert_pixels.cl"

#define COUNT_4(counts)                 \
    if (counted.s0)                     \
        atomic_inc(counts + levels.s0); \
    if (counted.s1)                     \
        atomic_inc(counts + levels.s1); \
    if (counted.s2)                     \
        atomic_inc(counts + levels.s2); \
    if (counted.s3)                     \
    atomic_inc(counts + levels.s3)

/* A work-group counts `rows` rows: levels of 8 bits in a tally of its own, and deep ones in the
 * totals. `channel` is a tsr_statistics_channel. */
kernel void count(SOURCE_ARGUMENTS, PLANE_ARGUMENT(mask), int is_deep, int channel, int rows,
                  global uint *totals)
{
    local uint tally[256];
    const plane first = PLANE(first), second = PLANE(second), third = PLANE(third);
    const plane mask = PLANE(mask);
    const int own = (int)get_local_id(0), step = (int)get_local_size(0);
    const int top = rows * (int)get_global_id(1);
    const int wide_items = layout == FROM_GRAY && !is_deep && !mask.width ? first.width / 16 : 0;
    for (int level = own; level < 256; level += step)
        tally[level] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int y = top; y < min(top + rows, first.height); y++) {
        for (int item = own; item < wide_items; item += step) {
            const uint4 words = ROW(uint4, first, y)[item];
            const int4 counted = -1;
            UNROLL
            for (int shift = 0; shift < 32; shift += 8) {
                const uint4 levels = words >> shift & 255u;
                COUNT_4(tally);
            }
        }
        for (int item = 4 * wide_items + own; 4 * item < first.width; item += step) {
            int4 counted = 4 * item + (int4)(0, 1, 2, 3) < first.width;
            if (mask.width)
                counted &= convert_int4(ROW(uchar4, mask, y)[item]) != 0;
            if (is_deep) {
                const ushort4 levels = ROW(ushort4, first, y)[item];
                COUNT_4(totals);
                continue;
            }
            uchar4 levels;
            if (channel == 0) {
                levels = load_gray(first, second, third, layout, gains, item, y);
            } else {
                const pixels in = load_colors(first, second, third, layout, gains, item, y);
                levels = channel == 1 ? in.s0123 : channel == 2 ? in.s4567 : in.s89ab;
            }
            COUNT_4(tally);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int level = own; level < 256; level += step)
        if (tally[level])
            atomic_add(totals + level, tally[level]);
}
