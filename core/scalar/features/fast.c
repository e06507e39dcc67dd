#include "core/backend/kernels/fast.h"
#include "core/base/common.h"

static int32_t contrast(const uint8_t *pixel, ptrdiff_t stride)
{
    uint8_t circle[TSR_FAST_CIRCLE + TSR_FAST_ARC - 1];
    for (size_t i = 0; i < TSR_COUNT_OF(circle); i++)
        circle[i] = pixel[tsr_fast_offset(i, stride)];
    int32_t best = 0;
    for (size_t start = 0; start < TSR_FAST_CIRCLE; start++) {
        int32_t darkest = UINT8_MAX;
        int32_t brightest = 0;
        for (size_t i = start; i < start + TSR_FAST_ARC; i++) {
            darkest = tsr_min(darkest, circle[i]);
            brightest = tsr_max(brightest, circle[i]);
        }
        best = tsr_max(best, tsr_max(darkest - *pixel, *pixel - brightest));
    }
    return best;
}

/* Every arc holds the top or the bottom pixel, and the left or the right. */
static bool may_pass(const uint8_t *pixel, ptrdiff_t stride, int32_t threshold)
{
    const int32_t top = pixel[-TSR_FAST_RADIUS * stride];
    const int32_t bottom = pixel[TSR_FAST_RADIUS * stride];
    const int32_t left = pixel[-TSR_FAST_RADIUS];
    const int32_t right = pixel[TSR_FAST_RADIUS];
    return tsr_min(tsr_max(top, bottom), tsr_max(left, right)) > *pixel + threshold ||
           tsr_max(tsr_min(top, bottom), tsr_min(left, right)) < *pixel - threshold;
}

static void score(const uint8_t *row, ptrdiff_t stride, uint8_t threshold, uint8_t *scores,
                  size_t count)
{
    for (size_t x = 0; x < count; x++) {
        const int32_t found = may_pass(row + x, stride, threshold) ? contrast(row + x, stride) : 0;
        scores[x] = (uint8_t)(found > threshold ? found - 1 : 0);
    }
}

static inline bool is_above_three(uint8_t value, const uint8_t *middle)
{
    return value > middle[-1] && value > middle[0] && value > middle[1];
}

static size_t peaks(const uint8_t *above, const uint8_t *row, const uint8_t *below,
                    uint16_t *columns, size_t count)
{
    size_t found = 0;
    for (size_t x = 0; x < count; x++) {
        const uint8_t *middle = row + x;
        if (*middle > middle[-1] && *middle > middle[1] && is_above_three(*middle, above + x) &&
            is_above_three(*middle, below + x))
            columns[found++] = (uint16_t)x;
    }
    return found;
}

const tsr_fast_kernels tsr_scalar_fast = {.score = score, .peaks = peaks};
