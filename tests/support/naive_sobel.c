#include "tests/support/naive_sobel.h"

static int32_t binomial(int32_t n, int32_t k)
{
    int32_t value = k >= 0 && k <= n;
    for (int32_t i = 1; i <= k; i++)
        value = value * (n - k + i) / i;
    return value;
}

/* One direction is smoothed by binomial weights; the other by the next smaller, then differenced.
 */
naive_gradient naive_sobel_at(const tsr_image *source, int32_t x, int32_t y, int32_t size,
                              tsr_border border, int32_t border_value)
{
    int32_t smooth[7];
    int32_t slope[7];
    for (int32_t i = 0; i < size; i++) {
        smooth[i] = binomial(size - 1, i);
        slope[i] = binomial(size - 2, i - 1) - binomial(size - 2, i);
    }
    naive_gradient gradient = {0, 0};
    for (int32_t row = 0; row < size; row++) {
        for (int32_t column = 0; column < size; column++) {
            const double pixel = image_get_bordered(source, x + column - size / 2,
                                                    y + row - size / 2, border, border_value);
            gradient.x += pixel * slope[column] * smooth[row];
            gradient.y += pixel * smooth[column] * slope[row];
        }
    }
    return gradient;
}
