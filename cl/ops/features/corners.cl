#include "cl/ops/filter/sobel_rows.cl"

#include "cl/ops/features/harris_rows.cl"

INLINE bool is_in(int4 window, int x, int y)
{
    return x >= window.s0 && y >= window.s1 && x < window.s2 && y < window.s3;
}

INLINE bool is_allowed(plane mask, int x, int y)
{
    return mask.width == 0 || row_of(mask, y)[x] != 0;
}

/* Above the four neighbours that come earlier in raster order, and not below the later four. */
INLINE bool is_peak(const float *above, const float *row, const float *below)
{
    return row[0] > fmax(fmax(above[-1], above[0]), fmax(above[1], row[-1])) &&
           row[0] >= fmax(fmax(row[1], below[-1]), fmax(below[0], below[1]));
}

/* An item finds the peaks in 4 columns of `tile_rows` rows, an even count. No two peaks touch, so
 * there are at most `tile_rows`, and each tile has that many keys of its own: its n-th is
 * keys[n * tile_count + tile]. The best scores are gathered in `bests`, spread over many words so
 * that items seldom queue for one. A tile's own best already rules out its weakest peaks.
 * `limits` holds the quality and the threshold. */
kernel void find_peaks(PLANE_ARGUMENT(source), PLANE_ARGUMENT(mask), int2 border, float k,
                       float scale, int shi_tomasi, int4 window, float2 limits, int tile_rows,
                       int2 tiles, global ulong *keys, global uchar *key_counts, global uint *bests,
                       int best_count)
{
    const scoring in = {PLANE(source), PLANE(source), border, k, scale, shi_tomasi};
    const plane mask = PLANE(mask);
    const int x = 4 * (int)get_global_id(0);
    const int top = tile_rows * (int)get_global_id(1);
    if (x >= in.first.width || top >= in.first.height)
        return;
    const int tile = (int)get_global_id(1) * tiles.x + (int)get_global_id(0);
    const int4 peak_window = window + (int4)(1, 1, -1, -1);
    block_sums sums = {{0}};
    float above[SCORES] = {0}, row[SCORES] = {0}, below[SCORES] = {0};
    float best = 0;
    int found = 0;
    for (int next = first_row(top - 1); next <= min(top + tile_rows, in.first.height); next++) {
        UNROLL
        for (int i = 0; i < SCORES; i++) {
            above[i] = row[i];
            row[i] = below[i];
        }
        const int y = next - 1;
        if (!score_row(&sums, &in, x, next, top - 1, below) || y < top)
            continue;
        const float least = fmax(limits.x * best, limits.y);
        UNROLL
        for (int i = 0; i < 4; i++) {
            const float score = row[i + 1];
            if (score <= least || !is_in(window, x + i, y) || !is_allowed(mask, x + i, y))
                continue;
            best = fmax(best, score);
            if (is_peak(above + i + 1, row + i + 1, below + i + 1) && is_in(peak_window, x + i, y))
                keys[(size_t)found++ * tiles.x * tiles.y + tile] =
                    upsample(as_uint(score), ~((uint)y << 16 | (uint)(x + i)));
        }
    }
    key_counts[tile] = (uchar)found;
    /* The bits of positive floats are in the order of their values. */
    if (best > 0)
        atomic_max(bests + tile % best_count, as_uint(best));
}
