/* What the operations on lists of points share. */
#ifndef TARSIER_CORE_OPS_TRACKING_FLOW_POINTS_H
#define TARSIER_CORE_OPS_TRACKING_FLOW_POINTS_H

#include "core/backend/kernels.h"
#include "core/base/context.h"
#include "core/base/stripes.h"
#include "core/base/vector2.h"

#include <math.h>
#include <tarsier/flow.h>

#define TSR_MAX_WINDOW 63

/* The symmetric matrix of the sums of gradients' products. */
typedef struct tsr_tensor {
    double xx, xy, yy;
} tsr_tensor;

static inline bool tsr_is_within(tsr_xy a, tsr_xy b, double distance)
{
    return tsr_squared_distance2(a, b) <= distance * distance;
}

static inline double tsr_least_eigenvalue(tsr_tensor m)
{
    return (m.xx + m.yy - sqrt((m.xx - m.yy) * (m.xx - m.yy) + 4 * m.xy * m.xy)) / 2;
}

static inline double tsr_determinant(tsr_tensor m)
{
    return m.xx * m.yy - m.xy * m.xy;
}

/* False where rounding alone could have made the determinant, as along a straight edge. */
static inline bool tsr_is_solvable(tsr_tensor m)
{
    return tsr_determinant(m) > 1e-6 * (m.xx + m.yy) * (m.xx + m.yy);
}

static inline tsr_xy tsr_solve(tsr_tensor m, tsr_xy v)
{
    const double inverse = 1 / tsr_determinant(m);
    return (tsr_xy){(m.yy * v.x - m.xy * v.y) * inverse, (m.xx * v.y - m.xy * v.x) * inverse};
}

/* False for NaN too. */
static inline bool tsr_lies_inside(tsr_xy at, const tsr_image *image)
{
    return at.x >= 0 && at.y >= 0 && at.x <= image->width - 1 && at.y <= image->height - 1;
}

/* A position, rounded to where a patch can be sampled. */
typedef struct tsr_anchor {
    tsr_xy at;
    tsr_point pixel, fraction;
} tsr_anchor;

static inline tsr_anchor tsr_anchor_near(tsr_xy at)
{
    const int32_t x = (int32_t)floor(at.x * TSR_PATCH_PIXEL + 0.5);
    const int32_t y = (int32_t)floor(at.y * TSR_PATCH_PIXEL + 0.5);
    return (tsr_anchor){{(double)x / TSR_PATCH_PIXEL, (double)y / TSR_PATCH_PIXEL},
                        {x >> TSR_PATCH_FRACTION_BITS, y >> TSR_PATCH_FRACTION_BITS},
                        {x & (TSR_PATCH_PIXEL - 1), y & (TSR_PATCH_PIXEL - 1)}};
}

/* Checks how a window is moved until it settles. */
tsr_status tsr_check_iteration(tsr_error *error, int32_t window, int32_t least_window,
                               int32_t iterations, float epsilon);

/* `points` may be NULL if there are none. */
tsr_status tsr_check_starts(tsr_error *error, const char *name, const void *points, size_t count);

/* For entry `index` of the list `name`. */
tsr_status tsr_check_finite(tsr_error *error, const char *name, size_t index, float x, float y);

/* Runs `driver` on stripes whose rows are the points' indices. Scratch is reserved for every
 * thread, even without points, so that a longer list allocates nothing. */
tsr_status tsr_run_on_points(tsr_context *context, size_t count, int32_t point_cost,
                             size_t scratch_bytes, tsr_stripe_driver driver, const void *job);

/* Fills in the defaults, and checks the rest. */
tsr_status tsr_read_flow_params(tsr_error *error, const tsr_flow_params *given,
                                tsr_flow_params *params);

#endif
