#include "core/ops/geometry/resize.h"

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/stripes.h"

#define FORMATS \
    (TSR_FORMAT_BIT(TSR_GRAY8) | TSR_FORMAT_BIT(TSR_GRAY16) | TSR_RGB_FORMATS | TSR_420_FORMATS)

typedef struct halve_job {
    const tsr_resize_kernels *kernels;
    const tsr_grid *source, *destination;
} halve_job;

static void halve_stripe(const void *argument, tsr_stripe *stripe)
{
    const halve_job *job = argument;
    const tsr_grid source = *job->source, destination = *job->destination;
    const tsr_resize_kernels kernels = *job->kernels;
    const ptrdiff_t stride = source.rows.stride;
    for (ptrdiff_t y = stripe->window.y0, end = stripe->window.y1; y < end; y++) {
        const uint8_t *upper = source.rows.first_row + 2 * y * stride;
        kernels.halve(upper, upper + stride,
                      destination.rows.first_row + y * destination.rows.stride,
                      (size_t)destination.width);
    }
}

static tsr_status resize_plane(tsr_context *context, const tsr_grid *from, const tsr_grid *to,
                               tsr_resize_method method, bool is_deep)
{
    if (method == TSR_RESIZE_NEAREST)
        return tsr_resize_to_nearest(context, from, to);
    if (from->step == 1 && from->width == 2 * to->width && from->height == 2 * to->height) {
        const halve_job job = {context->kernels->resize, from, to};
        const tsr_window whole = {0, 0, to->width, to->height};
        const tsr_stripe_plan plan = tsr_plan_stripes(context, whole, 0, 1);
        return tsr_run_stripes(context, &plan, 0, halve_stripe, &job);
    }
    if (method == TSR_RESIZE_BILINEAR && !is_deep)
        return tsr_resize_bilinear(context, from, to);
    if (!is_deep && tsr_area_has_three_taps(from->width, to->width) &&
        tsr_area_has_three_taps(from->height, to->height))
        return tsr_resize_by_three_taps(context, from, to);
    return tsr_resize_by_mixing(context, from, to, method, is_deep);
}

tsr_status tsr_resize(tsr_context *context, const tsr_image *source,
                      const tsr_resize_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_resize_params checked = TSR_RESIZE_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &checked, sizeof checked));
    TSR_TRY(tsr_check_int(error, "method", (int32_t)checked.method, TSR_RESIZE_BILINEAR,
                          TSR_RESIZE_NEAREST));
    TSR_TRY(tsr_check_image(context, "source", source, FORMATS));
    TSR_TRY(tsr_check_image(context, "destination", destination, TSR_FORMAT_BIT(source->format)));
    TSR_TRY(tsr_check_same_color_space(error, destination, source));
    TSR_TRY(tsr_check_disjoint(error, "destination", destination, "the source", source));
    if (context->device)
        return context->device->resize(context,
                                       &(tsr_resize_job){source, destination, checked.method});

    for (int32_t plane = 0; plane < tsr_format_planes(source->format); plane++) {
        const tsr_grid from = tsr_plane_grid(source, plane);
        const tsr_grid to = tsr_plane_grid(destination, plane);
        TSR_TRY(resize_plane(context, &from, &to, checked.method, source->format == TSR_GRAY16));
    }
    return TSR_OK;
}
