#include "cl/ops/filter/sobel_rows.cl"

#include "cl/ops/features/harris_rows.cl"

/* An item scores 4 columns of `tile_rows` rows. */
kernel void harris(PLANE_ARGUMENT(first), PLANE_ARGUMENT(second), PLANE_ARGUMENT(scores),
                   int2 border, float k, float scale, float threshold, int tile_rows)
{
    const scoring in = {PLANE(first), PLANE(second), border, k, scale, false};
    const int x = 4 * (int)get_global_id(0);
    const int top = tile_rows * (int)get_global_id(1);
    if (x >= in.first.width || top >= in.first.height)
        return;
    block_sums sums = {{0}};
    for (int y = first_row(top); y < min(top + tile_rows, in.first.height); y++) {
        float row[SCORES];
        if (!score_row(&sums, &in, x, y, top, row))
            continue;
        float4 four = (float4)(row[0], row[1], row[2], row[3]);
        if (threshold != -FLT_MAX)
            four = select((float4)0, four, four > threshold);
        ROW(float4, PLANE(scores), y)[x / 4] = four;
    }
}
