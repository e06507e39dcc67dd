#include "cl/ops/color/convert_pixels.cl"
#include "cl/ops/shared/window.cl"

/* The middle of a window of one colour, in which the outermost pixels copy their neighbours. */
INLINE uchar8 finish(short16 color, int item, int width)
{
    const short8 x = convert_short8_sat(eight_columns_of(item) - (width - 1));
    if (width < 3)
        return convert_uchar8(MIDDLE(color));
    if (item == 0)
        color.s4 = color.s5;
    return convert_uchar8(select(MIDDLE(color), color.s3456789a, x == (short)0));
}

INLINE short16 load_row(plane source, int item, int y)
{
    return convert_short16(load_window(source, item, y, (int2)(BORDER_REFLECT, 0), 1));
}

INLINE void store(plane destination, int channels, int item, int y, pixels out)
{
    if (channels == 1)
        ROW(uchar4, destination, y)[item] = gray_of(out);
    else
        store_colors(destination, channels, item, y, out);
}

/* An item makes 8 pixels. The order's low bit is the column of red, and its high bit the row. */
kernel void demosaic(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int order, int channels,
                     int has_blue_first)
{
    const plane source = PLANE(source), destination = PLANE(destination);
    const int item = (int)get_global_id(0), row = (int)get_global_id(1), width = source.width;
    if (8 * item >= width || row >= source.height)
        return;
    const int y = source.height >= 3 ? clamp(row, 1, source.height - 2) : row;
    const int has_red = y % 2 == order / 2;
    const short16 middle = load_row(source, item, y);
    const short16 down = load_row(source, item, y - 1) + load_row(source, item, y + 1);
    const short16 across = FROM_LEFT(middle) + FROM_RIGHT(middle);
    const short16 diagonal = FROM_LEFT(down) + FROM_RIGHT(down);
    const short16 one = (short)1, two = (short)2;
    const short16 is_green = as_short16((int8)0x10000) != (short)(has_red == order % 2);
    const uchar8 own = finish(select(middle, (across + one) >> 1, is_green), item, width);
    const uchar8 green = finish(select((across + down + two) >> 2, middle, is_green), item, width);
    const uchar8 other =
        finish(select((diagonal + two) >> 2, (down + one) >> 1, is_green), item, width);
    const uchar8 first = has_red != has_blue_first ? own : other;
    const uchar8 third = has_red != has_blue_first ? other : own;
    store(destination, channels, 2 * item, row,
          (pixels)(first.lo, green.lo, third.lo, (uchar4)255));
    store(destination, channels, 2 * item + 1, row,
          (pixels)(first.hi, green.hi, third.hi, (uchar4)255));
}
