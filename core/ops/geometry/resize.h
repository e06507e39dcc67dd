/* The methods of resizing, each for one plane. */
#ifndef TARSIER_CORE_OPS_GEOMETRY_RESIZE_H
#define TARSIER_CORE_OPS_GEOMETRY_RESIZE_H

#include "core/backend/kernels.h"
#include "core/base/context.h"
#include "core/base/planes.h"

#include <tarsier/resize.h>

tsr_status tsr_resize_bilinear(tsr_context *context, const tsr_grid *source,
                               const tsr_grid *destination);

/* The area method, and the bilinear one for a deep plane, which has one sample of 16 bits in each
 * item. */
tsr_status tsr_resize_by_mixing(tsr_context *context, const tsr_grid *source,
                                const tsr_grid *destination, tsr_resize_method method,
                                bool is_deep);

tsr_status tsr_resize_to_nearest(tsr_context *context, const tsr_grid *source,
                                 const tsr_grid *destination);

#endif
