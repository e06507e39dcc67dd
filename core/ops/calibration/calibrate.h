/* The stages of a calibration: a search for the focal length, then least squares over the lens and
 * the poses of all views. Lengths on the board are in squares. */
#ifndef TARSIER_CORE_OPS_CALIBRATION_CALIBRATE_H
#define TARSIER_CORE_OPS_CALIBRATION_CALIBRATE_H

#include "core/base/context.h"
#include "core/ops/fitting/planar_pose.h"

#include <tarsier/calibrate.h>

/* A fit frees the first so many of a lens's numbers, in this order:
 *   pinhole  fx, k1, cx, cy, fy, p1, p2, k2, k3
 *   fisheye  fx, k1, cx, cy, fy, k2, k3, k4
 * Until fy is free, it equals fx. */
enum {
    TSR_FIRST_UNKNOWNS = 2,
    TSR_FISHEYE_UNKNOWNS = 8,
    TSR_PINHOLE_UNKNOWNS = 9
};

typedef struct tsr_lens_fit {
    tsr_points corners;
    int32_t columns, rows, view_count;
    tsr_vector3 *board;
    tsr_lens lens;
    int32_t unknowns;
    tsr_calibration_view *views;
    double cost; /* the used views' sum of squared errors */
    /* Working memory. */
    int32_t *chosen;
    double *parameters, *solver;
} tsr_lens_fit;

tsr_status tsr_check_calibration(tsr_error *error, int32_t width, int32_t height, int32_t columns,
                                 int32_t rows, tsr_lens_model model);

/* Takes all arrays, once the counts are set. */
void tsr_take_lens_fit(tsr_arena *arena, tsr_lens_fit *fit);

tsr_points tsr_view_corners(const tsr_lens_fit *fit, int32_t view);

/* Of an ideal lens with the fit's model and centre, to within about 20%. */
double tsr_search_focal_length(const tsr_lens_fit *fit);

/* Finds each view's pose afresh for the present lens, and keeps the better of the two. True if that
 * got a used view out of a false minimum. */
bool tsr_pose_views(tsr_lens_fit *fit);

/* Improves the lens and the used views' poses, and holds the lens's other coefficients at 0. */
void tsr_fit_lens(tsr_lens_fit *fit, int32_t unknowns);

/* The variance of one coordinate of a corner, as the fit's errors show it. */
double tsr_corner_variance(const tsr_lens_fit *fit);

/* False if the views leave some number of the lens free. */
bool tsr_lens_fit_uncertainty(const tsr_lens_fit *fit, tsr_lens_uncertainty *uncertainty);

static inline int32_t tsr_used_views(const tsr_lens_fit *fit)
{
    int32_t count = 0;
    for (int32_t view = 0; view < fit->view_count; view++)
        count += fit->views[view].is_used;
    return count;
}

#endif
