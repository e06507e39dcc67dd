#include "core/ops/fitting/fit.h"

#include "core/base/check.h"
#include "core/base/context.h"
#include "core/ops/fitting/evidence.h"
#include "core/ops/fitting/ray_pairs.h"
#include "core/ops/fitting/transforms.h"
#include "core/ops/fitting/two_views.h"
#include "core/ops/geometry/homography.h"

static tsr_search_limits limits_of(const tsr_fit_params *params)
{
    return (tsr_search_limits){params->threshold, params->confidence, params->iterations,
                               params->reserve};
}

tsr_status tsr_read_fit_params(tsr_error *error, const tsr_fit_params *given,
                               tsr_fit_params *params)
{
    *params = (tsr_fit_params)TSR_FIT_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    TSR_TRY(tsr_check_int(error, "model", (int32_t)params->model, 0, TSR_FIT_ESSENTIAL));
    const bool is_essential = params->model == TSR_FIT_ESSENTIAL;
    if (is_essential && !params->lens)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "the essential matrix needs a lens");
    if (params->lens)
        TSR_TRY(tsr_lens_check(params->lens, error));
    if (params->threshold == 0)
        params->threshold = is_essential ? 1 : 3;
    return tsr_check_search_limits(error, limits_of(params));
}

/* Reads a point, and undistorts it if there is a lens. */
static bool read_point(const tsr_optics *optics, tsr_points points, uint32_t index, tsr_xy *point)
{
    *point = tsr_point_at(points, index);
    if (optics) {
        const tsr_lens *lens = &optics->lens;
        tsr_vector3 ray;
        if (!tsr_optics_unproject(optics, *point, &ray) || ray.z <= 0)
            return false;
        *point = (tsr_xy){lens->fx * ray.x / ray.z + lens->cx, lens->fy * ray.y / ray.z + lens->cy};
    }
    return tsr_is_usable(*point);
}

static bool fit_transform(tsr_consensus *c, tsr_points from, tsr_points to,
                          const tsr_optics *optics, tsr_point_pair *pairs, tsr_fit_result *result)
{
    for (uint32_t i = 0; i < c->count; i++)
        c->weights[i] =
            read_point(optics, from, i, &pairs[i].from) && read_point(optics, to, i, &pairs[i].to);
    tsr_discount_crowds(c, to);
    tsr_estimate estimate;
    if (!tsr_search(c, (tsr_selection){0}, c->limits.max_iterations, &estimate))
        return false;
    tsr_polish(c, &estimate);
    memcpy(result->matrix, estimate.rotation, sizeof result->matrix);
    if (c->estimator == &tsr_transform_estimators[TSR_FIT_HOMOGRAPHY])
        tsr_normalize_homography(result->matrix);
    return tsr_is_convincing(c, TSR_POINTS_AT(pairs, to.x, c->count));
}

static bool fit_motion(tsr_consensus *c, tsr_points from, tsr_points to, const tsr_optics *optics,
                       tsr_ray_pair *pairs, tsr_fit_result *result)
{
    for (uint32_t i = 0; i < c->count; i++) {
        const tsr_xy a = tsr_point_at(from, i), b = tsr_point_at(to, i);
        c->weights[i] = tsr_is_usable(a) && tsr_is_usable(b) &&
                        tsr_ray_at(optics, a, &pairs[i].from) &&
                        tsr_ray_at(optics, b, &pairs[i].to);
    }
    /* A crowd in either picture could be taken for an epipole. */
    tsr_discount_crowds(c, from);
    tsr_discount_crowds(c, to);
    return tsr_find_motion(c, to, result);
}

static void *take_lists(tsr_arena *arena, tsr_consensus *consensus, tsr_fit_model model)
{
    return tsr_take(arena, tsr_take_consensus(arena, consensus),
                    model == TSR_FIT_ESSENTIAL ? sizeof(tsr_ray_pair) : sizeof(tsr_point_pair));
}

static bool fit(tsr_consensus *consensus, tsr_points from, tsr_points to,
                const tsr_fit_params *params, void *pairs, tsr_fit_result *result)
{
    const tsr_optics optics = params->lens ? tsr_optics_of(params->lens) : (tsr_optics){0};
    consensus->matches = pairs;
    if (consensus->count == 0)
        return false;
    if (params->model == TSR_FIT_ESSENTIAL)
        return fit_motion(consensus, from, to, &optics, pairs, result);
    consensus->estimator = &tsr_transform_estimators[params->model];
    return fit_transform(consensus, from, to, params->lens ? &optics : NULL, pairs, result);
}

tsr_status tsr_fit(tsr_context *context, tsr_points from, tsr_points to,
                   const tsr_fit_params *params, tsr_fit_result *result, uint8_t *inliers)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_fit_params checked;
    tsr_consensus consensus;
    TSR_TRY(tsr_read_fit_params(error, params, &checked));
    TSR_TRY(tsr_check_points(error, "from", from));
    TSR_TRY(tsr_check_points(error, "to", to));
    if (from.count != to.count)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "from has %zu points, but to has %zu", from.count,
                        to.count);
    TSR_TRY(tsr_check_pointer(error, "result", result));
    TSR_TRY(tsr_begin_consensus(error, limits_of(&checked), to.count, &consensus));

    tsr_arena arena = {0};
    take_lists(&arena, &consensus, checked.model);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    void *pairs = take_lists(&arena, &consensus, checked.model);

    memset(result, 0, sizeof *result);
    if (fit(&consensus, from, to, &checked, pairs, result)) {
        result->is_found = true;
        result->inliers = tsr_mark_inliers(&consensus, inliers, &result->error);
        return TSR_OK;
    }
    memset(result, 0, sizeof *result);
    if (inliers)
        memset(inliers, 0, to.count);
    return TSR_OK;
}
