#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/ops/hough/hough_segments.h"

#include <float.h>
#include <math.h>

/* Lets through a limit that was computed with other rounding, such as (float)M_PI. */
#define ANGLE_SLACK 1e-6f

static tsr_status check_angle(tsr_error *error, const char *name, float value, float low_degrees,
                              float high_degrees)
{
    if (value >= low_degrees * TSR_DEGREE - ANGLE_SLACK &&
        value <= high_degrees * TSR_DEGREE + ANGLE_SLACK)
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID, "%s is %g (%g degrees); it must be %g to %g degrees",
                    name, (double)value, (double)(value / TSR_DEGREE), (double)low_degrees,
                    (double)high_degrees);
}

static tsr_status check_numbers(tsr_error *error, const tsr_hough_lines_params *params)
{
    TSR_TRY(tsr_check_int(error, "min_votes", params->min_votes, 1, INT32_MAX));
    TSR_TRY(tsr_check_float(error, "rho_step", params->rho_step, 0.01f, TSR_MAX_SIDE));
    TSR_TRY(check_angle(error, "theta_step", params->theta_step, 0.001f, 180));
    TSR_TRY(check_angle(error, "min_theta", params->min_theta, -180, 360));
    TSR_TRY(check_angle(error, "max_theta", params->max_theta, -180, 360));
    TSR_TRY(
        check_angle(error, "max_theta - min_theta", params->max_theta - params->min_theta, 0, 180));
    if (params->min_distance != TSR_HOUGH_DISTINCT)
        TSR_TRY(tsr_check_float(error, "min_distance", params->min_distance, 0, FLT_MAX));
    return check_angle(error, "max_deviation", params->max_deviation, 0, 90);
}

/* Checks what lines and segments have in common, and completes the job. */
static tsr_status prepare(tsr_context *context, tsr_hough_job *job)
{
    const tsr_hough_lines_params *params = &job->params;
    TSR_TRY(check_numbers(&context->error, params));
    TSR_TRY(tsr_check_image(context, "edges", job->edges, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_mask(context, params->mask, job->edges));
    if (params->dx || params->dy) {
        TSR_TRY(
            tsr_check_companion(context, "dx", params->dx, TSR_FORMAT_BIT(TSR_S16), job->edges));
        TSR_TRY(
            tsr_check_companion(context, "dy", params->dy, TSR_FORMAT_BIT(TSR_S16), job->edges));
    }
    return tsr_plan_hough(&context->error, job);
}

static tsr_status run_on_cpu(tsr_context *context, const tsr_lines_job *job)
{
    tsr_arena shared = {0};
    tsr_take_hough_votes(&shared, &job->hough);
    tsr_take_line_filter(&shared, &job->hough);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    tsr_hough_votes votes = tsr_take_hough_votes(&shared, &job->hough);
    tsr_line_filter filter = tsr_take_line_filter(&shared, &job->hough);
    TSR_TRY(tsr_cast_votes(context, &votes));
    TSR_TRY(tsr_find_peaks(context, &votes));
    filter.angles = votes.angles;
    filter.edges = tsr_edge_bits_of(&votes);
    tsr_list_lines(&filter, votes.keys, votes.peaks, job);
    return TSR_OK;
}

tsr_status tsr_hough_lines(tsr_context *context, const tsr_image *edges,
                           const tsr_hough_lines_params *params, tsr_line *lines, size_t capacity,
                           tsr_count *count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_hough_job job = {.context = context, .edges = edges, .params = TSR_HOUGH_LINES_DEFAULTS};
    TSR_TRY(tsr_read_params(&context->error, params, &job.params, sizeof job.params));
    TSR_TRY(prepare(context, &job));
    TSR_TRY(tsr_check_list(&context->error, "lines", lines, capacity, count));
    const tsr_lines_job whole = {job, lines, capacity, count};
    return context->device ? context->device->hough_lines(context, &whole)
                           : run_on_cpu(context, &whole);
}

static tsr_hough_lines_params voting_params_of(const tsr_hough_segments_params *params)
{
    return (tsr_hough_lines_params){.size = sizeof(tsr_hough_lines_params),
                                    .min_votes = params->min_votes,
                                    .rho_step = params->rho_step,
                                    .theta_step = params->theta_step,
                                    .min_theta = params->min_theta,
                                    .max_theta = params->max_theta,
                                    .min_distance = params->min_distance,
                                    .max_deviation = params->max_deviation,
                                    .mask = params->mask,
                                    .dx = params->dx,
                                    .dy = params->dy};
}

/* The edge pixels that a segment needs. Below 15 of them, chance alignments in noise become common,
 * so a small min_votes lowers the count less than a large one would. */
static int32_t votes_of_length(const tsr_hough_segments_params *params, double length)
{
    const int32_t by_votes = tsr_max(params->min_votes / 2, tsr_min(params->min_votes, 20) * 3 / 4);
    return tsr_max(TSR_LEAST_HITS, tsr_min(by_votes, (int32_t)length / 2));
}

static tsr_status prepare_segments(tsr_context *context, const tsr_hough_segments_params *params,
                                   tsr_segments_job *job)
{
    TSR_TRY(tsr_check_float(&context->error, "min_distance", params->min_distance, 1, 100));
    TSR_TRY(tsr_check_float(&context->error, "min_length", params->min_length, 0, FLT_MAX));
    TSR_TRY(tsr_check_float(&context->error, "max_gap", params->max_gap, 0, FLT_MAX));
    job->hough.params = voting_params_of(params);
    TSR_TRY(prepare(context, &job->hough));

    const double length = fmin((double)params->min_length, 2 * TSR_MAX_SIDE);
    job->max_gap = params->max_gap;
    job->walks_per_peak = (int32_t)ceilf(params->rho_step);
    job->listed_votes = votes_of_length(params, length);
    job->listed_square_length = (int64_t)ceil(length * length);
    const double candidate_length = fmin(length, TSR_LONG_CANDIDATE);
    job->least_votes = votes_of_length(params, candidate_length);
    job->least_square_length = (int64_t)ceil(candidate_length * candidate_length);
    return TSR_OK;
}

tsr_status tsr_hough_segments(tsr_context *context, const tsr_image *edges,
                              const tsr_hough_segments_params *params, tsr_segment *segments,
                              size_t capacity, tsr_count *count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_hough_segments_params read = TSR_HOUGH_SEGMENTS_DEFAULTS;
    TSR_TRY(tsr_read_params(&context->error, params, &read, sizeof read));
    tsr_segments_job job = {.hough = {.context = context, .edges = edges},
                            .segments = segments,
                            .capacity = capacity,
                            .count = count};
    TSR_TRY(prepare_segments(context, &read, &job));
    TSR_TRY(tsr_check_list(&context->error, "segments", segments, capacity, count));
    return context->device ? context->device->hough_segments(context, &job)
                           : tsr_run_segments_on_cpu(context, &job);
}
