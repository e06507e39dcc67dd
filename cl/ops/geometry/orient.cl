/* An item makes 4 pixels of 4 rows. `rules` holds a pixel's bytes, whether to mirror, whether to
 * turn upside down, and for YUYV and UYVY the first luma's byte, or else -1, and their count in a
 * row. */
#include "cl/ops/shared/pixels.cl"

INLINE void store_row(plane destination, int8 rules, int item, int y, uint4 pixels)
{
    if (y < destination.height)
        store_pixels(destination, rules.s0, item, rules.s2 ? destination.height - 1 - y : y,
                     pixels);
}

/* Two pixels share a group, so after the groups each luma finds its own place. */
INLINE uint4 mirror_luma(plane source, int8 rules, int item, int y, uint4 groups)
{
    for (int i = 0; i < 2; i++) {
        const int4 from = rules.s4 - 1 - i - 2 * columns_of(item);
        const uint4 luma = gather_pixels(source, 1, 2 * max(from, (int4)0) + rules.s3, (int4)y);
        const int shift = 16 * i + 8 * rules.s3;
        groups = bitselect(groups, luma << shift, as_uint4(from >= 0) & 255u << shift);
    }
    return groups;
}

kernel void flip(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int8 rules)
{
    const plane source = PLANE(source);
    const int item = (int)get_global_id(0), top = 4 * (int)get_global_id(1);
    if (4 * item >= source.width)
        return;
    for (int y = top; y < min(top + 4, source.height); y++) {
        uint4 pixels;
        if (!rules.s1)
            pixels = load_pixels(source, rules.s0, item, y);
        else if (source.width % 4 == 0)
            pixels = load_pixels(source, rules.s0, source.width / 4 - 1 - item, y).s3210;
        else
            pixels = gather_pixels(source, rules.s0,
                                   max(source.width - 1 - columns_of(item), (int4)0), (int4)y);
        if (rules.s1 && rules.s3 >= 0)
            pixels = mirror_luma(source, rules, item, y, pixels);
        store_row(PLANE(destination), rules, item, y, pixels);
    }
}

kernel void transpose(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int8 rules)
{
    const plane source = PLANE(source), destination = PLANE(destination);
    const int item = (int)get_global_id(0), across = (int)get_global_id(1);
    if (4 * item >= source.height || 4 * across >= source.width)
        return;
    int4 rows = min(columns_of(item), (int4)(source.height - 1));
    rows = rules.s1 ? source.height - 1 - rows : rows;
    const uint16 block = (uint16)(load_pixels(source, rules.s0, across, rows.s0),
                                  load_pixels(source, rules.s0, across, rows.s1),
                                  load_pixels(source, rules.s0, across, rows.s2),
                                  load_pixels(source, rules.s0, across, rows.s3));
    store_row(destination, rules, item, 4 * across, block.s048c);
    store_row(destination, rules, item, 4 * across + 1, block.s159d);
    store_row(destination, rules, item, 4 * across + 2, block.s26ae);
    store_row(destination, rules, item, 4 * across + 3, block.s37bf);
}
