#include "core/base/check.h"
#include "core/base/device.h"
#include "core/ops/flow_search.h"
#include "core/ops/pyramid.h"

#include <float.h>

enum {
    LEAST_WINDOW = 5,
    COST_OF_WINDOW_PIXEL = 20 /* on one level */
};

typedef struct flow_job {
    const tsr_kernels *kernels;
    const tsr_pyramid *from, *to;
    const tsr_position *points, *guesses;
    tsr_flow_params params;
    tsr_flow_result *results;
} flow_job;

static tsr_flow_result follow(const flow_job *job, tsr_flow_search *search, int32_t index)
{
    const tsr_vector point = {(double)job->points[index].x, (double)job->points[index].y};
    const tsr_vector guess = {(double)job->guesses[index].x, (double)job->guesses[index].y};
    tsr_flow_result result = tsr_search_flow(search, job->from, job->to, point, guess);
    const double limit = (double)job->params.max_round_trip;
    if (result.outcome != TSR_FLOW_FOUND || limit == 0)
        return result;

    /* The way back knows the guess, but not the answer, which it would only confirm. */
    const tsr_vector end = {(double)result.x, (double)result.y};
    const tsr_vector guess_back = {end.x - (guess.x - point.x), end.y - (guess.y - point.y)};
    const tsr_flow_result back = tsr_search_flow(search, job->to, job->from, end, guess_back);
    if (back.outcome != TSR_FLOW_FOUND ||
        tsr_distance_squared((tsr_vector){(double)back.x, (double)back.y}, point) > limit * limit)
        result.outcome = TSR_FLOW_INCONSISTENT;
    return result;
}

static void flow_stripe(const void *argument, tsr_stripe *stripe)
{
    const flow_job *job = argument;
    tsr_flow_search search = tsr_take_flow_search(&stripe->scratch, job->kernels, &job->params);
    for (int32_t i = stripe->window.y0; i < stripe->window.y1; i++)
        job->results[i] = follow(job, &search, i);
}

tsr_status tsr_read_flow_params(tsr_error *error, const tsr_flow_params *given,
                                tsr_flow_params *params)
{
    *params = (tsr_flow_params)TSR_FLOW_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    params->size = sizeof *params;
    TSR_TRY(tsr_check_iteration(error, params->window, LEAST_WINDOW, params->iterations,
                                params->epsilon));
    TSR_TRY(tsr_check_int(error, "levels", params->levels, 1, TSR_MAX_LEVELS));
    TSR_TRY(tsr_check_float(error, "min_eigenvalue", params->min_eigenvalue, 0, FLT_MAX));
    TSR_TRY(tsr_check_float(error, "min_correlation", params->min_correlation, -1, 1));
    return tsr_check_float(error, "max_round_trip", params->max_round_trip, 0, FLT_MAX);
}

static tsr_status check_positions(tsr_error *error, const char *name, const tsr_position *positions,
                                  const tsr_flow_result *results, size_t count)
{
    TSR_TRY(tsr_check_points(error, name, positions, count));
    if (count > 0 && (uintptr_t)positions < (uintptr_t)(results + count) &&
        (uintptr_t)results < (uintptr_t)(positions + count))
        return TSR_FAIL(error, TSR_ERROR_INVALID, "results overlaps %s", name);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(positions[i].x) || !isfinite(positions[i].y))
            return TSR_FAIL(error, TSR_ERROR_INVALID, "%s[%zu] is at %g, %g; it must be finite",
                            name, i, (double)positions[i].x, (double)positions[i].y);
    return TSR_OK;
}

static tsr_status check_pyramids(tsr_context *context, const tsr_pyramid *from,
                                 const tsr_pyramid *to)
{
    TSR_TRY(tsr_check_pointer(&context->error, "from", from));
    TSR_TRY(tsr_check_pointer(&context->error, "to", to));
    return tsr_check_companion(context, "to", to->levels, TSR_FORMAT_BIT(TSR_GRAY8), from->levels);
}

tsr_status tsr_flow(tsr_context *context, const tsr_pyramid *from, const tsr_pyramid *to,
                    const tsr_position *points, const tsr_position *guesses, size_t count,
                    const tsr_flow_params *params, tsr_flow_result *results)
{
    if (!context)
        return TSR_ERROR_INVALID;
    tsr_error *error = &context->error;
    flow_job job = {context->kernels,  from, to, points, guesses ? guesses : points,
                    .results = results};
    TSR_TRY(tsr_require_cpu(context, "optical flow"));
    TSR_TRY(tsr_read_flow_params(error, params, &job.params));
    TSR_TRY(check_pyramids(context, from, to));
    TSR_TRY(tsr_check_points(error, "results", results, count));
    TSR_TRY(check_positions(error, "points", points, results, count));
    if (guesses)
        TSR_TRY(check_positions(error, "guesses", guesses, results, count));

    tsr_arena needed = {0};
    tsr_take_flow_search(&needed, job.kernels, &job.params);
    const int32_t cost =
        COST_OF_WINDOW_PIXEL * job.params.window * job.params.window * job.params.levels;
    return tsr_run_on_points(context, count, cost, needed.used, flow_stripe, &job);
}
