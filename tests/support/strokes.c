#include "tests/support/strokes.h"

#include <math.h>
#include <stdlib.h>

void draw_stroke(const tsr_image *edges, int32_t x0, int32_t y0, int32_t x1, int32_t y1)
{
    const int32_t steps = abs(x1 - x0) > abs(y1 - y0) ? abs(x1 - x0) : abs(y1 - y0);
    for (int32_t i = 0; i <= steps; i++) {
        const double part = steps ? (double)i / steps : 0;
        image_set(edges, (int32_t)lround(x0 + (x1 - x0) * part),
                  (int32_t)lround(y0 + (y1 - y0) * part), 255);
    }
}

void scatter_points(const tsr_image *edges, float share, random_state *random)
{
    for (int32_t left = (int32_t)(share * (float)(edges->width * edges->height)); left > 0;
         left--) {
        const int32_t x = random_between(random, 0, edges->width - 1);
        const int32_t y = random_between(random, 0, edges->height - 1);
        image_set(edges, x, y, random_between(random, 1, 255));
    }
}
