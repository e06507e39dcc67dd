/* Drawing edge images. */
#ifndef TARSIER_TESTS_SUPPORT_STROKES_H
#define TARSIER_TESTS_SUPPORT_STROKES_H

#include "tests/support/images.h"

/* A line of 255, one pixel thick, with both ends. */
void draw_stroke(const tsr_image *edges, int32_t x0, int32_t y0, int32_t x1, int32_t y1);

/* Gives `share` times as many random pixels as there are a value from 1 to 255; some twice. */
void scatter_points(const tsr_image *edges, float share, random_state *random);

#endif
