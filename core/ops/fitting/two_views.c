/* An essential matrix fits every still scene, but it is arbitrary if the camera only turned, and
 * one of two if the scene is flat. Those two simpler models are therefore fitted as well, and the
 * general one stands only if it explains matches that they do not. */
#include "core/ops/fitting/two_views.h"

#include "core/base/common.h"
#include "core/base/portable_math.h"
#include "core/ops/fitting/algebra.h"
#include "core/ops/fitting/evidence.h"
#include "core/ops/fitting/ray_pairs.h"

/* Among the general model's inliers, a simpler one that matters is soon found. */
enum {
    SIMPLE_ITERATIONS = 24
};

/* In variances of the noise: a match is beyond doubt off a model, or well on its epipolar line. */
#define OFF 16.0
#define ON 6.25
#define NOISE 9.0 /* or explained by noise */

#define WIDEST 9.0 /* in squares of the threshold */

/* A thing that moves by itself has at most these shares of the inliers, and of their width. */
#define THING_SHARE 0.25
#define THING_WIDTH 0.6

typedef struct motion {
    tsr_pose pose;
    double score, variance;
    uint32_t inliers;
} motion;

static tsr_selection inliers_of(tsr_consensus *c, const tsr_estimator *estimator,
                                const tsr_estimate *estimate)
{
    c->estimator = estimator;
    tsr_measure(c, estimate);
    return tsr_choose(c, c->squared_threshold);
}

static motion polished_motion(tsr_consensus *c, tsr_pose pose)
{
    c->estimator = &tsr_motion_estimator;
    const double score = tsr_polish(c, &pose);
    const double variance = tsr_noise_variance(c);
    return (motion){pose, score, variance, tsr_choose(c, c->squared_threshold).count};
}

/* False unless it holds most of the general model's inliers. */
static bool fit_simpler(tsr_consensus *c, const motion *general, const tsr_estimator *estimator,
                        tsr_estimate *simple)
{
    const tsr_selection pool = inliers_of(c, &tsr_motion_estimator, &general->pose);
    c->estimator = estimator;
    if (!tsr_search(c, pool, SIMPLE_ITERATIONS, simple))
        return false;
    const uint32_t count = inliers_of(c, estimator, simple).count;
    const bool is_more_than_a_sample = count > (uint32_t)estimator->sample_size + 2;
    if (2 * count < general->inliers || (count < general->inliers && !is_more_than_a_sample))
        return false;
    tsr_polish(c, simple);
    return true;
}

/* Whether the matches that are off the simpler model lie on the general one's epipolar lines more
 * often than if they were off in random directions, as noise and wrong matches are. */
static bool shows_clear_parallax(const tsr_consensus *c, const motion *general,
                                 const tsr_estimate *simple, double least)
{
    double off = 0, aligned = 0, expected = 0;
    const double band = fmin(ON * general->variance, c->squared_threshold);
    for (uint32_t i = 0; i < c->count; i++) {
        const double weight = c->weights[i];
        const double parallax = weight > 0 ? tsr_squared_parallax(c->matches, simple, i) : 0;
        if (!(parallax > fmax(OFF / ON * band, least)))
            continue;
        off += weight;
        expected += weight * sqrt(band / parallax) / TSR_PI;
        if (tsr_motion_estimator.squared_error(c->matches, &general->pose, i) <= band)
            aligned += weight;
    }
    /* Any two of them give an epipole, and a slight turn takes in a third. */
    return tsr_is_beyond_chance(aligned - 3, expected, off * off);
}

/* Parallax too small to tell in any one match still makes the errors larger along the epipolar
 * lines than across them. This is an F test at three deviations, with a floor because real noise is
 * not quite round. */
static bool shows_faint_parallax(const tsr_consensus *c, const motion *general,
                                 const tsr_estimate *simple, double least)
{
    double count = 0, along = 0, across = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        if (c->weights[i] == 0)
            continue;
        const double parallax = tsr_squared_parallax(c->matches, simple, i);
        const double error = tsr_motion_estimator.squared_error(c->matches, &general->pose, i);
        if (error <= c->squared_threshold && parallax <= 4 * OFF * general->variance) {
            count++;
            along += fmin(parallax - error, OFF * general->variance);
            across += error;
        }
    }
    const double spare = count - 2 * tsr_motion_estimator.freedom;
    if (spare < 1 || !(along > count * fmax(general->variance, least / OFF)))
        return false;
    const double ratio = along / across * spare / count;
    return ratio > 1.75 && (across == 0 || tsr_log(ratio) > 6 / sqrt(count));
}

/* The mean distance of some matches' rays from their mean. */
static double width_of(const tsr_ray_pair *pairs, tsr_selection some)
{
    tsr_vector3 mean = {0, 0, 0};
    for (uint32_t i = 0; i < some.count; i++)
        mean = tsr_add3(mean, tsr_scale3(pairs[some.indices[i]].from.unit, 1.0 / some.count));
    double width = 0;
    for (uint32_t i = 0; i < some.count; i++)
        width += tsr_length3(tsr_subtract3(pairs[some.indices[i]].from.unit, mean)) / some.count;
    return width;
}

/* A car before a still camera fits the same epipolar lines as a parked one before a moving camera.
 * But travel shifts things all over the picture, so a few in one part of it are taken to move. */
static bool is_parallax_local(tsr_consensus *c, const motion *general, const tsr_pose *rotation)
{
    const tsr_selection all = inliers_of(c, &tsr_motion_estimator, &general->pose);
    const double whole_width = width_of(c->matches, all);
    tsr_selection shifted = {c->chosen, 0};
    for (uint32_t i = 0; i < all.count; i++)
        if (tsr_squared_parallax(c->matches, rotation, all.indices[i]) > c->squared_threshold)
            c->chosen[shifted.count++] = all.indices[i];
    return shifted.count < THING_SHARE * all.count &&
           width_of(c->matches, shifted) < THING_WIDTH * whole_width;
}

/* A rolling shutter shifts points a little, so parallax within the threshold counts for less. */
static bool shows_travel(tsr_consensus *c, const motion *general, const tsr_pose *rotation)
{
    const double least = c->squared_threshold;
    return shows_faint_parallax(c, general, rotation, least) ||
           (shows_clear_parallax(c, general, rotation, least) &&
            !is_parallax_local(c, general, rotation));
}

/* A plane's homography is R + t n' for two motions (Ma, Soatto, Kosecka and Sastry), each with
 * either sign of t. False if it is a rotation. */
static bool decompose(const double homography[9], tsr_pose poses[2])
{
    double u[9], values[3], v[9];
    tsr_svd3(homography, u, values, v);
    const double most = values[0] / values[1], least = values[2] / values[1];
    if (!(most - fabs(least) > 1e-12 && most < 1e12))
        return false;
    const tsr_vector3 middle = tsr_column3(v, 1), mapped_middle = tsr_column3(u, 1);
    for (int32_t i = 0; i < 2; i++) {
        /* With `middle`, this spans the vectors that keep their length, which is the plane. */
        const tsr_vector3 kept = tsr_unit3(
            tsr_add3(tsr_scale3(tsr_column3(v, 0), sqrt(fabs(1 - least * least))),
                     tsr_scale3(tsr_column3(v, 2), (i ? -1 : 1) * sqrt(fabs(most * most - 1)))));
        const tsr_vector3 mapped = tsr_unit3(tsr_apply3(homography, kept));
        const tsr_vector3 normal = tsr_cross3(middle, kept);
        const tsr_vector3 turned_normal = tsr_cross3(mapped_middle, mapped);
        poses[i] = (tsr_pose){
            .translation = tsr_unit3(tsr_subtract3(
                tsr_scale3(tsr_apply3(homography, normal), 1 / values[1]), turned_normal))};
        tsr_add_outer3(poses[i].rotation, mapped_middle, middle);
        tsr_add_outer3(poses[i].rotation, mapped, kept);
        tsr_add_outer3(poses[i].rotation, turned_normal, normal);
    }
    return true;
}

/* Gives the translation the sign that puts the plane in front. Returns how many of its matches are
 * still behind a camera. */
static uint32_t face_forward(const tsr_consensus *c, tsr_selection plane, double variance,
                             tsr_pose *pose)
{
    tsr_pose poses[2] = {*pose, *pose};
    poses[1].translation = tsr_scale3(pose->translation, -1);
    double costs[2] = {0, 0};
    uint32_t behind[2] = {0, 0};
    for (uint32_t i = 0; i < 2 * plane.count; i++) {
        const double error =
            tsr_motion_estimator.squared_error(c->matches, &poses[i % 2], plane.indices[i / 2]);
        costs[i % 2] += fmin(error, OFF * variance);
        behind[i % 2] += error > OFF * variance;
    }
    *pose = poses[costs[1] < costs[0]];
    return behind[costs[1] < costs[0]];
}

static double trace(const tsr_pose *pose)
{
    return pose->rotation[0] + pose->rotation[4] + pose->rotation[8];
}

/* If most of the scene is a plane, either puts the plane's motion in the result, or leaves the best
 * of the motions that it suggests in `general`. */
static void consider_plane(tsr_consensus *c, motion *general, tsr_fit_result *result)
{
    tsr_estimate plane;
    tsr_pose poses[2];
    if (!fit_simpler(c, general, &tsr_plane_estimator, &plane) || !decompose(plane.rotation, poses))
        return;
    const tsr_selection on_plane = tsr_choose(c, c->squared_threshold);
    uint32_t behind[2];
    for (int32_t i = 0; i < 2; i++)
        behind[i] = face_forward(c, on_plane, general->variance, &poses[i]);
    for (int32_t i = 0; i < 2; i++) {
        const motion rival = polished_motion(c, poses[i]);
        if (rival.score > general->score)
            *general = rival;
    }
    if (shows_clear_parallax(c, general, &plane, 0) || shows_faint_parallax(c, general, &plane, 0))
        return;
    result->is_planar = true;
    result->is_ambiguous = behind[0] <= 2 * behind[1] + 1 && behind[1] <= 2 * behind[0] + 1;
    const bool is_second =
        result->is_ambiguous ? trace(&poses[1]) > trace(&poses[0]) : behind[1] < behind[0];
    general->pose = poses[is_second];
    if (result->is_ambiguous)
        result->alternative = poses[!is_second];
}

static void describe(const tsr_pose *pose, tsr_fit_result *result)
{
    const tsr_vector3 t = pose->translation;
    const double cross[9] = {0, -t.z, t.y, t.z, 0, -t.x, -t.y, t.x, 0};
    tsr_multiply3(cross, pose->rotation, result->matrix);
    result->has_direction = true;
    result->pose = *pose;
    result->direction = tsr_scale3(tsr_apply_transposed3(pose->rotation, t), -1);
}

/* Five points have no solution when the camera only turned and there is no noise. */
static bool find_only_rotation(tsr_consensus *c, tsr_points to, tsr_pose *pose)
{
    c->estimator = &tsr_rotation_estimator;
    if (!tsr_search(c, (tsr_selection){0}, c->limits.max_iterations, pose))
        return false;
    tsr_polish(c, pose);
    return tsr_choose(c, c->squared_threshold).count >= 5 && tsr_is_convincing(c, to);
}

/* A threshold near the noise cuts off many true matches. What is left then looks more precise than
 * it is, and the rest like parallax. So the models are refined and compared under a wider one. */
static void allow_for_noise(tsr_consensus *c, double asked)
{
    c->squared_threshold = WIDEST * asked;
    c->squared_threshold = fmax(asked, fmin(NOISE * tsr_noise_variance(c), WIDEST * asked));
}

static void choose_model(tsr_consensus *c, motion general, tsr_fit_result *result)
{
    tsr_pose rotation;
    if (fit_simpler(c, &general, &tsr_rotation_estimator, &rotation) &&
        !shows_travel(c, &general, &rotation)) {
        inliers_of(c, &tsr_rotation_estimator, &rotation);
        result->pose = rotation;
        return;
    }
    consider_plane(c, &general, result);
    inliers_of(c, &tsr_motion_estimator, &general.pose);
    describe(&general.pose, result);
}

bool tsr_find_motion(tsr_consensus *consensus, tsr_points to, tsr_fit_result *result)
{
    tsr_consensus *c = consensus;
    tsr_pose pose;
    c->estimator = &tsr_motion_estimator;
    if (!tsr_search(c, (tsr_selection){0}, c->limits.max_iterations, &pose))
        return find_only_rotation(c, to, &result->pose);
    motion general = polished_motion(c, pose);
    if (!tsr_is_convincing(c, to))
        return find_only_rotation(c, to, &result->pose);
    const double asked = c->squared_threshold;
    allow_for_noise(c, asked);
    if (c->squared_threshold > asked)
        general = polished_motion(c, general.pose);
    choose_model(c, general, result);
    c->squared_threshold = asked;
    return true;
}
