#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/ops/geometry/pyramid.h"
#include "core/ops/tracking/flow_survey.h"

#include <float.h>

enum {
    LEAST_WINDOW = 5
};

typedef struct flow_job {
    tsr_flow_problem problem;
    tsr_flow_survey survey;
    int32_t rigid_levels;
    tsr_flow_result *results;
} flow_job;

/* The way back knows the guess and the neighbours' motion, but not the answer, which it would only
 * confirm. */
static bool comes_back(tsr_flow_search search, tsr_xy point, tsr_xy end, tsr_flow_hints hints)
{
    const double limit = (double)search.patches->params->max_round_trip;
    if (limit == 0)
        return true;
    const tsr_flow_search reverse = {search.problem, search.patches, search.to, search.from,
                                     search.answer_levels};
    hints.guessed = tsr_scale2(hints.guessed, -1);
    hints.expected = tsr_scale2(hints.expected, -1);
    const tsr_flow_match back = tsr_search_with_hints(&reverse, end, &hints);
    return back.outcome == TSR_FLOW_FOUND && tsr_is_within(back.at, point, limit);
}

static tsr_flow_match search_both_ways(const tsr_flow_search *search, tsr_xy point,
                                       const tsr_flow_hints *hints)
{
    tsr_flow_match match = tsr_search_with_hints(search, point, hints);
    if (match.outcome == TSR_FLOW_FOUND && !comes_back(*search, point, match.at, *hints))
        match.outcome = TSR_FLOW_INCONSISTENT;
    return match;
}

static tsr_flow_result follow(const flow_job *job, const tsr_flow_search *search, int32_t index)
{
    const tsr_position start = job->problem.points[index];
    const tsr_xy point = tsr_xy_of(start);
    if (!tsr_lies_inside(point, search->from->levels))
        return (tsr_flow_result){start.x, start.y, 0, TSR_FLOW_OUTSIDE};
    const tsr_flow_hints hints = tsr_survey_hints(&job->survey, index);
    tsr_flow_match match = search_both_ways(search, point, &hints);
    /* Something that passes by may have led a coarser level's larger window astray. */
    if (match.outcome == TSR_FLOW_INCONSISTENT && search->answer_levels > 1) {
        tsr_flow_search finest = *search;
        finest.answer_levels = 1;
        const tsr_flow_match again = search_both_ways(&finest, point, &hints);
        if (tsr_is_sure(&again))
            match = again;
    }
    return (tsr_flow_result){(float)match.at.x, (float)match.at.y, (float)match.correlation,
                             match.outcome};
}

static void flow_stripe(const void *argument, tsr_stripe *stripe)
{
    const flow_job *job = argument;
    tsr_flow_patches patches;
    tsr_flow_search search = tsr_begin_search(&job->problem, &stripe->scratch, &patches);
    search.answer_levels = job->rigid_levels;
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
    TSR_TRY(tsr_check_starts(error, name, positions, count));
    if (count > 0 && (uintptr_t)positions < (uintptr_t)(results + count) &&
        (uintptr_t)results < (uintptr_t)(positions + count))
        return TSR_FAIL(error, TSR_ERROR_INVALID, "results overlaps %s", name);
    for (size_t i = 0; i < count; i++)
        TSR_TRY(tsr_check_finite(error, name, i, positions[i].x, positions[i].y));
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
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    flow_job job = {
        {context->kernels, from, to, points, guesses ? guesses : points, .count = count},
        .results = results};
    TSR_TRY(tsr_require_cpu(context, "optical flow"));
    TSR_TRY(tsr_read_flow_params(error, params, &job.problem.params));
    TSR_TRY(check_pyramids(context, from, to));
    TSR_TRY(tsr_check_starts(error, "results", results, count));
    TSR_TRY(check_positions(error, "points", points, results, count));
    if (guesses)
        TSR_TRY(check_positions(error, "guesses", guesses, results, count));

    job.problem.texture_floor = tsr_texture_floor(from, &job.problem.params);
    TSR_TRY(tsr_survey_motion(context, &job.problem, &job.survey));
    job.rigid_levels = tsr_survey_rigid_levels(&job.survey);
    return tsr_run_searches(context, &job.problem, count, flow_stripe, &job);
}
