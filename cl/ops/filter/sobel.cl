#include "cl/ops/filter/sobel_rows.cl"

/* An item makes 4 columns of `tile_rows` rows. */
kernel void sobel(PLANE_ARGUMENT(source), PLANE_ARGUMENT(dx), PLANE_ARGUMENT(dy), int2 border,
                  int tile_rows)
{
    const plane source = PLANE(source);
    const int x = 4 * (int)get_global_id(0);
    const int top = tile_rows * (int)get_global_id(1);
    if (x >= source.width)
        return;
    for (int y = top; y < min(top + tile_rows, source.height); y++) {
        const gradient_row row = sobel_at(source, border, x, y);
        const int4 dx = (int4)(row.x[0], row.x[1], row.x[2], row.x[3]);
        const int4 dy = (int4)(row.y[0], row.y[1], row.y[2], row.y[3]);
#if GRADIENT == 7
        ROW(int4, PLANE(dx), y)[x / 4] = dx;
        ROW(int4, PLANE(dy), y)[x / 4] = dy;
#else
        ROW(short4, PLANE(dx), y)[x / 4] = convert_short4(dx);
        ROW(short4, PLANE(dy), y)[x / 4] = convert_short4(dy);
#endif
    }
}
