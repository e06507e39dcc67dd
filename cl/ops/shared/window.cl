/* Eight grey pixels of a row with four neighbours on each side, from three aligned loads. */

#define MIDDLE(window) (window).s456789ab

/* Columns 8 * item - 4 to 8 * item + 11 of any row. Those more than `radius` beyond the image hold
 * anything. They stay in words until the end, which spares some GPUs much repacking. */
INLINE uchar16 load_window(plane image, int item, int y, int2 border, int radius)
{
    y = border_index(y, image.height, border.x);
    const int x = 8 * item;
    global const uint *row = ROW(uint, image, max(y, 0));
    uint4 words = (uint4)(row[max(2 * item - 1, 0)], ((global const uint2 *)row)[item],
                          row[2 * item + (x + 8 < image.width ? 2 : 0)]);
    if (x == 0 || x + 8 + radius > image.width) {
        NO_UNROLL
        for (int i = -radius; i < radius; i++) {
            const int column = i < 0 ? i : image.width + i, shift = (column & 3) * 8;
            const int inside = border_index(column, image.width, border.x);
            const uint value = inside < 0 ? border.y : ((global const uchar *)row)[inside];
            const int4 is_its_word = (int4)(-1, 0, 1, 2) == (column - x) >> 2;
            words =
                bitselect(words, (uint4)(value << shift), as_uint4(is_its_word) & 255u << shift);
        }
    }
    return as_uchar16(y < 0 ? (uint4)(border.y * 0x01010101u) : words);
}

/* Each lane gets its neighbour on that side; the last to have none keeps its own. */
#define FROM_LEFT(window) (window).s00123456789abcde
#define FROM_RIGHT(window) (window).s123456789abcdeff

INLINE int8 eight_columns_of(int item)
{
    return 8 * item + (int8)(0, 1, 2, 3, 4, 5, 6, 7);
}
