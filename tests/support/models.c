#include "tests/support/models.h"

#include <math.h>

static double uniform(random_state *random, double low, double high)
{
    return low + (high - low) * random_bits(random) / 0x1p32;
}

/* Spreads a class by about `length` along a direction that is random, or near the grey axis. */
static void add_spread(tsr_class *gaussian, double length, bool along_grey, random_state *random)
{
    double direction[3];
    for (int32_t i = 0; i < 3; i++)
        direction[i] = length * uniform(random, along_grey ? 0.8 : -1, 1);
    for (int32_t i = 0; i < 9; i++)
        gaussian->covariance[i / 3][i % 3] += direction[i / 3] * direction[i % 3];
}

static tsr_class random_class(size_t index, random_state *random)
{
    const size_t kind = index % MODEL_MIXED;
    static const double spreads[][3] = {{40, 25, 15}, {30, 4, 3}, {1, 0.7, 0.4}, {120, 30, 0}};
    static const double scatter[] = {127, 12, 4, 40};
    static const double least_variances[] = {0, 1.1e-4, 1e-3, 2e-2};
    tsr_class result = {.samples = 100};
    const double grey = kind == MODEL_SHADED ? uniform(random, 15, 240) : 127.5;
    for (int32_t i = 0; i < 3; i++)
        result.mean[i] = grey + uniform(random, -scatter[kind], scatter[kind]);
    const bool is_needle = kind == MODEL_THIN && random_between(random, 0, 1);
    const double least = least_variances[kind == MODEL_THIN ? random_between(random, 0, 3) : 3];
    for (int32_t i = 0; i < (is_needle ? 1 : 3); i++)
        add_spread(&result, spreads[kind][i], kind == MODEL_SHADED && i == 0, random);
    for (int32_t i = 0; i < 3; i++)
        result.covariance[i][i] += kind == MODEL_SHADED ? 1 : least;
    return result;
}

tsr_model *model_random(tsr_context *context, model_kind kind, int32_t classes,
                        random_state *random)
{
    tsr_class statistics[TSR_MAX_CLASSES];
    for (int32_t i = 0; i < classes; i++)
        statistics[i] = random_class(kind == MODEL_MIXED ? (size_t)i : kind, random);
    tsr_model *model = NULL;
    assert_ok(context, tsr_model_create(context, statistics, classes, &model));
    return model;
}

/* Gauss-Jordan elimination. Cofactors would cancel to nothing for a needle. */
naive_class naive_class_of(const tsr_class *statistics)
{
    naive_class result = {.log_determinant = 0};
    long double rows[3][6];
    for (int32_t i = 0; i < 9; i++) {
        rows[i / 3][i % 3] = (long double)statistics->covariance[i / 3][i % 3];
        rows[i / 3][3 + i % 3] = i / 3 == i % 3;
    }
    for (int32_t i = 0; i < 3; i++) {
        result.log_determinant += log((double)rows[i][i]);
        for (int32_t other = 0; other < 3; other++) {
            const long double factor = other == i ? 0 : rows[other][i] / rows[i][i];
            for (int32_t j = 0; j < 6; j++)
                rows[other][j] -= factor * rows[i][j];
        }
    }
    for (int32_t i = 0; i < 3; i++) {
        result.mean[i] = statistics->mean[i];
        for (int32_t j = 0; j < 3; j++)
            result.inverse[i][j] = (double)(rows[i][3 + j] / rows[i][i]);
    }
    return result;
}

double naive_squared_distance(const naive_class *gaussian, const double color[3])
{
    double sum = 0;
    for (int32_t i = 0; i < 3; i++)
        for (int32_t j = 0; j < 3; j++)
            sum += (color[i] - gaussian->mean[i]) * gaussian->inverse[i][j] *
                   (color[j] - gaussian->mean[j]);
    return sum;
}

bool is_as_good_as(double cost, double least)
{
    return cost - least < 1e-3 || cost - least < 1e-4 * fabs(least);
}
