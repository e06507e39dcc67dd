#include "core/backend/kernels/corners.h"
#include "core/base/common.h"

static float best(const float *scores, const uint8_t *mask, size_t count)
{
    float largest = 0;
    for (size_t x = 0; x < count; x++)
        if (scores[x] > largest && (!mask || mask[x]))
            largest = scores[x];
    return largest;
}

static inline bool is_peak(const float *above, const float *row, const float *below)
{
    const float score = row[0];
    return score > above[-1] && score > above[0] && score > above[1] && score > row[-1] &&
           score >= row[1] && score >= below[-1] && score >= below[0] && score >= below[1];
}

static size_t peaks(const float *above, const float *row, const float *below, float threshold,
                    uint16_t *columns, size_t count)
{
    size_t found = 0;
    for (size_t x = 0; x < count; x++)
        if (row[x] > threshold && is_peak(above + x, row + x, below + x))
            columns[found++] = (uint16_t)x;
    return found;
}

const tsr_corners_kernels tsr_scalar_corners = {.best = best, .peaks = peaks};
