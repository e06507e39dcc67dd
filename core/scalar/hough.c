#include "core/scalar/scalar.h"

static void vote(const tsr_edge_point *points, size_t count, const tsr_ballot *ballot)
{
    const tsr_ballot own = *ballot; /* a copy that the votes cannot alias */
    for (size_t p = 0; p < count; p++) {
        const uint32_t x = points[p].x;
        const uint32_t y = points[p].y;
        TSR_UNROLL
        for (size_t i = 0; i < TSR_BALLOT_ANGLES; i++)
            own.rows[i]
                    [(x * own.x_weights[i] + y * own.y_weights[i] + own.offsets[i]) >> own.shift]++;
    }
}

const tsr_hough_kernels tsr_scalar_hough = {.vote = vote};
