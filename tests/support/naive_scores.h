/* Corner scores from their definitions, in double, over whole frames. */
#ifndef TARSIER_TESTS_SUPPORT_NAIVE_SCORES_H
#define TARSIER_TESTS_SUPPORT_NAIVE_SCORES_H

#include "tests/support/images.h"

typedef struct naive_tensor {
    double a, b, c;
} naive_tensor;

/* TSR_S32 gradients of every pixel; the caller destroys them. */
void naive_gradients(const tsr_image *source, int32_t size, tsr_border border, int32_t border_value,
                     tsr_image *dx, tsr_image *dy);

naive_tensor naive_tensor_at(const tsr_image *dx, const tsr_image *dy, int32_t x, int32_t y,
                             int32_t block, tsr_border border);

/* What OpenCV divides gradients by. */
double naive_gradient_norm(int32_t gradient, int32_t block);

#endif
