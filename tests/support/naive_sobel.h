/* Sobel from its definition, for the suites of every operation that starts with it. */
#ifndef TARSIER_TESTS_SUPPORT_NAIVE_SOBEL_H
#define TARSIER_TESTS_SUPPORT_NAIVE_SOBEL_H

#include "tests/support/images.h"

typedef struct naive_gradient {
    double x, y;
} naive_gradient;

naive_gradient naive_sobel_at(const tsr_image *source, int32_t x, int32_t y, int32_t size,
                              tsr_border border, int32_t border_value);

#endif
