#include "core/ops/fitting/evidence.h"

#include "core/base/portable_math.h"

#include <math.h>

#define FALSE_ALARMS 0.02

/* The first term of a Poisson tail, by Stirling's formula. */
bool tsr_is_beyond_chance(double observed, double expected, double trials)
{
    if (!(observed > 0.5 && observed > expected))
        return false;
    const double exponent = observed * (1 + tsr_log(expected / observed)) - expected;
    return expected == 0 ||
           exponent + tsr_log(trials / sqrt(2 * TSR_PI * observed)) < tsr_log(FALSE_ALARMS);
}

/* The mean and the principal axes of some points. */
typedef struct spread {
    tsr_xy mean, normal;
    double along, across; /* variances */
} spread;

static spread spread_of(tsr_points points, tsr_selection selection)
{
    tsr_xy mean = {0, 0};
    for (uint32_t i = 0; i < selection.count; i++) {
        const tsr_xy point = tsr_point_at(points, selection.indices[i]);
        mean = (tsr_xy){mean.x + point.x / selection.count, mean.y + point.y / selection.count};
    }
    double xx = 0, xy = 0, yy = 0;
    for (uint32_t i = 0; i < selection.count; i++) {
        const tsr_xy point = tsr_point_at(points, selection.indices[i]);
        const double x = point.x - mean.x, y = point.y - mean.y;
        xx += x * x, xy += x * y, yy += y * y;
    }
    const double gap = sqrt((xx - yy) * (xx - yy) + 4 * xy * xy);
    const double angle = tsr_atan2(2 * xy, xx - yy) / 2;
    return (spread){mean,
                    {-tsr_sin(angle), tsr_cos(angle)},
                    (xx + yy + gap) / (2 * selection.count),
                    fabs(xx + yy - gap) / (2 * selection.count)};
}

static void drop_farthest(tsr_consensus *c, tsr_points points, const spread *line,
                          tsr_selection *inliers)
{
    uint32_t farthest = 0;
    double most = 0;
    for (uint32_t i = 0; i < inliers->count; i++) {
        const tsr_xy point = tsr_point_at(points, c->chosen[i]);
        const double distance = fabs((point.x - line->mean.x) * line->normal.x +
                                     (point.y - line->mean.y) * line->normal.y);
        if (distance > most)
            most = distance, farthest = i;
    }
    c->chosen[farthest] = c->chosen[--inliers->count];
}

/* Matches on a line leave the model free to take in a few wrong ones, which are no proof of width.
 * A similarity needs only length. */
static bool is_spread_out(tsr_consensus *c, tsr_points to, uint32_t suspects)
{
    double error = 0;
    tsr_mark_inliers(c, NULL, &error);
    tsr_selection inliers = tsr_choose(c, c->squared_threshold);
    spread line = spread_of(to, inliers);
    if (c->estimator->sample_size == 2)
        return line.along > 4 * error * error;
    for (uint32_t i = 0; i < suspects; i++) {
        drop_farthest(c, to, &line, &inliers);
        line = spread_of(to, inliers);
    }
    return line.across > 4 * error * error + 1e-12 * line.along;
}

/* How likely a wrong match is to be an inlier, if it falls anywhere among the others. */
static double chance_of_agreeing(tsr_consensus *c, tsr_points to)
{
    uint32_t usable = 0;
    for (uint32_t i = 0; i < c->count; i++)
        if (c->weights[i] > 0)
            c->chosen[usable++] = i;
    const spread all = spread_of(to, (tsr_selection){c->chosen, usable});
    const double threshold = (double)c->limits.threshold;
    const double length = sqrt(12 * all.along) + 2 * threshold;
    const double width = sqrt(12 * all.across) + 2 * threshold;
    const double chance = c->estimator->dimensions == 1
                              ? 3 * threshold / width
                              : TSR_PI * c->squared_threshold / (length * width);
    return fmin(chance, 0.25);
}

bool tsr_is_convincing(tsr_consensus *consensus, tsr_points to)
{
    double support = 0, total = 0;
    uint32_t inliers = 0, outliers = 0;
    for (uint32_t i = 0; i < consensus->count; i++) {
        const bool is_inlier = consensus->errors[i] <= consensus->squared_threshold;
        total += consensus->weights[i];
        support += is_inlier ? consensus->weights[i] : 0;
        inliers += is_inlier;
        outliers += !is_inlier && consensus->weights[i] > 0;
    }
    const uint32_t size = (uint32_t)consensus->estimator->sample_size;
    if (inliers < size || !is_spread_out(consensus, to, outliers > 0 && inliers > 8 ? 3 : 0))
        return false;
    if (outliers == 0)
        return true;
    const double samples = tsr_count_samples(consensus, inliers + outliers);
    /* Refinement tries the samples' neighbours too, so those that were drawn are too few. */
    return tsr_is_beyond_chance(support - size, (total - size) * chance_of_agreeing(consensus, to),
                                fmin(samples, 100 * consensus->trials));
}
