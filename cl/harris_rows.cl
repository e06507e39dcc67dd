/* Scores for a few columns, one row after another, with the bits of core/base/kernels/harris.h.
 *
 * Everything stays in an item's registers, so no local memory or barrier is needed. BLOCK and
 * GRADIENT are the sizes; without GRADIENT, gradients of GRADIENT_TYPE are given. An item at x, a
 * multiple of 4, scores the columns from x - MARGIN to x + 3 + MARGIN. */

#define SCORES (4 + 2 * MARGIN)
#define COLUMNS (SCORES + BLOCK - 1) /* of gradients */
#define LEAD (MARGIN + BLOCK / 2)    /* of those, left of x */
#define FLOAT_SUM_UNIT 0x1p-16f

typedef struct scoring {
    plane first, second; /* the source twice, or dx and dy */
    int2 border;
    float k, scale;
    bool shi_tomasi;
} scoring;

typedef struct gradient_row {
    int x[COLUMNS], y[COLUMNS];
} gradient_row;

#ifdef GRADIENT
#define SIDE_WORDS ((LEAD + GRADIENT / 2 + 3) / 4)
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

INLINE void add_weighted(int *sums, uchar4 pixels, int weight)
{
    sums[0] += weight * pixels.s0;
    sums[1] += weight * pixels.s1;
    sums[2] += weight * pixels.s2;
    sums[3] += weight * pixels.s3;
}

/* Sobel's pass down the columns. Near the border it is a loop, which keeps the code small. */
INLINE void filter_columns(const scoring *in, int x, int y, int *smoothed, int *derived)
{
    const int left = x - 4 * SIDE_WORDS;
    const int top = y - GRADIENT / 2;
    if (left >= 0 && left + 4 * WORDS <= in->first.width && top >= 0 &&
        top + GRADIENT <= in->first.height) {
        UNROLL
        for (int i = 0; i < GRADIENT * WORDS; i++) {
            const uchar4 pixels = (ROW(uchar4, in->first, top + i / WORDS) + left / 4)[i % WORDS];
            add_weighted(smoothed + 4 * (i % WORDS), pixels, smoothing[i / WORDS]);
            add_weighted(derived + 4 * (i % WORDS), pixels, derivative[i / WORDS]);
        }
        return;
    }
    NO_UNROLL
    for (int i = 0; i < GRADIENT; i++) {
        UNROLL
        for (int word = 0; word < WORDS; word++) {
            const uchar4 pixels = load_bordered_4(in->first, left + 4 * word, top + i, in->border);
            add_weighted(smoothed + 4 * word, pixels, smoothing[i]);
            add_weighted(derived + 4 * word, pixels, derivative[i]);
        }
    }
}

INLINE void fetch_gradients(const scoring *in, int x, int y, gradient_row *row)
{
    int smoothed[4 * WORDS] = {0};
    int derived[4 * WORDS] = {0};
    filter_columns(in, x, y, smoothed, derived);
    const int first = 4 * SIDE_WORDS - LEAD - GRADIENT / 2;
    UNROLL
    for (int column = 0; column < COLUMNS; column++) {
        UNROLL
        for (int i = 0; i < GRADIENT; i++) {
            row->x[column] += derivative[i] * smoothed[first + column + i];
            row->y[column] += smoothing[i] * derived[first + column + i];
        }
    }
}
#else
INLINE void fetch_gradients(const scoring *in, int x, int y, gradient_row *row)
{
    UNROLL
    for (int column = 0; column < COLUMNS; column++) {
        const int inside = clamp(x - LEAD + column, 0, in->first.width - 1);
        row->x[column] = ROW(GRADIENT_TYPE, in->first, y)[inside];
        row->y[column] = ROW(GRADIENT_TYPE, in->second, y)[inside];
    }
}
#endif

/* Row y may lie in the gradients' border. Columns that do are mended by extend_sums(). */
INLINE gradient_row gradients_at(const scoring *in, int x, int y)
{
    gradient_row row = {{0}, {0}};
    const int inside = border_index(y, in->first.height, in->border.x);
    if (inside >= 0)
        fetch_gradients(in, x, inside, &row);
    return row;
}

#if GRADIENT == 3
/* Exact sums, at most 49 * 1020^2, slide down the image. Working out the leaving row a second time
 * costs about as much as moving it through registers, of which Mali has few. */
typedef int sum_type;
typedef struct block_sums {
    int a[COLUMNS], b[COLUMNS], c[COLUMNS];
} block_sums;

INLINE void add_products(block_sums *sums, gradient_row row, int sign)
{
    UNROLL
    for (int i = 0; i < COLUMNS; i++) {
        sums->a[i] += sign * row.x[i] * row.x[i];
        sums->b[i] += sign * row.y[i] * row.y[i];
        sums->c[i] += sign * row.x[i] * row.y[i];
    }
}

INLINE void enter_row(block_sums *sums, const scoring *in, int x, int y, bool one_leaves)
{
    add_products(sums, gradients_at(in, x, y), 1);
    if (one_leaves)
        add_products(sums, gradients_at(in, x, y - BLOCK), -1);
}
#else
/* Float sums have a fixed order, so each is made anew from the block's rows. */
typedef float sum_type;
typedef struct block_sums {
    float a[COLUMNS], b[COLUMNS], c[COLUMNS];
    float x[COLUMNS][BLOCK], y[COLUMNS][BLOCK];
} block_sums;

INLINE void enter_row(block_sums *sums, const scoring *in, int x, int y, bool one_leaves)
{
    const gradient_row row = gradients_at(in, x, y);
    UNROLL
    for (int column = 0; column < COLUMNS; column++) {
        float a = 0, b = 0, c = 0;
        UNROLL
        for (int i = 0; i < BLOCK; i++) {
            const float gx = i + 1 < BLOCK ? sums->x[column][i + 1] : (float)row.x[column];
            const float gy = i + 1 < BLOCK ? sums->y[column][i + 1] : (float)row.y[column];
            sums->x[column][i] = gx;
            sums->y[column][i] = gy;
            a += gx * gx;
            b += gy * gy;
            c += gx * gy;
        }
        sums->a[column] = a * FLOAT_SUM_UNIT;
        sums->b[column] = b * FLOAT_SUM_UNIT;
        sums->c[column] = c * FLOAT_SUM_UNIT;
    }
}
#endif

/* Gives each column outside the image the sums of the one that stands for it. That one is no
 * farther from any pixel, so the item has it too. An index that is not constant would push the
 * arrays out of the registers, hence the search. */
INLINE void extend_sums(block_sums *sums, const scoring *in, int x)
{
    const int left = x - LEAD;
    if (left >= 0 && left + COLUMNS <= in->first.width)
        return;
    UNROLL
    for (int column = 0; column < COLUMNS; column++) {
        const int inside = border_index(left + column, in->first.width, in->border.x);
        sum_type a = 0, b = 0, c = 0;
        UNROLL
        for (int i = 0; i < COLUMNS; i++) {
            const bool is_it =
                i > column - BLOCK && i < column + BLOCK && inside >= 0 && inside == left + i;
            a = is_it ? sums->a[i] : a;
            b = is_it ? sums->b[i] : b;
            c = is_it ? sums->c[i] : c;
        }
        sums->a[column] = a;
        sums->b[column] = b;
        sums->c[column] = c;
    }
}

INLINE float sum_along_row(const sum_type *columns)
{
    sum_type sum = columns[0];
    UNROLL
    for (int i = 1; i < BLOCK; i++)
        sum += columns[i];
    return (float)sum;
}

/* The correctly rounded root of 0 or a normal number; a GPU's own may be some units off. With the
 * mantissa scaled to M in [2^46, 2^48), the root q is right when -q < M - q^2 <= q. That difference
 * is small for a close guess, so the low 32 bits of both terms give it. */
INLINE float exact_sqrt(float value)
{
    const int exponent = (as_int(value) >> 23) - 127;
    const uint mantissa = (as_uint(value) & 0x7FFFFF) | 0x800000;
    const uint scaled = mantissa << (exponent & 1);
    int root = (int)(sqrt((float)scaled * 0x1p23f));
    int excess = (int)((scaled << 23) - (uint)root * (uint)root);
    for (; excess > root; root++)
        excess -= 2 * root + 1;
    for (; excess <= -root; root--)
        excess += 2 * root - 1;
    return value == 0 ? 0 : as_float((((exponent >> 1) + 126) << 23) + root);
}

INLINE float score_of(const scoring *in, float a, float b, float c)
{
    const float trace = a + b;
    if (in->shi_tomasi)
        return (trace - exact_sqrt((a - b) * (a - b) + (c + c) * (c + c))) * in->scale;
    return ((a * b - c * c) - in->k * (trace * trace)) * in->scale;
}

/* To score the rows from `top` on, call this with zeroed sums for each y from first_row(top). It
 * says whether it has set the SCORES scores of row y. */
INLINE int first_row(int top)
{
    return top - (BLOCK - 1);
}

INLINE bool score_row(block_sums *sums, const scoring *in, int x, int y, int top, float *scores)
{
    enter_row(sums, in, x, y + BLOCK / 2, y > top);
    if (y < top)
        return false;
    extend_sums(sums, in, x);
    UNROLL
    for (int i = 0; i < SCORES; i++)
        scores[i] = score_of(in, sum_along_row(sums->a + i), sum_along_row(sums->b + i),
                             sum_along_row(sums->c + i));
    return true;
}
