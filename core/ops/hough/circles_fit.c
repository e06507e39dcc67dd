/* Fits a rim to its edges, scores it, and follows it down the pyramid. */
#include "core/ops/hough/circles_edges.h"

enum {
    UNKNOWNS = 5, /* the members of a tsr_rim */
    ROUND_UNKNOWNS = 3,
    LANES = 4
};

/* Returns their count. */
static int32_t measure_misfits(const tsr_circle_search *search, const tsr_rim *rim,
                               const tsr_rim_edges *found, float distance_limit, float sine_limit,
                               tsr_rim_misfits *errors)
{
    const int32_t count = tsr_count_rays(found->ray_step);
    search->kernels->measure_misfits(rim, found, distance_limit, sine_limit, errors, (size_t)count);
    return count;
}

/* Real things are not quite round, by more pixels the larger they are. */
static float tolerance_of(const tsr_rim *rim, float pixels)
{
    return pixels + 0.02f * rim->radius;
}

/* The upper triangle of the normal equations, with their right side as the last column. */
typedef struct equations {
    double sums[UNKNOWNS][UNKNOWNS + 1];
} equations;

/* With Tukey's weights, which leave out edges beyond `limit`. Each lane has sums of its own. */
static equations gather_equations(const tsr_circle_search *search, const tsr_rim *rim,
                                  const tsr_rim_edges *found, float limit)
{
    tsr_rim_misfits errors;
    const int32_t rounds = measure_misfits(search, rim, found, limit, 0.45f, &errors) / LANES;
    float sums[UNKNOWNS][UNKNOWNS + 1][LANES];
    for (ptrdiff_t lane = 0; lane < LANES; lane++) {
        float own[UNKNOWNS][UNKNOWNS + 1] = {0};
        ptrdiff_t round = 0;
        do {
            const ptrdiff_t i = round * LANES + lane;
            const float weight = errors.near[i] * errors.near[i] * errors.aligned[i];
            const float x = errors.way_x[i], y = errors.way_y[i];
            const float terms[] = {x, y, 1, x * x - y * y, 2 * x * y, errors.distance[i]};
            TSR_UNROLL
            for (int32_t j = 0; j < UNKNOWNS; j++) {
                TSR_UNROLL
                for (int32_t k = j; k <= UNKNOWNS; k++)
                    own[j][k] += weight * terms[j] * terms[k];
            }
        } while (++round < rounds);
        TSR_UNROLL
        for (int32_t j = 0; j < UNKNOWNS; j++) {
            TSR_UNROLL
            for (int32_t k = j; k <= UNKNOWNS; k++)
                sums[j][k][lane] = own[j][k];
        }
    }
    equations system = {0};
    TSR_UNROLL
    for (int32_t j = 0; j < UNKNOWNS; j++) {
        TSR_UNROLL
        for (int32_t k = j; k <= UNKNOWNS; k++) {
            const float *lanes = sums[j][k];
            system.sums[j][k] = (double)((lanes[0] + lanes[1]) + (lanes[2] + lanes[3]));
        }
    }
    return system;
}

/* Gauss's elimination, which at this fixed size takes a fifth of the work of tsr_cholesky(). The
 * matrix is positive definite, unless rounding has spoilt it. */
static bool solve(equations system, double steps[UNKNOWNS])
{
    TSR_UNROLL
    for (int32_t j = 0; j < UNKNOWNS; j++) {
        const double *pivots = system.sums[j];
        if (!(pivots[j] > 0))
            return false;
        TSR_UNROLL
        for (int32_t i = j + 1; i < UNKNOWNS; i++) {
            TSR_UNROLL
            for (int32_t k = i; k <= UNKNOWNS; k++)
                system.sums[i][k] -= pivots[i] / pivots[j] * pivots[k];
        }
    }
    TSR_UNROLL
    for (int32_t j = UNKNOWNS - 1; j >= 0; j--) {
        steps[j] = system.sums[j][UNKNOWNS] / system.sums[j][j];
        TSR_UNROLL
        for (int32_t i = 0; i < j; i++)
            system.sums[i][UNKNOWNS] -= system.sums[i][j] * steps[j];
    }
    return true;
}

/* One step of Gauss-Newton. An arc fits many ellipses, so the rim is pulled towards a circle. False
 * if it runs away. */
static bool improve(const tsr_circle_search *search, tsr_rim *rim, const tsr_rim_edges *found,
                    float limit, float pull_per_ray)
{
    equations system = gather_equations(search, rim, found, limit);
    const double pull = (double)pull_per_ray * TSR_RIM_RAYS / found->ray_step, damping = 0.01;
    for (int32_t j = 0; j < UNKNOWNS; j++)
        system.sums[j][j] += j < ROUND_UNKNOWNS ? damping : pull;
    system.sums[ROUND_UNKNOWNS][UNKNOWNS] -= pull * (double)rim->stretch;
    system.sums[ROUND_UNKNOWNS + 1][UNKNOWNS] -= pull * (double)rim->shear;
    double steps[UNKNOWNS];
    if (!solve(system, steps))
        return false;
    *rim =
        (tsr_rim){rim->x + (float)steps[0], rim->y + (float)steps[1], rim->radius + (float)steps[2],
                  rim->stretch + (float)steps[3], rim->shear + (float)steps[4]};
    return fabs(steps[0]) + fabs(steps[1]) + fabs(steps[2]) < 8 && rim->radius >= 2 &&
           fabsf(rim->stretch) + fabsf(rim->shear) < rim->radius / 2;
}

/* Texture has edges everywhere, but their signs change. So only the stretches between neighbouring
 * edges of one sign count, each by how well its ends fit. */
static tsr_found_rim judge(const tsr_circle_search *search, const tsr_rim *rim,
                           const tsr_rim_edges *found, int32_t level)
{
    tsr_rim_misfits errors;
    const int32_t count =
        measure_misfits(search, rim, found, tolerance_of(rim, 0.8f), 0.4f, &errors);
    const int32_t step = found->ray_step;
    float weights[TSR_RIM_RAYS + 1], signs[TSR_RIM_RAYS + 1];
    for (int32_t i = 0; i < count; i++) {
        weights[i] = errors.near[i] * errors.aligned[i];
        signs[i] = found->contrast[i] * weights[i];
    }
    weights[count] = errors.near[0] * errors.aligned[0];
    signs[count] = found->contrast[0] * weights[count];
    tsr_found_rim result = {tsr_scale_rim(*rim, (float)(1 << level)), .level = level};
    float sum = 0, strength = 0, side = 0;
    uint64_t rays = ((uint64_t)1 << step) - 1;
    for (int32_t i = 0; i < count; i++, rays <<= step) {
        if (signs[i] * signs[i + 1] <= 0)
            continue;
        const float weight = (weights[i] + weights[i + 1]) / 2;
        sum += weight;
        strength += weight * fabsf(found->contrast[i]);
        side += weight * found->contrast[i];
        result.rays |= rays;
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
        !improve(search, rim, &found, is_guess ? 2 : 1.5f, pull) ||
        !improve(search, rim, &found, tolerance_of(rim, 0.8f), pull))
        return false;
    *result = judge(search, rim, &found, level);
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
