/* Bilinear sampling by the plain formula, for the suites of remapping and the warps. */
#ifndef TARSIER_TESTS_SUPPORT_SAMPLING_H
#define TARSIER_TESTS_SUPPORT_SAMPLING_H

#include "tests/support/images.h"

enum {
    SAMPLED_FORMAT_COUNT = 9
};

extern const tsr_format sampled_formats[SAMPLED_FORMAT_COUNT];

typedef struct sampling {
    /* Moves a pixel of the result to its place in the source, or to NaN. */
    void (*move)(const void *geometry, double point[2]);
    const void *geometry;
    double tolerance; /* a place this near to a tie may be rounded either way */
    tsr_interpolation interpolation;
    tsr_border border;
    tsr_color color;
} sampling;

/* Sets the last three at random. */
void choose_sampling(sampling *how, tsr_format format, random_state *random);

/* Every sample of every plane is exactly what the formula gives. YUV is BT.601 of limited range. */
void assert_sampled(const tsr_image *source, const sampling *how, const tsr_image *result);

#endif
