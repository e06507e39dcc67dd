#include "core/backend/kernels/circles.h"

static void count_directions(const uint16_t *upper, const uint16_t *lower, uint8_t floor,
                             uint8_t *counts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const size_t right = i + TSR_CIRCLE_SPANS;
        const int directions =
            __builtin_popcount(upper[i] | upper[right] | lower[i] | lower[right]);
        counts[i] = (uint8_t)(directions > floor ? directions - floor : 0);
    }
}

const tsr_circles_kernels tsr_scalar_circles = {.count_directions = count_directions};
