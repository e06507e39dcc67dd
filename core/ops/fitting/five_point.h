/* Nister's solution for the essential matrix. */
#ifndef TARSIER_CORE_OPS_FITTING_FIVE_POINT_H
#define TARSIER_CORE_OPS_FITTING_FIVE_POINT_H

#include <tarsier/points.h>

/* Finds each E with to' E from = 0 for five pairs of rays, up to scale. Returns how many. */
int32_t tsr_solve_five_points(const tsr_vector3 from[5], const tsr_vector3 to[5],
                              double essentials[10][9]);

#endif
