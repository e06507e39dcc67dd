/* Colour conversion. An item converts 4 pixels of `tile_rows` rows. */
#include "cl/ops/color/convert_pixels.cl"

INLINE uchar4 gray_of(pixels in)
{
    const int4 blue = convert_int4(in.s89ab);
    const int4 sum = 27 * (convert_int4(in.s0123) - blue) + 53 * (convert_int4(in.s4567) - blue);
    return convert_uchar4(blue + mul_q15(sum, 363));
}

INLINE void store_colors(plane destination, int channels, int item, int y, pixels out)
{
    if (channels == 4) {
        ROW(uchar16, destination, y)[item] = out.s048c159d26ae37bf;
        return;
    }
    global uchar4 *words = ROW(uchar4, destination, y) + 3 * item;
    words[0] = out.s0481;
    words[1] = out.s5926;
    words[2] = out.sa37b;
}

kernel void convert(SOURCE_ARGUMENTS, PLANE_ARGUMENT(destination), int channels, int tile_rows)
{
    const plane first = PLANE(first), second = PLANE(second), third = PLANE(third);
    const plane destination = PLANE(destination);
    const int item = (int)get_global_id(0);
    const int top = tile_rows * (int)get_global_id(1);
    if (4 * item >= destination.width)
        return;
    for (int y = top; y < min(top + tile_rows, destination.height); y++) {
        if (channels > 1) {
            store_colors(destination, channels, item, y,
                         load_colors(first, second, third, layout, gains, item, y));
        } else if (layout < FROM_SEMIPLANAR) {
            ROW(uchar4, destination, y)[item] = gray_of(load_rgb(first, layout, item, y));
        } else {
            const int4 luma = luma_of(load_yuv(first, second, third, layout, item, y), gains);
            ROW(uchar4, destination, y)[item] = convert_uchar4_sat(luma >> 5);
        }
    }
}
