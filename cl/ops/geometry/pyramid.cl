#include "cl/ops/shared/window.cl"

/* An item makes 4 pixels of `tile_rows` rows. It sums each source row once, and keeps the last four
 * sums. */
kernel void reduce(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int2 border, int tile_rows)
{
    const plane destination = PLANE(destination);
    const int item = (int)get_global_id(0), top = tile_rows * (int)get_global_id(1);
    if (4 * item >= destination.width || top >= destination.height)
        return;
    int16 above = 0;
    for (int y = 2 * top - 2; y <= 2 * min(top + tile_rows, destination.height); y++) {
        const int16 row = convert_int16(load_window(PLANE(source), item, y, border, 2));
        const int4 sum = row.s2468 + row.s68ac + 4 * (row.s3579 + row.s579b) + 6 * row.s468a;
        if (y % 2 == 0 && y > 2 * top)
            ROW(uchar4, destination, y / 2 - 1)
        [item] = convert_uchar4(
            (above.s0123 + sum + 4 * (above.s4567 + above.scdef) + 6 * above.s89ab + 128) >> 8);
        above = (int16)(above.s4567, above.hi, sum);
    }
}
