#include "tests/bench/plain_classifier.h"

#include <math.h>

double plain_cost(const naive_class *gaussian, const uint8_t *pixel)
{
    const double r = pixel[0] - gaussian->mean[0];
    const double g = pixel[1] - gaussian->mean[1];
    const double b = pixel[2] - gaussian->mean[2];
    const double(*m)[3] = gaussian->inverse;
    return r * (m[0][0] * r + m[0][1] * g + m[0][2] * b) +
           g * (m[1][0] * r + m[1][1] * g + m[1][2] * b) +
           b * (m[2][0] * r + m[2][1] * g + m[2][2] * b) + gaussian->log_determinant;
}

void plain_classify(const tsr_image *rgb, const naive_class *classes, size_t class_count,
                    uint8_t *labels)
{
    for (int32_t y = 0; y < rgb->height; y++) {
        const uint8_t *pixel = tsr_row(tsr_iterate(rgb), y);
        for (int32_t x = 0; x < rgb->width; x++, pixel += 3) {
            double least = HUGE_VAL;
            size_t best = 0;
            for (size_t i = 0; i < class_count; i++) {
                const double cost = plain_cost(&classes[i], pixel);
                best = cost < least ? i : best;
                least = cost < least ? cost : least;
            }
            *labels++ = (uint8_t)best;
        }
    }
}
