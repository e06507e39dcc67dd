/* Reading and writing a list of points, whatever its coordinates are stored as. */
#ifndef TARSIER_CORE_BASE_POINTS_H
#define TARSIER_CORE_BASE_POINTS_H

#include <tarsier/points.h>

typedef struct tsr_xy {
    double x, y;
} tsr_xy;

/* The list can be addressed. Its values are not looked at. */
tsr_status tsr_check_points(tsr_error *error, const char *name, tsr_points points);

/* The same, and every coordinate is finite. */
tsr_status tsr_check_finite_points(tsr_error *error, const char *name, tsr_points points);

tsr_xy tsr_point_at(tsr_points points, size_t index);

/* The list holds floats or doubles. */
void tsr_set_point(tsr_points points, size_t index, tsr_xy point);

#endif
