/* One point through a lens. Lenses have passed tsr_lens_check(). */
#ifndef TARSIER_CORE_OPS_LENS_OPTICS_H
#define TARSIER_CORE_OPS_LENS_OPTICS_H

#include "core/base/points.h"

#include <tarsier/lens.h>

typedef struct tsr_optics {
    tsr_lens lens;
    double reach; /* where the model folds back: a tangent, or a fisheye's angle; may be infinite */
} tsr_optics;

/* Costs as much as some hundred projections, so keep the result for a whole list. */
tsr_optics tsr_optics_of(const tsr_lens *lens);

/* False, with the result untouched, beyond the model's reach or for what is not finite. */
bool tsr_optics_project(const tsr_optics *optics, tsr_vector3 ray, tsr_xy *pixel);
bool tsr_optics_unproject(const tsr_optics *optics, tsr_xy pixel, tsr_vector3 *unit_ray);

/* The bare formula, for a solver: smooth also past the fold. A pinhole needs a z other than 0. */
tsr_xy tsr_lens_formula(const tsr_lens *lens, tsr_vector3 ray);

/* tsr_lens_check(), and the lens has a size. */
tsr_status tsr_check_sized_lens(tsr_error *error, const tsr_lens *lens);

/* Both take and give rays of the real camera. False for a ray that is not ahead of the pinhole. */
bool tsr_pinhole_project(const tsr_pinhole *pinhole, tsr_vector3 ray, tsr_xy *pixel);
tsr_vector3 tsr_pinhole_unproject(const tsr_pinhole *pinhole, tsr_xy pixel);

#endif
