#include "core/ops/geometry/resize.h"

#include "core/backend/device.h"
#include "core/base/check.h"

#define FORMATS \
    (TSR_FORMAT_BIT(TSR_GRAY8) | TSR_FORMAT_BIT(TSR_GRAY16) | TSR_RGB_FORMATS | TSR_420_FORMATS)

tsr_status tsr_resize(tsr_context *context, const tsr_image *source,
                      const tsr_resize_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_resize_params checked = TSR_RESIZE_DEFAULTS;
    TSR_TRY(tsr_require_cpu(context, "resizing"));
    TSR_TRY(tsr_read_params(error, params, &checked, sizeof checked));
    TSR_TRY(tsr_check_int(error, "method", (int32_t)checked.method, TSR_RESIZE_BILINEAR,
                          TSR_RESIZE_NEAREST));
    TSR_TRY(tsr_check_image(context, "source", source, FORMATS));
    TSR_TRY(tsr_check_image(context, "destination", destination, TSR_FORMAT_BIT(source->format)));
    TSR_TRY(tsr_check_same_color_space(error, destination, source));
    TSR_TRY(tsr_check_disjoint(error, "destination", destination, "the source", source));

    for (int32_t plane = 0; plane < tsr_format_planes(source->format); plane++) {
        const tsr_grid from = tsr_plane_grid(source, plane);
        const tsr_grid to = tsr_plane_grid(destination, plane);
        TSR_TRY(checked.method == TSR_RESIZE_NEAREST
                    ? tsr_resize_to_nearest(context, &from, &to)
                    : tsr_resize_by_mixing(context, &from, &to, checked.method,
                                           source->format == TSR_GRAY16));
    }
    return TSR_OK;
}
