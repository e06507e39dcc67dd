#include "core/ops/tracking/flow_points.h"

#include "core/base/check.h"

enum {
    MAX_ITERATIONS = 100
};

tsr_status tsr_check_iteration(tsr_error *error, int32_t window, int32_t least_window,
                               int32_t iterations, float epsilon)
{
    if (window < least_window || window > TSR_MAX_WINDOW || window % 2 == 0)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "window is %d; it must be odd and %d to %d",
                        window, least_window, TSR_MAX_WINDOW);
    TSR_TRY(tsr_check_int(error, "iterations", iterations, 1, MAX_ITERATIONS));
    return tsr_check_float(error, "epsilon", epsilon, 0, 1);
}

tsr_status tsr_check_starts(tsr_error *error, const char *name, const void *points, size_t count)
{
    if (count > INT32_MAX)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "count is %zu; it must be %d or less", count,
                        INT32_MAX);
    return count > 0 ? tsr_check_pointer(error, name, points) : TSR_OK;
}

tsr_status tsr_check_finite(tsr_error *error, const char *name, size_t index, float x, float y)
{
    if (isfinite(x) && isfinite(y))
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID, "%s[%zu] is at %g, %g; it must be finite", name,
                    index, (double)x, (double)y);
}

tsr_status tsr_run_on_points(tsr_context *context, size_t count, int32_t point_cost,
                             size_t scratch_bytes, tsr_stripe_driver driver, const void *job)
{
    TSR_TRY(tsr_reserve_worker_scratch(context, context->threads, scratch_bytes));
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, (tsr_window){0, 0, 1, (int32_t)count}, 0, point_cost);
    return tsr_run_stripes(context, &plan, scratch_bytes, driver, job);
}
