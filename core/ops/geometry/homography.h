/* Homographies, as 3x3 matrices by rows. */
#ifndef TARSIER_CORE_OPS_GEOMETRY_HOMOGRAPHY_H
#define TARSIER_CORE_OPS_GEOMETRY_HOMOGRAPHY_H

#include "core/base/points.h"

/* tsr_homography_from_quad() without a cause, for loops. False if there is none. */
bool tsr_solve_homography(const tsr_xy from[4], const tsr_xy to[4], double homography[9]);

/* Makes the last entry 1, or where that is 0 but for rounding, the largest. */
void tsr_normalize_homography(double homography[9]);

/* The inverse times the determinant, which it returns. The two arrays differ. */
double tsr_adjugate(const double matrix[9], double adjugate[9]);

#endif
