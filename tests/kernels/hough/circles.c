#include "core/backend/hough/circles_rim.h"
#include "tests/kernels/harness.h"

static void count_directions(kernel_trial *trial)
{
    const size_t length = trial->count + TSR_CIRCLE_SPANS;
    uint16_t *upper = trial_integers(trial, length, 2, 0, UINT16_MAX);
    uint16_t *lower = trial_integers(trial, length, 2, 0, UINT16_MAX);
    for (size_t i = 0; i < length; i++) { /* or nearly every square would have all bits */
        upper[i] &= (uint16_t)random_bits(&trial->random);
        lower[i] &= upper[i] >> 1;
    }
    trial->kernels->circles->count_directions(upper, lower, (uint8_t)(8 * trial->variant),
                                              trial_output(trial, trial->count, 1), trial->count);
}

/* The edges lie within a few pixels of the rim, on both sides of each limit. The first lies at the
 * centre. */
static void measure_misfits(kernel_trial *trial)
{
    const float *shape = trial_floats(trial, 5, -1, 1);
    const float oval = (float)trial->variant;
    const tsr_rim rim = {50 + shape[0], 40 + shape[1], 9 + shape[2], oval * shape[3],
                         oval * shape[4]};
    const float *angles = trial_floats(trial, TSR_RIM_RAYS, -3.2f, 3.2f);
    const float *gaps = trial_floats(trial, TSR_RIM_RAYS, -3, 3);
    const float *turns = trial_floats(trial, TSR_RIM_RAYS, -0.7f, 0.7f);
    tsr_rim_edges edges = {0};
    for (size_t i = 0; i < TSR_RIM_RAYS; i++) {
        const float reach = i > 0 ? rim.radius + gaps[i] : 0;
        edges.x[i] = rim.x + reach * cosf(angles[i]);
        edges.y[i] = rim.y + reach * sinf(angles[i]);
        edges.normal_x[i] = cosf(angles[i] + turns[i]);
        edges.normal_y[i] = sinf(angles[i] + turns[i]);
        edges.presence[i] = i % 7 == 3 ? 0.0f : 1.0f;
    }
    trial->kernels->circles->measure_misfits(
        &rim, &edges, 1.5f, 0.45f,
        trial_output(trial, sizeof(tsr_rim_misfits) / sizeof(float), sizeof(float)),
        trial->count % (TSR_RIM_RAYS + 1));
}

const kernel_case circles_cases[] = {
    {"count directions", count_directions, 2}, {"measure misfits", measure_misfits, 2}, {0}};
