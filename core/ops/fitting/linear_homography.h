/* The homography that fits all of a list of matches. */
#ifndef TARSIER_CORE_OPS_FITTING_LINEAR_HOMOGRAPHY_H
#define TARSIER_CORE_OPS_FITTING_LINEAR_HOMOGRAPHY_H

#include "core/base/points.h"

/* Takes `from` to `to`, by the normalised direct linear transform. The nine entries have length 1,
 * and the sign that gives the middle of `from` a positive third coordinate. False if the points do
 * not determine it: they are fewer than four, all but one on a line, or not finite. */
bool tsr_linear_homography(tsr_points from, tsr_points to, double homography[9]);

/* The same for directions from a camera, of any length, which may point sideways or backwards. The
 * sign takes (x, y, 1) along its ray, not against it. */
bool tsr_linear_homography_to_rays(tsr_points from, const tsr_vector3 *rays, double homography[9]);

#endif
