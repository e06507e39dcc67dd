/* Sobel of the size GRADIENT for four columns, fed with one row after another. The sums are whole
 * numbers of at most 163,200, so their order does not matter. */

/* The weights 1 2 1, 1 4 6 4 1 or 1 6 15 20 15 6 1 on v[0 .. GRADIENT). */
INLINE int4 smooth(const int4 *v)
{
#if GRADIENT == 3
    return v[0] + v[2] + 2 * v[1];
#elif GRADIENT == 5
    return v[0] + v[4] + 4 * (v[1] + v[3]) + 6 * v[2];
#else
    return v[0] + v[6] + 6 * (v[1] + v[5]) + 15 * (v[2] + v[4]) + 20 * v[3];
#endif
}

/* The weights -1 0 1, -1 -2 0 2 1 or -1 -4 -5 0 5 4 1. */
INLINE int4 derive(const int4 *v)
{
#if GRADIENT == 3
    return v[2] - v[0];
#elif GRADIENT == 5
    return v[4] - v[0] + 2 * (v[3] - v[1]);
#else
    return v[6] - v[0] + 4 * (v[5] - v[1]) + 5 * (v[4] - v[2]);
#endif
}

/* The latest rows after the horizontal pass. derived[] smooths into dx, smoothed[] derives into
 * dy. */
typedef struct sobel_rows {
    int4 smoothed[GRADIENT], derived[GRADIENT];
} sobel_rows;

INLINE void push_sobel_row(sobel_rows *rows, plane source, int x, int y, int2 border)
{
    const int4 left = convert_int4(load_bordered_4(source, x - 4, y, border));
    const int4 middle = convert_int4(load_bordered_4(source, x, y, border));
    const int4 right = convert_int4(load_bordered_4(source, x + 4, y, border));
    const int4 shifted[7] = {(int4)(left.s123, middle.s0),  (int4)(left.s23, middle.s01),
                             (int4)(left.s3, middle.s012),  middle,
                             (int4)(middle.s123, right.s0), (int4)(middle.s23, right.s01),
                             (int4)(middle.s3, right.s012)};
    UNROLL
    for (int i = 1; i < GRADIENT; i++) {
        rows->smoothed[i - 1] = rows->smoothed[i];
        rows->derived[i - 1] = rows->derived[i];
    }
    rows->smoothed[GRADIENT - 1] = smooth(shifted + 3 - GRADIENT / 2);
    rows->derived[GRADIENT - 1] = derive(shifted + 3 - GRADIENT / 2);
}

/* An item makes 4 columns of `tile_rows` rows. */
kernel void sobel(PLANE_ARGUMENT(source), PLANE_ARGUMENT(dx), PLANE_ARGUMENT(dy), int2 border,
                  int tile_rows)
{
    const plane source = PLANE(source);
    const int x = 4 * (int)get_global_id(0);
    const int top = tile_rows * (int)get_global_id(1);
    if (x >= source.width || top >= source.height)
        return;
    sobel_rows rows = {0};
    for (int y = top - (GRADIENT - 1); y < min(top + tile_rows, source.height); y++) {
        push_sobel_row(&rows, source, x, y + GRADIENT / 2, border);
        if (y < top)
            continue;
#if GRADIENT == 7
        ROW(int4, PLANE(dx), y)[x / 4] = smooth(rows.derived);
        ROW(int4, PLANE(dy), y)[x / 4] = derive(rows.smoothed);
#else
        ROW(short4, PLANE(dx), y)[x / 4] = convert_short4(smooth(rows.derived));
        ROW(short4, PLANE(dy), y)[x / 4] = convert_short4(derive(rows.smoothed));
#endif
    }
}
