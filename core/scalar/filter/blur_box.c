#include "core/backend/kernels/blur_box.h"
#include "core/base/common.h"

static void box_add_row(const uint8_t *row, uint16_t *sums, size_t count)
{
    for (size_t x = 0; x < count; x++)
        sums[x] = (uint16_t)(sums[x] + row[x]);
}

TSR_INLINE void box_prefix(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                           size_t count, size_t channels)
{
    const uint16_t *before = prefix - channels;
    for (size_t x = 0; x < count; x++)
        prefix[x] = (uint16_t)(before[x] + entering[x] - leaving[x]);
}

static void box_prefix_1(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                         size_t count)
{
    box_prefix(entering, leaving, prefix, count, 1);
}

static void box_prefix_3(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                         size_t count)
{
    box_prefix(entering, leaving, prefix, count, 3);
}

static void box_prefix_4(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                         size_t count)
{
    box_prefix(entering, leaving, prefix, count, 4);
}

static void box_slide(const uint16_t *prefix, size_t span, int32_t *sums, size_t count)
{
    for (size_t x = 0; x < count; x++)
        sums[x] += (int16_t)(prefix[x + span] - prefix[x]);
}

static void box_mean(const uint16_t *prefix, size_t span, int32_t *sums,
                     const tsr_box_divisor *divisor, uint8_t *result, size_t count)
{
    const int64_t multiplier = divisor->multiplier;
    const int32_t shift = 31 + divisor->shift;
    box_slide(prefix, span, sums, count);
    for (size_t x = 0; x < count; x++)
        result[x] = (uint8_t)((sums[x] * multiplier) >> shift);
}

const tsr_blur_box_kernels tsr_scalar_blur_box = {
    .add_row = box_add_row,
    .prefix = {box_prefix_1, box_prefix_3, box_prefix_4},
    .slide = box_slide,
    .mean = box_mean,
};
