#include "core/backend/kernels/blur_deep.h"

static void weigh_rows(const tsr_deep_taps *taps, const uint16_t *const *rows, tsr_deep_sums sums,
                       size_t count)
{
    for (size_t x = 0; x < count; x++) {
        uint64_t sum = (uint64_t)taps->weights[0] * rows[0][x];
        for (int32_t d = 1; d <= taps->radius; d++)
            sum += (uint64_t)taps->weights[d] * (uint32_t)(rows[-d][x] + rows[d][x]);
        if (taps->bits == TSR_DEEP_NARROW_BITS) {
            sums.low[x] = (uint32_t)sum;
        } else {
            sums.low[x] = (uint32_t)(sum % (1 << TSR_DEEP_LOW_BITS));
            sums.high[x] = (uint32_t)(sum >> TSR_DEEP_LOW_BITS);
        }
    }
}

static uint64_t weighed(const tsr_deep_taps *taps, const uint32_t *centre)
{
    uint64_t sum = (uint64_t)taps->weights[0] * centre[0];
    for (int32_t d = 1; d <= taps->radius; d++)
        sum += (uint64_t)taps->weights[d] * (centre[-d] + centre[d]);
    return sum;
}

static void weigh_columns(const tsr_deep_taps *taps, tsr_deep_sums sums, uint16_t *result,
                          size_t count)
{
    const int32_t shift = 2 * taps->bits;
    for (size_t x = 0; x < count; x++) {
        uint64_t sum = weighed(taps, sums.low + x) + (UINT64_C(1) << (shift - 1));
        if (taps->bits != TSR_DEEP_NARROW_BITS)
            sum += weighed(taps, sums.high + x) << TSR_DEEP_LOW_BITS;
        result[x] = (uint16_t)(sum >> shift);
    }
}

static void slide(const uint16_t *entering, const uint16_t *leaving, uint32_t *sums, size_t count)
{
    for (size_t x = 0; x < count; x++)
        sums[x] += (uint32_t)(entering[x] - leaving[x]);
}

static void accumulate(const uint32_t *sums, uint32_t *totals, size_t count)
{
    uint32_t total = 0;
    for (size_t x = 0; x < count; x++)
        totals[x] = total += sums[x];
}

static void divide(const tsr_deep_divisor *divisor, const uint32_t *totals, size_t side,
                   uint16_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        const uint32_t sum = totals[x + side] - totals[x] + divisor->offset;
        result[x] = (uint16_t)((uint64_t)sum * divisor->multiplier >> divisor->shift);
    }
}

static void convolve(const tsr_deep_matrix *matrix, const uint16_t *const *rows, uint16_t *result,
                     size_t count)
{
    for (size_t x = 0; x < count; x++) {
        const int64_t *weight = matrix->weights;
        int64_t sum = INT64_C(1) << (matrix->shift - 1);
        for (int32_t y = 0; y < matrix->height; y++)
            for (size_t i = 0; i < (size_t)matrix->width; i++)
                sum += *weight++ * rows[y][x + i];
        const int64_t value = sum < 0 ? 0 : sum >> matrix->shift;
        result[x] = (uint16_t)(value < UINT16_MAX ? value : UINT16_MAX);
    }
}

const tsr_blur_deep_kernels tsr_scalar_blur_deep = {weigh_rows, weigh_columns, slide,
                                                    accumulate, divide,        convolve};
