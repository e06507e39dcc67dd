#include "cl/ops/shared/pixels.cl"

/* An item copies 4 samples, each `shift` bits into a group of `bytes`. */
kernel void copy_channel(PLANE_ARGUMENT(color), PLANE_ARGUMENT(gray), int bytes, int shift,
                         int inserts)
{
    const plane color = PLANE(color), gray = PLANE(gray);
    const int item = (int)get_global_id(0), y = (int)get_global_id(1);
    if (4 * item >= gray.width || y >= gray.height)
        return;
    const uint4 groups = load_pixels(color, bytes, item, y);
    /* After an odd width, YUYV has a luma to spare, which must stay. */
    const uint4 changed = as_uint4(columns_of(item) < gray.width) & 255u << shift;
    if (inserts)
        store_pixels(color, bytes, item, y,
                     bitselect(groups, load_pixels(gray, 1, item, y) << shift, changed));
    else
        store_pixels(gray, 1, item, y, groups >> shift & 255u);
}
