#include "core/backend/kernels/blur.h"
#include "core/base/common.h"

TSR_INLINE int32_t small_weight(tsr_small_blur filter, int32_t index)
{
    return tsr_small_blur_is_box(filter)
               ? 1
               : tsr_fixed_gaussian_weights[filter - TSR_SMALL_GAUSSIAN_3][index];
}

/* At most 64 * 255. */
TSR_INLINE void small_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count,
                               tsr_small_blur filter)
{
    for (int32_t top = 0; top < 2; top++) {
        for (size_t x = 0; x < count; x++) {
            int32_t sum = 0;
            for (int32_t i = 0; i <= 2 * tsr_small_blur_radius(filter); i++)
                sum += small_weight(filter, i) * rows[top + i][x];
            sums[top][x] = (uint16_t)sum;
        }
    }
}

TSR_INLINE void small_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                 size_t count, tsr_small_blur filter)
{
    const int32_t radius = tsr_small_blur_radius(filter);
    const uint32_t total_weight =
        (uint32_t)(tsr_small_blur_weight(filter) * tsr_small_blur_weight(filter));
    for (size_t x = 0; x < count; x++) {
        int32_t sum = 0;
        for (int32_t i = -radius; i <= radius; i++)
            sum += small_weight(filter, i + radius) * (sums + x)[i * (ptrdiff_t)channels];
        result[x] = (uint8_t)(((uint32_t)sum + total_weight / 2) / total_weight);
    }
}

static void box_3_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_BOX_3);
}

static void box_3_horizontal(const uint16_t *sums, size_t channels, uint8_t *result, size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_BOX_3);
}

static void box_5_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_BOX_5);
}

static void box_5_horizontal(const uint16_t *sums, size_t channels, uint8_t *result, size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_BOX_5);
}

static void box_7_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_BOX_7);
}

static void box_7_horizontal(const uint16_t *sums, size_t channels, uint8_t *result, size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_BOX_7);
}

static void gaussian_3_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_GAUSSIAN_3);
}

static void gaussian_3_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                  size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_GAUSSIAN_3);
}

static void gaussian_5_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_GAUSSIAN_5);
}

static void gaussian_5_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                  size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_GAUSSIAN_5);
}

static void gaussian_7_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_GAUSSIAN_7);
}

static void gaussian_7_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                  size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_GAUSSIAN_7);
}

static void copy_alpha(const uint8_t *source, uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++)
        result[4 * x + 3] = source[4 * x + 3];
}

const tsr_blur_kernels tsr_scalar_blur = {
    .small_vertical = {box_3_vertical, box_5_vertical, box_7_vertical, gaussian_3_vertical,
                       gaussian_5_vertical, gaussian_7_vertical},
    .small_horizontal = {box_3_horizontal, box_5_horizontal, box_7_horizontal,
                         gaussian_3_horizontal, gaussian_5_horizontal, gaussian_7_horizontal},
    .copy_alpha = copy_alpha,
};
