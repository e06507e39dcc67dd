/* Dilation is the erosion of the negative. */
#include "cl/ops/shared/window.cl"

INLINE uchar16 negative_if(uchar16 window, int flip)
{
    return as_uchar16(as_uint4(window) ^ (uint)flip * 0x01010101u);
}

INLINE ushort16 load_row(plane image, int item, int y, int4 plan)
{
    const int2 border = (int2)(BORDER_CONSTANT, plan.s2);
    return convert_ushort16(negative_if(load_window(image, item, y, border, plan.s1), plan.s3));
}

INLINE void store_row(plane image, int item, int y, ushort16 least, int4 plan)
{
    ROW(uint2, image, y)[item] = as_uint2(convert_uchar8(MIDDLE(least))) ^ plan.s3 * 0x01010101u;
}

INLINE ushort16 widen(ushort16 least)
{
    return min(least, min(FROM_LEFT(least), FROM_RIGHT(least)));
}

/* An item makes 8 pixels. `plan` holds the first distance of rows that are not yet in `so_far`, the
 * steps to spread, the value outside, and 255 to dilate. Byte n of `heights` is the distance of the
 * last rows to join after n steps. */
kernel void spread(PLANE_ARGUMENT(source), PLANE_ARGUMENT(so_far), PLANE_ARGUMENT(destination),
                   int4 plan, ulong heights)
{
    const plane source = PLANE(source);
    const int item = (int)get_global_id(0), y = (int)get_global_id(1);
    if (8 * item >= source.width || y >= source.height)
        return;
    ushort16 least = load_row(plan.s0 > 0 ? PLANE(so_far) : source, item, y, plan);
    int distance = max(plan.s0, 1);
    for (int step = 0;; step++, heights >>= 8) {
        for (; distance <= (uchar)heights; distance++)
            least = min(least, min(load_row(source, item, y - distance, plan),
                                   load_row(source, item, y + distance, plan)));
        if (step == plan.s1)
            break;
        least = widen(least);
    }
    store_row(PLANE(destination), item, y, least, plan);
}

/* The commonest shape. An item makes 8 pixels of 4 rows. */
kernel void square_of_3(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int outside, int flip)
{
    const plane source = PLANE(source);
    const int item = (int)get_global_id(0), top = 4 * (int)get_global_id(1);
    const int4 plan = (int4)(0, 1, outside, flip);
    if (8 * item >= source.width || top >= source.height)
        return;
    uint4 words[6];
    ushort16 rows[6];
    load_windows(source, item, top - 1, 6, (int2)(BORDER_CONSTANT, outside), 1, words);
    UNROLL
    for (int i = 0; i < 6; i++)
        rows[i] = convert_ushort16(negative_if(as_uchar16(words[i]), flip));
    UNROLL
    for (int i = 0; i < 4; i++)
        if (top + i < source.height)
            store_row(PLANE(destination), item, top + i,
                      widen(min(min(rows[i], rows[i + 1]), rows[i + 2])), plan);
}
