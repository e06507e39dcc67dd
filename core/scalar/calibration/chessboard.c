#include "core/backend/kernels/chessboard.h"
#include "core/base/common.h"

static inline int32_t blend(int32_t before, int32_t middle, int32_t after)
{
    return (((before + after) >> 1) + middle + 1) >> 1;
}

static inline int32_t blend_column(const uint8_t *pixel, ptrdiff_t stride)
{
    return blend(pixel[-stride], pixel[0], pixel[stride]);
}

static void smooth(const uint8_t *row, ptrdiff_t stride, uint8_t *smoothed, size_t count)
{
    for (size_t x = 0; x < count; x++)
        smoothed[x] =
            (uint8_t)blend(blend_column(row + x - 1, stride), blend_column(row + x, stride),
                           blend_column(row + x + 1, stride));
}

static uint8_t score_at(const uint8_t *const *middle, ptrdiff_t x)
{
    int32_t bright = 0;
    int32_t dark = UINT8_MAX;
    int32_t differences[TSR_SADDLE_DIAMETERS];
    TSR_UNROLL
    for (size_t i = 0; i < TSR_SADDLE_DIAMETERS; i++) {
        const int32_t a = middle[tsr_saddle_y[i]][x + tsr_saddle_x[i]];
        const int32_t b = middle[-tsr_saddle_y[i]][x - tsr_saddle_x[i]];
        bright = tsr_max(bright, tsr_min(a, b));
        dark = tsr_min(dark, tsr_max(a, b));
        differences[i] = tsr_max(a, b) - tsr_min(a, b);
    }
    const int32_t margin = tsr_min(bright - middle[0][x], middle[0][x] - dark);
    if (margin <= 0)
        return 0;
    for (size_t half = TSR_SADDLE_DIAMETERS / 2; half > 0; half /= 2)
        for (size_t i = 0; i < half; i++)
            differences[i] = (differences[i] + differences[i + half]) >> 1;
    return (uint8_t)tsr_max(margin - differences[0], 0);
}

static void score(const uint8_t *const *rows, uint8_t *scores, size_t count)
{
    for (size_t x = 0; x < count; x++)
        scores[x] = score_at(rows + TSR_SADDLE_RADIUS, (ptrdiff_t)x);
}

static inline int32_t max_of_three(const uint8_t *middle)
{
    return tsr_max(tsr_max(middle[-1], middle[0]), middle[1]);
}

static size_t peaks(const uint8_t *above, const uint8_t *row, const uint8_t *below,
                    uint16_t *columns, size_t count)
{
    size_t found = 0;
    for (size_t x = 0; x < count; x++) {
        const uint8_t *middle = row + x;
        if (*middle > middle[-1] && *middle >= middle[1] && *middle > max_of_three(above + x) &&
            *middle >= max_of_three(below + x))
            columns[found++] = (uint16_t)x;
    }
    return found;
}

static size_t aligned(const tsr_saddle_edges *edges, tsr_position at, tsr_position direction,
                      uint16_t *indices, size_t count)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        const float x = edges->x[i] - at.x, y = edges->y[i] - at.y;
        const float limit = TSR_ALIGNED_SQUARED_SINE * (x * x + y * y);
        const float off = x * direction.y - y * direction.x;
        const float other_off = x * edges->dy[i] - y * edges->dx[i];
        if (off * off < limit && other_off * other_off < limit)
            indices[found++] = (uint16_t)i;
    }
    return found;
}

const tsr_chessboard_kernels tsr_scalar_chessboard = {
    .smooth = smooth, .score = score, .peaks = peaks, .aligned = aligned};
