/* The methods of resizing, each for one plane. */
#ifndef TARSIER_CORE_OPS_GEOMETRY_RESIZE_H
#define TARSIER_CORE_OPS_GEOMETRY_RESIZE_H

#include "core/backend/kernels.h"
#include "core/base/context.h"
#include "core/base/planes.h"

#include <tarsier/resize.h>

/* Where the centres of `to` pixels lie among `from`, in steps of 1 / unit from the first centre and
 * at most at the last. They are rounded to the nearest step, or else down. */
void tsr_place_centres(int32_t from, int32_t to, uint32_t unit, bool to_nearest, uint32_t *centres);

tsr_status tsr_resize_bilinear(tsr_context *context, const tsr_grid *source,
                               const tsr_grid *destination);

/* The area method on 8 bits, where tsr_area_has_three_taps() holds for both axes. */
tsr_status tsr_resize_by_three_taps(tsr_context *context, const tsr_grid *source,
                                    const tsr_grid *destination);

/* The rest of the area method, and the bilinear one for a deep plane, which has one sample of 16
 * bits in each item. */
tsr_status tsr_resize_by_mixing(tsr_context *context, const tsr_grid *source,
                                const tsr_grid *destination, tsr_resize_method method,
                                bool is_deep);

tsr_status tsr_resize_to_nearest(tsr_context *context, const tsr_grid *source,
                                 const tsr_grid *destination);

#endif
