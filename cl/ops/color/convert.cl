/* Colour conversion. An item converts 4 pixels of `tile_rows` rows. */
#include "cl/ops/color/convert_pixels.cl"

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
        } else {
            ROW(uchar4, destination, y)
            [item] = load_gray(first, second, third, layout, gains, item, y);
        }
    }
}
