#include "core/backend/kernels/sobel.h"
#include "core/base/common.h"

static void both_3(const uint8_t *const *rows, int16_t *dx, int16_t *dy, size_t count)
{
    for (size_t x = 0; x < count; x++)
        tsr_sobel_3_of_columns(tsr_sobel_3_column(rows, x), tsr_sobel_3_column(rows, x + 1),
                               tsr_sobel_3_column(rows, x + 2), dx + x, dy + x);
}

static const int8_t smoothing[2][TSR_MAX_GRADIENT] = {{1, 4, 6, 4, 1}, {1, 6, 15, 20, 15, 6, 1}};
static const int8_t derivative[2][TSR_MAX_GRADIENT] = {{-1, -2, 0, 2, 1}, {-1, -4, -5, 0, 5, 4, 1}};

/* At most 64 * 255 smoothed and 10 * 255 derived. */
TSR_INLINE void vertical(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                         size_t count, int32_t size)
{
    for (size_t x = 0; x < count; x++) {
        int32_t sum = 0;
        int32_t slope = 0;
        for (int32_t i = 0; i < size; i++) {
            sum += smoothing[tsr_index_of_5_or_7(size)][i] * rows[i][x];
            slope += derivative[tsr_index_of_5_or_7(size)][i] * rows[i][x];
        }
        smoothed[x] = (int16_t)sum;
        derived[x] = (int16_t)slope;
    }
}

/* At most 12,240 for size 5 and 163,200 for 7. */
TSR_INLINE void horizontal(const int16_t *smoothed, const int16_t *derived, void *dx, void *dy,
                           size_t count, int32_t size)
{
    for (size_t x = 0; x < count; x++) {
        int32_t gx = 0;
        int32_t gy = 0;
        for (int32_t i = 0; i < size; i++) {
            gx += derivative[tsr_index_of_5_or_7(size)][i] * (smoothed + x)[i - size / 2];
            gy += smoothing[tsr_index_of_5_or_7(size)][i] * (derived + x)[i - size / 2];
        }
        if (size == 7) {
            ((int32_t *)dx)[x] = gx;
            ((int32_t *)dy)[x] = gy;
        } else {
            ((int16_t *)dx)[x] = (int16_t)gx;
            ((int16_t *)dy)[x] = (int16_t)gy;
        }
    }
}

static void vertical_5(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                       size_t count)
{
    vertical(rows, smoothed, derived, count, 5);
}

static void vertical_7(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                       size_t count)
{
    vertical(rows, smoothed, derived, count, 7);
}

static void horizontal_5(const int16_t *smoothed, const int16_t *derived, void *dx, void *dy,
                         size_t count)
{
    horizontal(smoothed, derived, dx, dy, count, 5);
}

static void horizontal_7(const int16_t *smoothed, const int16_t *derived, void *dx, void *dy,
                         size_t count)
{
    horizontal(smoothed, derived, dx, dy, count, 7);
}

const tsr_sobel_kernels tsr_scalar_sobel = {
    .both_3 = both_3,
    .vertical = {vertical_5, vertical_7},
    .horizontal = {horizontal_5, horizontal_7},
};
