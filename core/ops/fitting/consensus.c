#include "core/ops/fitting/consensus.h"

#include "core/base/check.h"
#include "core/base/portable_math.h"
#include "core/base/vector2.h"

#include <float.h>
#include <math.h>
#include <tarsier/fit.h>

enum {
    /* Noise makes some samples of only inliers poor, so the first such is not enough. */
    LEAST_ITERATIONS = 16,
    DRAWS_OF_EACH = 8, /* with few matches, stop once each sample is drawn about this often */
    MOST_DRAWS = 100,
    LOCAL_MATCHES = 48,
    LOCAL_ROUNDS = 3,
    LOCAL_ITERATIONS = 2,
    POLISH_ROUNDS = 6,
    POLISH_ITERATIONS = 20
};

/* The matches whose points lie in one square of the threshold's size. */
typedef struct tsr_crowd {
    uint32_t first, size;
} tsr_crowd;

tsr_status tsr_check_search_limits(tsr_error *error, tsr_search_limits limits)
{
    TSR_TRY(tsr_check_float(error, "threshold", limits.threshold, FLT_MIN, FLT_MAX));
    TSR_TRY(tsr_check_float(error, "confidence", limits.confidence, 0, 1));
    TSR_TRY(tsr_check_int(error, "iterations", limits.max_iterations, 1, TSR_MAX_FIT_ITERATIONS));
    return tsr_check_int(error, "reserve", limits.reserve, 0, TSR_MAX_MATCHES);
}

tsr_status tsr_begin_consensus(tsr_error *error, tsr_search_limits limits, size_t count,
                               tsr_consensus *consensus)
{
    TSR_TRY(tsr_check_search_limits(error, limits));
    if (count > TSR_MAX_MATCHES)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "there are %zu matches; the most is %d", count,
                        TSR_MAX_MATCHES);
    const double threshold = (double)limits.threshold;
    *consensus = (tsr_consensus){
        .count = (uint32_t)count, .limits = limits, .squared_threshold = threshold * threshold};
    return TSR_OK;
}

uint32_t tsr_take_consensus(tsr_arena *arena, tsr_consensus *consensus)
{
    const uint32_t room = (uint32_t)tsr_max((int32_t)consensus->count, consensus->limits.reserve);
    consensus->weights = tsr_take(arena, room, sizeof *consensus->weights);
    consensus->errors = tsr_take(arena, room, sizeof *consensus->errors);
    consensus->cumulative = tsr_take(arena, room, sizeof *consensus->cumulative);
    consensus->chosen = tsr_take(arena, room, sizeof *consensus->chosen);
    consensus->crowds = tsr_take(arena, 2 * room, sizeof *consensus->crowds);
    return room;
}

bool tsr_is_usable(tsr_xy point)
{
    return fabs(point.x) < 1e15 && fabs(point.y) < 1e15;
}

/* The finaliser of SplitMix64. */
static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static uint64_t cell_of(const tsr_consensus *c, tsr_points points, uint32_t index)
{
    const tsr_xy point = tsr_point_at(points, index);
    const double side = (double)c->limits.threshold;
    const double cell[2] = {floor(point.x / side) + 0.5, floor(point.y / side) + 0.5};
    uint64_t bits[2];
    memcpy(bits, cell, sizeof bits);
    return scramble(scramble(bits[0]) + bits[1]);
}

/* The match's place in a hash table that is at most half full. */
static tsr_crowd *crowd_of(const tsr_consensus *c, tsr_points points, uint32_t index)
{
    const uint64_t cell = cell_of(c, points, index);
    const size_t slots = 2 * (size_t)c->count;
    size_t slot = (uint32_t)cell % slots;
    while (c->crowds[slot].size > 0 && cell_of(c, points, c->crowds[slot].first) != cell)
        slot = (slot + 1) % slots;
    return &c->crowds[slot];
}

void tsr_discount_crowds(tsr_consensus *consensus, tsr_points points)
{
    for (uint32_t i = 0; i < 2 * consensus->count; i++)
        consensus->crowds[i].size = 0;
    for (uint32_t i = 0; i < consensus->count; i++) {
        if (consensus->weights[i] == 0)
            continue;
        tsr_crowd *crowd = crowd_of(consensus, points, i);
        if (crowd->size++ == 0)
            crowd->first = i;
        consensus->chosen[i] = (uint32_t)(crowd - consensus->crowds);
    }
    for (uint32_t i = 0; i < consensus->count; i++) {
        double *weight = &consensus->weights[i];
        if (*weight > 0 && *weight * consensus->crowds[consensus->chosen[i]].size > 1)
            *weight = 1.0 / consensus->crowds[consensus->chosen[i]].size;
    }
}

static double squared_error(const tsr_consensus *c, const tsr_estimate *estimate, uint32_t index)
{
    if (c->weights[index] == 0)
        return HUGE_VAL;
    if (c->estimator->squared_error)
        return c->estimator->squared_error(c->matches, estimate, index);
    const tsr_xy miss = c->estimator->residual(c->matches, estimate, index);
    return tsr_dot2(miss, miss);
}

/* The score is minus the truncated cost. It stops once that cannot beat `rival`. */
static double score_of(tsr_consensus *c, const tsr_estimate *estimate, double rival)
{
    double score = 0;
    for (uint32_t i = 0; i < c->count && score > rival; i++) {
        const double error = c->errors[i] = squared_error(c, estimate, i);
        score -= c->weights[i] * (error < c->squared_threshold ? error : c->squared_threshold);
    }
    return score;
}

double tsr_measure(tsr_consensus *consensus, const tsr_estimate *estimate)
{
    return score_of(consensus, estimate, -HUGE_VAL);
}

tsr_selection tsr_choose(tsr_consensus *consensus, double limit)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < consensus->count; i++)
        if (consensus->errors[i] <= limit)
            consensus->chosen[count++] = i;
    return (tsr_selection){consensus->chosen, count};
}

static void cumulate_weights(tsr_consensus *c, tsr_selection pool)
{
    double sum = 0;
    for (uint32_t i = 0, place = 0; i < c->count; i++) {
        const bool is_listed = place < pool.count && pool.indices[place] == i;
        place += is_listed;
        sum += is_listed || pool.count == 0 ? c->weights[i] : 0;
        c->cumulative[i] = sum;
    }
}

static uint32_t draw_match(tsr_consensus *c)
{
    c->random += 0x9e3779b97f4a7c15u;
    const double drawn =
        (uint32_t)(scramble(c->random) >> 32) * 0x1p-32 * c->cumulative[c->count - 1];
    uint32_t low = 0, high = c->count - 1;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (c->cumulative[middle] > drawn)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool draw_sample(tsr_consensus *c, uint32_t sample[TSR_MAX_SAMPLE])
{
    int32_t size = 0;
    for (int32_t draw = 0; draw < MOST_DRAWS && size < c->estimator->sample_size; draw++) {
        sample[size] = draw_match(c);
        int32_t first = 0;
        while (sample[first] != sample[size])
            first++;
        size += first == size;
    }
    return size == c->estimator->sample_size;
}

/* Given the inliers that were measured last. */
static double iterations_needed(const tsr_consensus *c)
{
    double held = 0, success = 1;
    for (uint32_t i = 0; i < c->count; i++)
        if (c->errors[i] <= c->squared_threshold)
            held += c->cumulative[i] - (i > 0 ? c->cumulative[i - 1] : 0);
    for (int32_t i = 0; i < c->estimator->sample_size; i++)
        success *= held / c->cumulative[c->count - 1];
    if (success > 0.999)
        return 0;
    if (success < 1e-9 || c->limits.confidence == 1)
        return TSR_MAX_FIT_ITERATIONS;
    return tsr_log(1 - (double)c->limits.confidence) / tsr_log(1 - success);
}

/* A cheap refinement on some of the inliers of an estimate that has just been measured. */
static double optimize_locally(tsr_consensus *c, tsr_estimate *estimate, double score)
{
    for (int32_t round = 0; round < LOCAL_ROUNDS; round++) {
        tsr_selection inliers = tsr_choose(c, c->squared_threshold);
        const uint32_t before = inliers.count;
        if (before <= (uint32_t)c->estimator->sample_size)
            break;
        if (before > LOCAL_MATCHES) {
            inliers.count = LOCAL_MATCHES;
            for (uint32_t i = 0; i < LOCAL_MATCHES; i++)
                c->chosen[i] = c->chosen[i * before / LOCAL_MATCHES];
        }
        tsr_estimate refined = *estimate;
        tsr_refine(c->estimator, c->matches, inliers, LOCAL_ITERATIONS, &refined);
        const double refined_score = score_of(c, &refined, score);
        if (refined_score <= score)
            break;
        *estimate = refined;
        score = refined_score;
        if (tsr_choose(c, c->squared_threshold).count <= before + before / 32)
            break;
    }
    return score;
}

double tsr_count_samples(const tsr_consensus *consensus, uint32_t matches)
{
    double samples = 1;
    for (uint32_t i = 0; i < (uint32_t)consensus->estimator->sample_size; i++)
        samples *= (double)(matches - i) / (i + 1);
    return samples;
}

bool tsr_search(tsr_consensus *consensus, tsr_selection pool, int32_t max_iterations,
                tsr_estimate *best)
{
    tsr_consensus *c = consensus;
    cumulate_weights(c, pool);
    if (c->count < (uint32_t)c->estimator->sample_size || c->cumulative[c->count - 1] == 0)
        return false;
    double best_score = -HUGE_VAL, best_raw_score = -HUGE_VAL, needed = max_iterations;
    c->trials = 0;
    max_iterations = (int32_t)fmin(max_iterations, DRAWS_OF_EACH * tsr_count_samples(c, c->count));
    for (int32_t i = 0; i < max_iterations && i < LEAST_ITERATIONS + needed; i++) {
        uint32_t sample[TSR_MAX_SAMPLE];
        tsr_estimate solutions[TSR_MAX_SOLUTIONS];
        const int32_t count =
            draw_sample(c, sample) ? c->estimator->solve(c->matches, sample, solutions) : 0;
        c->trials += count;
        for (int32_t k = 0; k < count; k++) {
            /* A sample competes with samples: against a refined estimate, the seed of a better one
             * would lose. */
            const double raw_score = score_of(c, &solutions[k], best_raw_score);
            if (raw_score <= best_raw_score)
                continue;
            best_raw_score = raw_score;
            const double score = optimize_locally(c, &solutions[k], raw_score);
            if (score <= best_score)
                continue;
            *best = solutions[k];
            best_score = tsr_measure(c, best);
            needed = iterations_needed(c);
        }
    }
    return best_score > -HUGE_VAL;
}

double tsr_noise_variance(tsr_consensus *consensus)
{
    const tsr_estimator *estimator = consensus->estimator;
    const tsr_selection inliers = tsr_choose(consensus, consensus->squared_threshold);
    /* Bisection on a log scale, whose low end keeps exact matches from giving 0. */
    double low = consensus->squared_threshold / 4096, high = consensus->squared_threshold;
    for (int32_t step = 0; step < 8; step++) {
        const double middle = sqrt(low * high);
        uint32_t below = 0;
        for (uint32_t i = 0; i < inliers.count; i++)
            below += consensus->errors[inliers.indices[i]] <= middle;
        *(2 * below > inliers.count ? &high : &low) = middle;
    }
    /* A fit shrinks its own residuals, and a search for the best fit more so. */
    const double residuals = (double)inliers.count * estimator->dimensions;
    const double spare = residuals - 2 * estimator->freedom;
    const double chi_square_median = estimator->dimensions == 1 ? 0.455 : 1.386;
    return high / chi_square_median * residuals / (spare > 1 ? spare : 1);
}

double tsr_polish(tsr_consensus *consensus, tsr_estimate *estimate)
{
    double score = tsr_measure(consensus, estimate);
    uint32_t last_count = 0;
    for (int32_t round = 0; round < POLISH_ROUNDS; round++) {
        /* Under a generous threshold, near misses would spoil matches that are far more precise.
         * These many variances hold all but a trace of Gaussian noise. */
        const double variances = consensus->estimator->dimensions == 1 ? 10 : 25;
        const double limit = variances * tsr_noise_variance(consensus);
        const tsr_selection inliers =
            tsr_choose(consensus, fmin(limit, consensus->squared_threshold));
        if (inliers.count == last_count ||
            inliers.count < (uint32_t)consensus->estimator->sample_size)
            break;
        last_count = inliers.count;
        tsr_refine(consensus->estimator, consensus->matches, inliers, POLISH_ITERATIONS, estimate);
        score = tsr_measure(consensus, estimate);
    }
    return score;
}

uint32_t tsr_mark_inliers(const tsr_consensus *consensus, uint8_t *marks, double *error)
{
    uint32_t count = 0;
    double sum = 0;
    for (uint32_t i = 0; i < consensus->count; i++) {
        const bool is_inlier = consensus->errors[i] <= consensus->squared_threshold;
        if (marks)
            marks[i] = is_inlier;
        count += is_inlier;
        sum += is_inlier ? consensus->errors[i] : 0;
    }
    *error = count > 0 ? sqrt(sum / count) : 0;
    return count;
}
