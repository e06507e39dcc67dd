#include "tests/support/waves.h"

#include <math.h>

enum {
    WAVES = 9
};

static double wave(int32_t index, double position, double stretch)
{
    static const double rates[WAVES] = {0.06, 0.083, 0.12, 0.17, 0.23, 0.31, 0.43, 0.59, 0.79};
    return sin((rates[index] * position + index * index) * stretch);
}

tsr_image image_of_waves(int32_t width, int32_t height, double right, double down)
{
    const tsr_image image = image_create(width, height, TSR_GRAY8);
    double(*across)[WAVES] = test_malloc((size_t)width * sizeof *across);
    for (int32_t i = 0; i < width * WAVES; i++) {
        const int32_t x = i / WAVES;
        across[x][i % WAVES] = 18 * wave(i % WAVES, x - right, 1);
    }
    for (int32_t y = 0; y < height; y++) {
        double along[WAVES];
        for (int32_t i = 0; i < WAVES; i++)
            along[i] = wave(i, y - down, i % 2 ? 0.87 : 1.11);
        for (int32_t x = 0; x < width; x++) {
            double value = 128;
            for (int32_t i = 0; i < WAVES; i++)
                value += across[x][i] * along[i];
            image_set(&image, x, y, fmin(fmax(round(value), 0), 255));
        }
    }
    test_free(across);
    return image;
}

void image_fill_window(const tsr_image *image, tsr_window window, double value)
{
    for (int32_t y = window.y0; y < window.y1; y++)
        for (int32_t x = window.x0; x < window.x1; x++)
            image_set(image, x, y, value);
}
