/* The three blurs behind one description, and their formula. */
#ifndef TARSIER_TESTS_SUPPORT_BLURS_H
#define TARSIER_TESTS_SUPPORT_BLURS_H

#include "tests/support/images.h"

typedef enum blur_kind {
    BOX,
    GAUSSIAN,
    SEPARABLE,
    MATRIX
} blur_kind;

/* Any of the calls. The weights are given to the library only for SEPARABLE and MATRIX. */
typedef struct blur {
    blur_kind kind;
    int32_t width, height;
    float sigma;
    tsr_border border;
    int32_t border_value, keep_alpha;
    float weights_x[TSR_MAX_CONVOLVE_SIDE], weights_y[TSR_MAX_CONVOLVE_SIDE];
    float weights[TSR_MAX_CONVOLVE_SIDE * TSR_MAX_CONVOLVE_SIDE];
} blur;

/* Also gives the valid region that the library reports. */
tsr_status call_blur(tsr_context *context, const blur *filter, const tsr_image *source,
                     const tsr_image *result, tsr_window *valid);

/* The result, for image_destroy(). */
tsr_image run_blur(tsr_context *context, const blur *filter, const tsr_image *source);

/* The reference answers to the formula, and every other back end to the reference. */
void check_blur(tsr_context *context, const blur *filter, const tsr_image *source);

/* With a random border, choice of alpha and weights. */
blur random_blur(random_state *random, blur_kind kind, int32_t width, int32_t height);

void check_blur_on_noise(tsr_context *context, const blur *filter, random_state *random,
                         int32_t width, int32_t height, tsr_format format);

void check_stays_flat(tsr_context *context, const blur *filter, int32_t width, int32_t level);

#endif
