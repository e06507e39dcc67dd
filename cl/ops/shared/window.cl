/* Eight grey pixels of a row with four neighbours on each side, from three aligned loads. */

#define MIDDLE(window) (window).s456789ab

/* Columns 8 * item - 4 to 8 * item + 11 of any `count` rows from `top`, at most 10. Those more than
 * `radius` beyond the image hold anything. No branch parts the loads, so they all run together. The
 * pixels stay in words, which spares some GPUs much repacking. */
INLINE void load_windows(plane image, int item, int top, int count, int2 border, int radius,
                         uint4 *words)
{
    const int x = 8 * item;
    int y[10];
    UNROLL
    for (int n = 0; n < count; n++)
        y[n] = top + n;
    if (top < 0 || top + count > image.height) {
        UNROLL
        for (int n = 0; n < count; n++)
            y[n] = border_index(y[n], image.height, border.x);
    }
    UNROLL
    for (int n = 0; n < count; n++) {
        global const uint *row = ROW(uint, image, max(y[n], 0));
        words[n] = (uint4)(row[max(2 * item - 1, 0)], ((global const uint2 *)row)[item],
                           row[2 * item + (x + 8 < image.width ? 2 : 0)]);
    }
    if (x == 0 || x + 8 + radius > image.width) {
        NO_UNROLL
        for (int i = -radius; i < radius; i++) {
            const int column = i < 0 ? i : image.width + i, shift = (column & 3) * 8;
            const int inside = border_index(column, image.width, border.x);
            const uint4 its_bits =
                as_uint4((int4)(-1, 0, 1, 2) == (column - x) >> 2) & 255u << shift;
            UNROLL
            for (int n = 0; n < count; n++) {
                const uint value = inside < 0 ? border.y : row_of(image, max(y[n], 0))[inside];
                words[n] = bitselect(words[n], (uint4)(value << shift), its_bits);
            }
        }
    }
    if (top < 0 || top + count > image.height) {
        UNROLL
        for (int n = 0; n < count; n++)
            words[n] = y[n] < 0 ? (uint4)(border.y * 0x01010101u) : words[n];
    }
}

INLINE uchar16 load_window(plane image, int item, int y, int2 border, int radius)
{
    uint4 words;
    load_windows(image, item, y, 1, border, radius, &words);
    return as_uchar16(words);
}

/* Each lane gets its neighbour on that side; the last to have none keeps its own. */
#define FROM_LEFT(window) (window).s00123456789abcde
#define FROM_RIGHT(window) (window).s123456789abcdeff

INLINE int8 eight_columns_of(int item)
{
    return 8 * item + (int8)(0, 1, 2, 3, 4, 5, 6, 7);
}
