/* Scores for a few columns, one row after another, with the bits of core/backend/kernels/harris.h.
 *
 * Everything stays in an item's registers, so no local memory or barrier is needed. BLOCK and
 * GRADIENT are the sizes; without GRADIENT, gradients of GRADIENT_TYPE are given. COLUMNS and LEAD
 * say which gradients an item has, as in sobel_rows.cl, and it scores all that they suffice for. */

#define SCORES (COLUMNS - (BLOCK - 1))

/* Sobel 3 has exact sums, at most 49 * 1020^2. */
#if GRADIENT == 3
typedef int sum_type;
#define SUM_UNIT 1
#define AS_SUM(bits) (bits)
#else
typedef float sum_type;
#define SUM_UNIT 0x1p-16f
#define AS_SUM(bits) as_float(bits)
#endif

typedef struct scoring {
    plane first, second; /* the source twice, or dx and dy */
    int2 border;
    float k, scale;
    bool shi_tomasi;
} scoring;

/* Row y may lie in the gradients' border. Columns that do are mended once they are summed. */
INLINE gradient_row gradients_at(const scoring *in, int x, int y)
{
    gradient_row row = {{0}, {0}};
    const int inside = border_index(y, in->first.height, in->border.x);
    if (inside < 0)
        return row;
#ifdef GRADIENT
    return sobel_at(in->first, in->border, x, inside);
#else
    UNROLL
    for (int i = 0; i < COLUMNS; i++) {
        const int column = clamp(x - LEAD + i, 0, in->first.width - 1);
        row.x[i] = ROW(GRADIENT_TYPE, in->first, inside)[column];
        row.y[i] = ROW(GRADIENT_TYPE, in->second, inside)[column];
    }
    return row;
#endif
}

/* The sums down each column of the block, as the bits of a sum_type, and the block's gradients. */
typedef struct block_sums {
    int a[COLUMNS], b[COLUMNS], c[COLUMNS];
    sum_type x[COLUMNS][BLOCK], y[COLUMNS][BLOCK];
} block_sums;

#if GRADIENT == 3 && BLOCK > 3
/* Exact sums can slide down the image. Working out the leaving row a second time costs about as
 * much as moving a large block through registers, of which Mali has few. */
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
/* Each sum is made anew from the block's rows, in the order that floats need. */
INLINE void enter_row(block_sums *sums, const scoring *in, int x, int y, bool one_leaves)
{
    const gradient_row row = gradients_at(in, x, y);
    UNROLL
    for (int column = 0; column < COLUMNS; column++) {
        sum_type a = 0, b = 0, c = 0;
        UNROLL
        for (int i = 0; i < BLOCK; i++) {
            const sum_type gx = i + 1 < BLOCK ? sums->x[column][i + 1] : (sum_type)row.x[column];
            const sum_type gy = i + 1 < BLOCK ? sums->y[column][i + 1] : (sum_type)row.y[column];
            sums->x[column][i] = gx;
            sums->y[column][i] = gy;
            a += gx * gx;
            b += gy * gy;
            c += gx * gy;
        }
        sums->a[column] = as_int(a * SUM_UNIT);
        sums->b[column] = as_int(b * SUM_UNIT);
        sums->c[column] = as_int(c * SUM_UNIT);
    }
}
#endif

INLINE float sum_along_row(const int *columns)
{
    sum_type sum = AS_SUM(columns[0]);
    UNROLL
    for (int i = 1; i < BLOCK; i++)
        sum += AS_SUM(columns[i]);
    return (float)sum;
}

/* The correctly rounded root of 0 or a normal number; a GPU's own may be some units off. With the
 * mantissa scaled to M in [2^46, 2^48), the root q is right when -q < M - q^2 <= q. That difference
 * is small for a close guess, so the low 32 bits of both terms give it. */
INLINE float exact_sqrt(float value)
{
    if (value == 0) /* as a choice at the end, this crashes PoCL 6's compiler */
        return 0;
    const int exponent = (as_int(value) >> 23) - 127;
    const uint mantissa = (as_uint(value) & 0x7FFFFF) | 0x800000;
    const uint scaled = mantissa << (exponent & 1);
    int root = (int)(sqrt((float)scaled * 0x1p23f));
    int excess = (int)((scaled << 23) - (uint)root * (uint)root);
    for (; excess > root; root++)
        excess -= 2 * root + 1;
    for (; excess <= -root; root--)
        excess += 2 * root - 1;
    return as_float((((exponent >> 1) + 126) << 23) + root);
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
    if (x < LEAD || x - LEAD + COLUMNS > in->first.width) {
        extend_columns(sums->a, COLUMNS, LEAD, BLOCK / 2, x, in->first.width, in->border.x, 0);
        extend_columns(sums->b, COLUMNS, LEAD, BLOCK / 2, x, in->first.width, in->border.x, 0);
        extend_columns(sums->c, COLUMNS, LEAD, BLOCK / 2, x, in->first.width, in->border.x, 0);
    }
    UNROLL
    for (int i = 0; i < SCORES; i++)
        scores[i] = score_of(in, sum_along_row(sums->a + i), sum_along_row(sums->b + i),
                             sum_along_row(sums->c + i));
    return true;
}
