/* The channels of core/backend/kernels/range.h. */
#include "cl/ops/color/convert_pixels.cl"

/* As tsr_channels. */
enum {
    GRAY,
    RGB,
    YUV,
    HSV
};

/* `bounds` has the low ends in its first half, and the extents in its second. */
INLINE int4 holds(int8 bounds, int4 first, int4 second, int4 third)
{
    return (as_uint4(first - bounds.s0) <= (uint)bounds.s4) &
           (as_uint4(second - bounds.s1) <= (uint)bounds.s5) &
           (as_uint4(third - bounds.s2) <= (uint)bounds.s6);
}

INLINE int4 holds_as_hsv(int8 bounds, int4 red, int4 green, int4 blue)
{
    const int4 value = max(red, max(green, blue)), spread = value - min(red, min(green, blue));
    const int4 divisor = max(spread, (int4)1);
    int4 sixths = select(10 * divisor + red - green, 8 * divisor + blue - red, value == green);
    sixths = select(sixths, 6 * divisor + green - blue, value == red);
    const int4 hue = (30 * sixths + divisor / 2) / divisor;
    return holds(bounds, bounds.s0 + (hue + 180 - bounds.s0) % 180,
                 (255 * spread + value / 2) / max(value, (int4)1), value);
}

INLINE int4 holds_colors(int8 bounds, int channels, pixels in)
{
    const int4 red = convert_int4(in.s0123), green = convert_int4(in.s4567);
    const int4 blue = convert_int4(in.s89ab);
    if (channels == RGB)
        return holds(bounds, red, green, blue);
    if (channels == HSV)
        return holds_as_hsv(bounds, red, green, blue);
    return holds(bounds, (77 * red + 150 * green + 29 * blue + 128) >> 8,
                 (128 * blue - 43 * red - 85 * green + 32895) >> 8,
                 (128 * red - 107 * green - 21 * blue + 32895) >> 8);
}

/* An item marks 4 pixels of `tile_rows` rows. */
kernel void mark_range(SOURCE_ARGUMENTS, PLANE_ARGUMENT(mask), PLANE_ARGUMENT(destination),
                       int is_deep, int channels, int8 bounds, int tile_rows)
{
    const plane first = PLANE(first), second = PLANE(second), third = PLANE(third);
    const plane mask = PLANE(mask);
    const int item = (int)get_global_id(0), top = tile_rows * (int)get_global_id(1);
    if (4 * item >= first.width)
        return;
    for (int y = top; y < min(top + tile_rows, first.height); y++) {
        int4 marks;
        if (channels == GRAY) {
            const int4 levels =
                is_deep ? convert_int4(ROW(ushort4, first, y)[item])
                        : convert_int4(load_gray(first, second, third, layout, gains, item, y));
            marks = as_uint4(levels - bounds.s0) <= (uint)bounds.s4;
        } else if (channels == YUV && layout >= FROM_SEMIPLANAR) {
            const int8 stored = convert_int8(load_yuv(first, second, third, layout, item, y));
            marks = holds(bounds, stored.lo, stored.s4466, stored.s5577);
        } else {
            marks = holds_colors(bounds, channels,
                                 load_colors(first, second, third, layout, gains, item, y));
        }
        if (mask.width)
            marks &= convert_int4(ROW(uchar4, mask, y)[item]) != 0;
        ROW(char4, PLANE(destination), y)[item] = convert_char4(marks);
    }
}
