/* Fits a rim to its edges, scores it, and follows it down the pyramid. */
#include "core/ops/fitting/algebra.h"
#include "core/ops/hough/circles_edges.h"

enum {
    UNKNOWNS = 5, /* the members of a tsr_rim */
    ROUND_UNKNOWNS = 3
};

/* How an edge differs from the rim. */
typedef struct misfit {
    tsr_position way; /* from the centre */
    float distance;
    float sine; /* of the angle between their normals */
} misfit;

static inline misfit misfit_of(const tsr_rim *rim, const tsr_rim_edge *edge)
{
    tsr_position way;
    const float distance = tsr_rim_gap(rim, edge->place, &way);
    const tsr_position normal = tsr_rim_normal(rim, way);
    return (misfit){way, distance, normal.x * edge->normal.y - normal.y * edge->normal.x};
}

/* Falls from 1 to 0, which it reaches at the limit. */
static inline float closeness(float error, float limit)
{
    const float rest = 1 - error * error / (limit * limit);
    return rest > 0 ? rest : 0;
}

/* Real things are not quite round, by more pixels the larger they are. */
static float tolerance_of(const tsr_rim *rim, float pixels)
{
    return pixels + 0.02f * rim->radius;
}

/* The upper triangle of the normal equations, with their right side as the last column. */
typedef struct equations {
    float sums[UNKNOWNS][UNKNOWNS + 1];
} equations;

/* With Tukey's weights, which leave out edges beyond `limit`. */
static equations gather_equations(const tsr_rim *rim, const tsr_rim_edges *found, float limit)
{
    equations system = {0};
    for (int32_t i = 0; i < found->count; i++) {
        const misfit error = misfit_of(rim, &found->edges[i]);
        const float near = closeness(error.distance, limit);
        const float weight = near * near * closeness(error.sine, 0.45f);
        const float x = error.way.x, y = error.way.y;
        const float terms[UNKNOWNS + 1] = {x, y, 1, x * x - y * y, 2 * x * y, error.distance};
        TSR_UNROLL
        for (int32_t j = 0; j < UNKNOWNS; j++) {
            TSR_UNROLL
            for (int32_t k = j; k <= UNKNOWNS; k++)
                system.sums[j][k] += weight * terms[j] * terms[k];
        }
    }
    return system;
}

/* One step of Gauss-Newton. An arc fits many ellipses, so the rim is pulled towards a circle. False
 * if it runs away. */
static bool improve(tsr_rim *rim, const tsr_rim_edges *found, float limit, float pull_per_ray)
{
    const equations system = gather_equations(rim, found, limit);
    const double pull = (double)pull_per_ray * TSR_RIM_RAYS / found->ray_step, damping = 0.01;
    double matrix[UNKNOWNS * UNKNOWNS], steps[UNKNOWNS];
    for (int32_t j = 0; j < UNKNOWNS; j++) {
        for (int32_t k = j; k < UNKNOWNS; k++)
            matrix[j * UNKNOWNS + k] = matrix[k * UNKNOWNS + j] = (double)system.sums[j][k];
        matrix[j * UNKNOWNS + j] += j < ROUND_UNKNOWNS ? damping : pull;
        steps[j] = (double)system.sums[j][UNKNOWNS];
    }
    steps[ROUND_UNKNOWNS] -= pull * (double)rim->stretch;
    steps[ROUND_UNKNOWNS + 1] -= pull * (double)rim->shear;
    if (!tsr_cholesky(matrix, UNKNOWNS))
        return false;
    tsr_cholesky_solve(matrix, UNKNOWNS, steps);
    *rim =
        (tsr_rim){rim->x + (float)steps[0], rim->y + (float)steps[1], rim->radius + (float)steps[2],
                  rim->stretch + (float)steps[3], rim->shear + (float)steps[4]};
    return fabs(steps[0]) + fabs(steps[1]) + fabs(steps[2]) < 8 && rim->radius >= 2 &&
           fabsf(rim->stretch) + fabsf(rim->shear) < rim->radius / 2;
}

/* Texture has edges everywhere, but their signs change. So only the stretches between neighbouring
 * edges of one sign count, each by how well its ends fit. */
static tsr_found_rim judge(const tsr_rim *rim, const tsr_rim_edges *found, int32_t level)
{
    float weights[TSR_RIM_RAYS] = {0}, contrasts[TSR_RIM_RAYS] = {0};
    const float limit = tolerance_of(rim, 0.8f);
    for (int32_t i = 0; i < found->count; i++) {
        const tsr_rim_edge *edge = &found->edges[i];
        const misfit error = misfit_of(rim, edge);
        weights[edge->ray] = closeness(error.distance, limit) * closeness(error.sine, 0.4f);
        contrasts[edge->ray] = weights[edge->ray] > 0 ? edge->contrast : 0;
    }
    tsr_found_rim result = {tsr_scale_rim(*rim, (float)(1 << level)), .level = level};
    float sum = 0, strength = 0, side = 0;
    const int32_t step = found->ray_step;
    for (int32_t ray = 0; ray < TSR_RIM_RAYS; ray += step) {
        const int32_t next = (ray + step) % TSR_RIM_RAYS;
        if (contrasts[ray] * contrasts[next] <= 0)
            continue;
        const float weight = (weights[ray] + weights[next]) / 2;
        sum += weight;
        strength += weight * fabsf(contrasts[ray]);
        side += weight * contrasts[ray];
        result.rays |= (((uint64_t)1 << step) - 1) << ray;
    }
    result.score = sum * (float)step / TSR_RIM_RAYS;
    result.contrast = sum > 0 ? (side < 0 ? -strength : strength) / sum : 0;
    return result;
}

/* A guess from the votes is rougher than a rim that was fitted before. */
static bool fit_on_level(const tsr_circle_search *search, int32_t level, tsr_rim *rim,
                         bool is_guess, tsr_found_rim *result)
{
    tsr_rim_edges found;
    const float pull = is_guess ? 0.1f : 0.03f;
    if (!tsr_find_rim_edges(search, level, rim, search->params.min_score, &found) ||
        !improve(rim, &found, is_guess ? 2 : 1.5f, pull) ||
        !improve(rim, &found, tolerance_of(rim, 0.8f), pull))
        return false;
    *result = judge(rim, &found, level);
    return true;
}

/* The score, less what chance gives to a rim of so few pixels. */
static float merit_of(const tsr_found_rim *found)
{
    return found->score - fminf(2 * (float)(1 << found->level) / found->rim.radius, 0.5f);
}

/* Takes the rim from the finest level that shows it nearly as well as the best does, since blur and
 * noise spoil the finer ones. Gives the best merit, and keeps the score that belongs to it. */
static float descend(const tsr_circle_search *search, tsr_rim rim, tsr_found_rim *found)
{
    float merit = merit_of(found), score = found->score, contrast = fabsf(found->contrast);
    for (int32_t level = found->level - 1; level >= 0; level--) {
        tsr_found_rim finer;
        rim = tsr_scale_rim(rim, 2);
        if (!fit_on_level(search, level, &rim, false, &finer))
            break;
        if (merit_of(&finer) > merit) {
            merit = merit_of(&finer);
            score = finer.score;
        }
        if (finer.score < 0.75f * score)
            break;
        *found = finer;
        contrast = fmaxf(contrast, fabsf(finer.contrast));
        if (merit < 0.6f * search->params.min_score) /* it will not catch up */
            break;
    }
    found->score = score;
    found->contrast = copysignf(contrast, found->contrast);
    return merit;
}

bool tsr_fit_rim(const tsr_circle_search *search, int32_t level, tsr_rim guess,
                 tsr_found_rim *found)
{
    const tsr_hough_circles_params *params = &search->params;
    if (!fit_on_level(search, level, &guess, true, found) ||
        found->score < 0.8f * params->min_score)
        return false;
    /* On the source no finer level follows, so the edges are sought a second time. */
    tsr_rim refined = guess;
    tsr_found_rim again;
    if (level == 0 && fit_on_level(search, 0, &refined, false, &again) &&
        again.score > found->score)
        *found = again;
    const float merit = descend(search, guess, found);
    const tsr_rim *rim = &found->rim;
    const float excess = sqrtf(rim->stretch * rim->stretch + rim->shear * rim->shear);
    /* An ellipse has more ways to fit by chance. */
    return merit - excess / rim->radius >= params->min_score &&
           fabsf(found->contrast) >= params->min_contrast &&
           rim->radius - excess >= params->min_roundness * (rim->radius + excess);
}
