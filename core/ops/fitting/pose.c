#include "core/base/check.h"
#include "core/base/context.h"
#include "core/base/vector2.h"
#include "core/ops/fitting/algebra.h"
#include "core/ops/fitting/evidence.h"
#include "core/ops/fitting/planar_pose.h"
#include "core/ops/fitting/polynomial.h"

#include <tarsier/pose.h>

typedef struct pose_matches {
    tsr_sightings sightings; /* first, so that the functions for those take this too */
    tsr_vector3 *rays;
} pose_matches;

static double squared_distance(tsr_vector3 a, tsr_vector3 b)
{
    const tsr_vector3 difference = tsr_subtract3(a, b);
    return tsr_dot3(difference, difference);
}

/* A triangle's own axes, as columns. False if it is a line. */
static bool axes_of(const tsr_vector3 corners[3], double axes[9])
{
    const tsr_vector3 x = tsr_unit3(tsr_subtract3(corners[1], corners[0]));
    const tsr_vector3 normal = tsr_cross3(x, tsr_unit3(tsr_subtract3(corners[2], corners[0])));
    const tsr_vector3 z = tsr_unit3(normal);
    tsr_from_columns3(x, tsr_cross3(z, x), z, axes);
    return tsr_length3(normal) > 1e-6;
}

/* Grunert's three-point solution. The points are at distances s, s (1 + y) and s (1 + x), and the
 * law of cosines for each side gives y = above(x) / below(x) and a quartic in x. Taking x and y
 * about 1, and chords for cosines, keeps a distant object's roots apart. */
static int32_t solve_three_points(const void *matches, const uint32_t *sample, tsr_pose *poses)
{
    const pose_matches *m = matches;
    tsr_vector3 points[3], rays[3];
    for (int32_t i = 0; i < 3; i++) {
        points[i] = m->sightings.points[sample[i]];
        rays[i] = m->rays[sample[i]];
    }
    double object_axes[9];
    if (!axes_of(points, object_axes))
        return 0;
    tsr_transpose3(object_axes, object_axes);
    const double base = squared_distance(points[0], points[2]);
    const double a = squared_distance(points[1], points[2]) / base;
    const double c = squared_distance(points[0], points[1]) / base;
    const double chord_a = squared_distance(rays[1], rays[2]);
    const double chord_b = squared_distance(rays[0], rays[2]);
    const double chord_c = squared_distance(rays[0], rays[1]);

    const tsr_polynomial side = {2, {chord_b, chord_b, 1}}; /* base / s^2 */
    const tsr_polynomial above = {
        2, {(a - c) * chord_b - chord_a + chord_c, (a - c) * chord_b - chord_a, a - c - 1}};
    const tsr_polynomial below = {1, {chord_a - chord_c, chord_a - 2}};
    const tsr_polynomial rest = {2, {chord_c - c * chord_b, -c * chord_b, -c}};
    tsr_polynomial below_squared = {0}, quartic = {0};
    tsr_add_product(&below_squared, 1, &below, &below);
    tsr_add_product(&quartic, 1, &above, &above);
    tsr_add_product(&quartic, chord_c, &above, &below);
    tsr_add_product(&quartic, 1, &rest, &below_squared);

    double roots[TSR_MAX_DEGREE];
    int32_t count = 0;
    for (int32_t i = tsr_real_roots(&quartic, roots) - 1; i >= 0; i--) {
        const double x = roots[i], y = tsr_evaluate(&above, x) / tsr_evaluate(&below, x);
        const double s = sqrt(base / tsr_evaluate(&side, x));
        const tsr_vector3 seen[3] = {tsr_scale3(rays[0], s), tsr_scale3(rays[1], s * (1 + y)),
                                     tsr_scale3(rays[2], s * (1 + x))};
        tsr_pose *pose = &poses[count];
        if (!(x > -1 && y > -1) || !axes_of(seen, pose->rotation))
            continue;
        tsr_multiply3(pose->rotation, object_axes, pose->rotation);
        pose->translation = tsr_subtract3(seen[0], tsr_apply3(pose->rotation, points[0]));
        count++;
    }
    return count;
}

/* A lens's formula folds back outside its model, where points could seem to be in the picture. */
static double squared_error(const void *matches, const tsr_pose *pose, uint32_t index)
{
    const tsr_sightings *s = matches;
    tsr_xy expected;
    if (!tsr_optics_project(s->optics, tsr_apply_pose(pose, s->points[index]), &expected))
        return HUGE_VAL;
    return tsr_squared_distance2(expected, tsr_point_at(s->pixels, index));
}

static const tsr_estimator estimator = {.sample_size = 3,
                                        .freedom = 6,
                                        .dimensions = 2,
                                        .solve = solve_three_points,
                                        .residual = tsr_reprojection_residual,
                                        .squared_error = squared_error,
                                        .move = tsr_move_pose};

static void read_matches(tsr_consensus *consensus, pose_matches *matches)
{
    tsr_sightings *sightings = &matches->sightings;
    tsr_selection usable = {consensus->chosen, 0};
    for (uint32_t i = 0; i < consensus->count; i++) {
        const tsr_vector3 point = sightings->points[i];
        const tsr_xy pixel = tsr_point_at(sightings->pixels, i);
        const bool is_usable = tsr_is_usable((tsr_xy){tsr_length3(point), 0}) &&
                               tsr_is_usable(pixel) &&
                               tsr_optics_unproject(sightings->optics, pixel, &matches->rays[i]);
        consensus->weights[i] = is_usable;
        if (is_usable)
            consensus->chosen[usable.count++] = i;
    }
    tsr_survey_points(sightings, usable);
    tsr_discount_crowds(consensus, sightings->pixels);
}

/* The search may have ended at the worse of a flat target's two poses. */
static void find_both_poses(tsr_consensus *consensus, const tsr_sightings *sightings,
                            tsr_pose_result *result)
{
    tsr_pose poses[2] = {result->poses[0]};
    double errors[2];
    const tsr_selection inliers = tsr_choose(consensus, consensus->squared_threshold);
    tsr_refine_both_poses(sightings, inliers, poses, errors);
    tsr_polish(consensus, &poses[0]);
    result->poses[0] = poses[0];
    if (!sightings->is_flat)
        return;
    double sum = 0;
    const tsr_selection settled = tsr_choose(consensus, consensus->squared_threshold);
    for (uint32_t i = 0; i < settled.count; i++)
        sum += squared_error(sightings, &poses[1], settled.indices[i]);
    result->count = 2;
    result->poses[1] = poses[1];
    result->errors[1] = sqrt(sum / settled.count);
}

static bool find_pose(tsr_consensus *consensus, pose_matches *matches, tsr_pose_result *result)
{
    tsr_sightings *sightings = &matches->sightings;
    read_matches(consensus, matches);
    if (!tsr_search(consensus, (tsr_selection){0}, consensus->limits.max_iterations, result->poses))
        return false;
    tsr_measure(consensus, result->poses);
    tsr_survey_points(sightings, tsr_choose(consensus, consensus->squared_threshold));
    tsr_polish(consensus, result->poses);
    result->count = 1;
    find_both_poses(consensus, sightings, result);
    return tsr_choose(consensus, consensus->squared_threshold).count > 3 &&
           tsr_is_convincing(consensus, sightings->pixels);
}

static void take_lists(tsr_arena *arena, tsr_consensus *consensus, pose_matches *matches)
{
    matches->rays = tsr_take(arena, tsr_take_consensus(arena, consensus), sizeof *matches->rays);
}

tsr_status tsr_find_pose(tsr_context *context, const tsr_lens *lens, const tsr_vector3 *points,
                         tsr_points pixels, const tsr_find_pose_params *params,
                         tsr_pose_result *result, uint8_t *inliers)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_find_pose_params p = TSR_FIND_POSE_DEFAULTS;
    tsr_consensus consensus;
    TSR_TRY(tsr_read_params(error, params, &p, sizeof p));
    TSR_TRY(tsr_lens_check(lens, error));
    TSR_TRY(tsr_check_points(error, "pixels", pixels));
    if (pixels.count > 0)
        TSR_TRY(tsr_check_pointer(error, "points", points));
    TSR_TRY(tsr_check_pointer(error, "result", result));
    const tsr_search_limits limits = {p.threshold, p.confidence, p.iterations, p.reserve};
    TSR_TRY(tsr_begin_consensus(error, limits, pixels.count, &consensus));

    const tsr_optics optics = tsr_optics_of(lens);
    pose_matches matches = {.sightings = {.optics = &optics, .points = points, .pixels = pixels}};
    tsr_arena arena = {0};
    take_lists(&arena, &consensus, &matches);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    take_lists(&arena, &consensus, &matches);
    consensus.estimator = &estimator;
    consensus.matches = &matches;

    memset(result, 0, sizeof *result);
    if (find_pose(&consensus, &matches, result)) {
        result->inliers = tsr_mark_inliers(&consensus, inliers, &result->errors[0]);
        if (result->count == 2)
            result->errors[1] = fmax(result->errors[1], result->errors[0]);
        return TSR_OK;
    }
    memset(result, 0, sizeof *result);
    if (inliers)
        memset(inliers, 0, pixels.count);
    return TSR_OK;
}
