#include "tests/support/naive_scores.h"

#include "tests/support/naive_sobel.h"

#include <math.h>

void naive_gradients(const tsr_image *source, int32_t size, tsr_border border, int32_t border_value,
                     tsr_image *dx, tsr_image *dy)
{
    *dx = image_create(source->width, source->height, TSR_S32);
    *dy = image_create(source->width, source->height, TSR_S32);
    for (int32_t y = 0; y < source->height; y++) {
        for (int32_t x = 0; x < source->width; x++) {
            const naive_gradient gradient =
                naive_sobel_at(source, x, y, size, border, border_value);
            image_set(dx, x, y, gradient.x);
            image_set(dy, x, y, gradient.y);
        }
    }
}

naive_tensor naive_tensor_at(const tsr_image *dx, const tsr_image *dy, int32_t x, int32_t y,
                             int32_t block, tsr_border border)
{
    naive_tensor sums = {0, 0, 0};
    for (int32_t row = y - block / 2; row <= y + block / 2; row++) {
        for (int32_t column = x - block / 2; column <= x + block / 2; column++) {
            const double gx = image_get_bordered(dx, column, row, border, 0);
            const double gy = image_get_bordered(dy, column, row, border, 0);
            sums = (naive_tensor){sums.a + gx * gx, sums.b + gy * gy, sums.c + gx * gy};
        }
    }
    return sums;
}

double naive_gradient_norm(int32_t gradient, int32_t block)
{
    return pow(2, gradient - 1) * block * 255;
}
