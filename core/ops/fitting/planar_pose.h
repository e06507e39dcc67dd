/* The two poses of a flat target. Nothing here needs a context or allocates. */
#ifndef TARSIER_CORE_OPS_FITTING_PLANAR_POSE_H
#define TARSIER_CORE_OPS_FITTING_PLANAR_POSE_H

#include "core/ops/fitting/estimate.h"
#include "core/ops/lens/optics.h"

/* For four or more points in any one plane, none of them wrong: the best pose and the one that is
 * tilted the other way, with their RMS errors in pixels. They are alike for a target that faces the
 * camera. The second error is infinite if that pose puts a point out of sight. False if the points
 * give no pose. */
bool tsr_planar_poses(const tsr_optics *optics, const tsr_vector3 *points, tsr_points pixels,
                      tsr_pose poses[2], double errors[2]);

/* The parts that a robust search for a pose shares. */

/* The matches of a pose's estimator. */
typedef struct tsr_sightings {
    const tsr_optics *optics;
    const tsr_vector3 *points;
    tsr_points pixels;
    tsr_vector3 center; /* which the object turns about; a far one would slow the solver */
    double radius;      /* the points' RMS distance from it */
    double axes[9];     /* the points' principal ones, as rows, the plane's normal last */
    bool is_flat;
} tsr_sightings;

/* Sets the centre and what follows it. */
void tsr_survey_points(tsr_sightings *sightings, tsr_selection selection);

tsr_xy tsr_reprojection_residual(const void *sightings, const tsr_pose *pose, uint32_t index);
void tsr_move_pose(const void *sightings, const double step[TSR_MAX_FREEDOM], tsr_pose *pose);

/* Refines poses[0] and finds the other from it, with results as from tsr_planar_poses(). */
void tsr_refine_both_poses(const tsr_sightings *sightings, tsr_selection selection,
                           tsr_pose poses[2], double errors[2]);

#endif
