/* Where a calibration starts. The usual closed form needs a lens without distortion, so instead
 * each focal length is tried, from a fisheye's that sees all round to a telescope's. */
#include "core/ops/calibration/calibrate.h"

#include <math.h>

enum {
    TRIED_VIEWS = 8,
    TRIED_LENGTHS = 17,
    SIDE = 3 /* of the grid of corners that stands for a view */
};

/* In sides of the picture. The last is 25. */
#define SHORTEST_LENGTH 0.115
#define LENGTH_FACTOR 1.4

tsr_points tsr_view_corners(const tsr_lens_fit *fit, int32_t view)
{
    tsr_points corners = fit->corners;
    corners.count = (size_t)fit->columns * (size_t)fit->rows;
    corners.first = (char *)corners.first + (size_t)view * corners.count * corners.stride;
    return corners;
}

static double error_of_best_pose(const tsr_lens_fit *fit, const tsr_optics *optics, int32_t view)
{
    tsr_vector3 points[SIDE * SIDE];
    tsr_xy pixels[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t column = i % SIDE * (fit->columns - 1) / (SIDE - 1);
        const int32_t row = i / SIDE * (fit->rows - 1) / (SIDE - 1);
        const int32_t index = row * fit->columns + column;
        points[i] = fit->board[index];
        pixels[i] = tsr_point_at(tsr_view_corners(fit, view), (size_t)index);
    }
    tsr_pose poses[2];
    double errors[2];
    return tsr_planar_poses(optics, points, TSR_POINTS(pixels, SIDE * SIDE), poses, errors)
               ? errors[0]
               : TSR_MAX_SIDE;
}

/* The views' errors are multiplied, so that a bad view has no more say than a good one. */
double tsr_search_focal_length(const tsr_lens_fit *fit)
{
    const int32_t count = tsr_min(fit->view_count, TRIED_VIEWS);
    tsr_lens lens = fit->lens;
    double best = lens.fx = SHORTEST_LENGTH * tsr_max(lens.width, lens.height);
    double least = HUGE_VAL;
    for (int32_t i = 0; i < TRIED_LENGTHS; i++) {
        lens.fy = lens.fx;
        const tsr_optics optics = tsr_optics_of(&lens);
        double product = 1;
        for (int32_t k = 0; k < count; k++)
            product *= 0.1 + error_of_best_pose(fit, &optics, k * fit->view_count / count);
        if (product < least) {
            least = product;
            best = lens.fx;
        }
        lens.fx *= LENGTH_FACTOR;
    }
    return best;
}

bool tsr_pose_views(tsr_lens_fit *fit)
{
    const tsr_optics optics = tsr_optics_of(&fit->lens);
    bool has_escaped = false;
    for (int32_t i = 0; i < fit->view_count; i++) {
        tsr_calibration_view *view = &fit->views[i];
        tsr_pose poses[2];
        double errors[2];
        if (!view->is_used) /* its error is from another lens */
            view->rms = HUGE_VAL;
        if (!tsr_planar_poses(&optics, fit->board, tsr_view_corners(fit, i), poses, errors) ||
            !(errors[0] < 0.999 * view->rms))
            continue;
        has_escaped |= view->is_used;
        view->pose = poses[0];
        view->rms = errors[0];
    }
    return has_escaped;
}
