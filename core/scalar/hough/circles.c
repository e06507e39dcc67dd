#include "core/backend/kernels/circles.h"
#include "core/backend/hough/circles_rim.h"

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

static float closeness(float error, float limit)
{
    const float rest = 1 - error * error / (limit * limit);
    return (rest + fabsf(rest)) / 2;
}

static void measure_misfits(const tsr_rim *rim, const tsr_rim_edges *edges, float distance_limit,
                            float sine_limit, tsr_rim_misfits *restrict misfits, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tsr_position way;
        const float distance = tsr_rim_gap(rim, (tsr_position){edges->x[i], edges->y[i]}, &way);
        const tsr_position normal = tsr_rim_normal(rim, way);
        const float sine = normal.x * edges->normal_y[i] - normal.y * edges->normal_x[i];
        misfits->way_x[i] = way.x;
        misfits->way_y[i] = way.y;
        misfits->distance[i] = distance;
        misfits->near[i] = closeness(distance, distance_limit) * edges->presence[i];
        misfits->aligned[i] = closeness(sine, sine_limit);
    }
}

const tsr_circles_kernels tsr_scalar_circles = {.count_directions = count_directions,
                                                .measure_misfits = measure_misfits};
