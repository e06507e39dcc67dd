/* Sobel gradients of the size GRADIENT for a few columns of one row: COLUMNS of them, starting LEAD
 * left of the item's x, which is a multiple of 4. The sums are whole numbers of at most 163,200, so
 * their order does not matter.
 *
 * Items at the edge load as all others do and mend their registers afterwards. A slower way for
 * them would hold up their whole wave, and with it the launch. */

typedef struct gradient_row {
    int x[COLUMNS], y[COLUMNS];
} gradient_row;

/* `values` stand for `count` columns from `lead` left of x. Sets those up to `reach` beyond either
 * end of the image as the border says; working outwards makes a narrow image reflect repeatedly.
 * The loops search for the edge, since an index that is not constant would push the array out of
 * the registers. */
INLINE void extend_columns(int *values, int count, int lead, int reach, int x, int width, int kind,
                           int outside)
{
    const bool reflects = kind == BORDER_REFLECT && width > 1;
    UNROLL
    for (int distance = 1; distance <= reach; distance++) {
        UNROLL
        for (int edge = 0; edge < count; edge++) {
            const int before = max(edge - distance, 0);
            const int after = min(edge + distance, count - 1);
            const int own = kind == BORDER_CONSTANT ? outside : values[edge];
            if (edge <= lead && (lead - edge) % 4 == 0 && edge >= distance)
                values[before] = x != lead - edge ? values[before] : reflects ? values[after] : own;
            if (edge >= lead && edge + distance < count)
                values[after] = width - 1 - x != edge - lead ? values[after]
                                : reflects                   ? values[before]
                                                             : own;
        }
    }
}

#ifdef GRADIENT
#define RADIUS (GRADIENT / 2)
#define SIDE_WORDS ((LEAD + RADIUS + 3) / 4)
#define WORDS (2 * SIDE_WORDS + 1)

#if GRADIENT == 3
constant int smoothing[] = {1, 2, 1};
constant int derivative[] = {-1, 0, 1};
#elif GRADIENT == 5
constant int smoothing[] = {1, 4, 6, 4, 1};
constant int derivative[] = {-1, -2, 0, 2, 1};
#else
constant int smoothing[] = {1, 6, 15, 20, 15, 6, 1};
constant int derivative[] = {-1, -4, -5, 0, 5, 4, 1};
#endif

/* The pass down the columns of WORDS words of 4 pixels. */
INLINE void filter_columns(plane source, int2 border, int x, int y, int *smoothed, int *derived)
{
    int rows[GRADIENT];
    UNROLL
    for (int i = 0; i < GRADIENT; i++)
        rows[i] = y - RADIUS + i;
    if (y < RADIUS || y + RADIUS >= source.height) {
        UNROLL
        for (int i = 0; i < GRADIENT; i++)
            rows[i] = border_index(rows[i], source.height, border.x);
    }
    UNROLL
    for (int word = 0; word < WORDS; word++) {
        const uint index = clamp(x / 4 - SIDE_WORDS + word, 0, (source.width - 1) / 4);
        UNROLL
        for (int i = 0; i < GRADIENT; i++) {
            const uint loaded = ROW(uint, source, max(rows[i], 0))[index];
            const uint pixels = rows[i] < 0 ? border.y * 0x01010101u : loaded;
            UNROLL
            for (int byte = 0; byte < 4; byte++) {
                const int pixel = pixels >> 8 * byte & 0xFF;
                smoothed[4 * word + byte] += smoothing[i] * pixel;
                derived[4 * word + byte] += derivative[i] * pixel;
            }
        }
    }
}

/* Row y lies inside the image. Columns that do not get some value within the same bounds. */
INLINE gradient_row sobel_at(plane source, int2 border, int x, int y)
{
    int all_smoothed[4 * WORDS] = {0};
    int all_derived[4 * WORDS] = {0};
    filter_columns(source, border, x, y, all_smoothed, all_derived);
    const int lead = LEAD + RADIUS;
    const int count = COLUMNS + 2 * RADIUS;
    int *smoothed = all_smoothed + 4 * SIDE_WORDS - lead;
    int *derived = all_derived + 4 * SIDE_WORDS - lead;
    if (x < lead || x - lead + count > source.width) {
        extend_columns(smoothed, count, lead, RADIUS, x, source.width, border.x,
                       border.y << 2 * RADIUS);
        extend_columns(derived, count, lead, RADIUS, x, source.width, border.x, 0);
    }
    gradient_row row = {{0}, {0}};
    UNROLL
    for (int column = 0; column < COLUMNS; column++) {
        UNROLL
        for (int i = 0; i < GRADIENT; i++) {
            row.x[column] += derivative[i] * smoothed[column + i];
            row.y[column] += smoothing[i] * derived[column + i];
        }
    }
    return row;
}
#endif
