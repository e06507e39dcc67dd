#include "core/ops/filter/blur_weights.h"

#include "core/base/check.h"

#include <math.h>

enum {
    GAUSSIAN_UNIT = 1 << 15,
    /* With these, the rounding of weights moves a 16-bit result by less than a half. */
    DEEP_GAUSSIAN_BITS = 23,
    DEEP_MATRIX_BITS = 30,
    MAX_GAUSSIAN_WEIGHTS = TSR_MAX_GAUSSIAN_SIDE / 2 + 1
};

/* A product meets at most width + height roundings, each of 2^-24 of a sum that is no larger than
 * 255 times the weights' magnitudes. With this limit on the two factors the error stays below 0.49,
 * to which rounding to a pixel adds a half. */
#define MAX_ROUNDINGS_TIMES_GAIN 32000.0

/* Smaller weights count as 0. The rest are multiples of 2^-63, so after two passes every value is
 * still a multiple of 2^-126 and none is subnormal. */
#define LEAST_WEIGHT 0x1p-40f

double tsr_exp_of_negative(double x)
{
    enum {
        HALVINGS = 6,
        TERMS = 12
    };
    if (x > 32)
        return 0;
    const double small = x / (1 << HALVINGS);
    double power = 1;
    for (int32_t n = TERMS; n > 0; n--)
        power = 1 + power * small / n;
    for (int32_t i = 0; i < HALVINGS; i++)
        power *= power;
    return 1 / power;
}

static int32_t index_of_largest(const double *values, int32_t count)
{
    int32_t best = 0;
    for (int32_t i = 1; i < count; i++)
        if (values[i] > values[best])
            best = i;
    return best;
}

/* Rounds down and hands the missing units to the largest remainders, so the sum is exact and the
 * errors add up to at most 16 units. A pass is then off by at most 0.07 of a grey level through its
 * weights and 0.13 through its roundings, which keeps two passes below a half. */
void tsr_quantise_gaussian(double sigma, int32_t radius, uint16_t *weights)
{
    double shares[MAX_GAUSSIAN_WEIGHTS] = {1};
    double total = 1;
    for (int32_t d = 1; d <= radius; d++) {
        shares[d] = 2 * tsr_exp_of_negative(d * d / (2 * sigma * sigma));
        total += shares[d];
    }
    int32_t missing = GAUSSIAN_UNIT;
    for (int32_t d = 0; d <= radius; d++) {
        shares[d] = shares[d] / total * GAUSSIAN_UNIT;
        weights[d] = (uint16_t)shares[d];
        shares[d] -= weights[d];
        missing -= weights[d];
    }
    for (; missing > 0; missing--) {
        const int32_t d = index_of_largest(shares, radius + 1);
        weights[d]++;
        shares[d] = -1;
    }
    /* The vector multiply is signed. A lone centre that is one unit short changes no pixel. */
    weights[0] = (uint16_t)tsr_min(weights[0], INT16_MAX);
}

static tsr_status check_gain(tsr_error *error, const char *name, double gain,
                             const tsr_blur_job *job)
{
    const double most = MAX_ROUNDINGS_TIMES_GAIN / (job->width + job->height);
    if (gain <= most)
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID,
                    "%s are too large for a result within 1: their magnitudes add up to %g, and a "
                    "%dx%d kernel allows %g",
                    name, gain, job->width, job->height, most);
}

/* `gain` receives the sum of the magnitudes. */
static tsr_status copy_weights(tsr_error *error, const char *name, const float *given,
                               int32_t count, float *weights, double *gain)
{
    TSR_TRY(tsr_check_pointer(error, name, given));
    *gain = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!isfinite(given[i]))
            return TSR_FAIL(error, TSR_ERROR_INVALID, "%s[%d] is %g; it must be finite", name, i,
                            (double)given[i]);
        weights[i] = fabsf(given[i]) < LEAST_WEIGHT ? 0 : given[i];
        *gain += fabs((double)given[i]);
    }
    return TSR_OK;
}

static tsr_status read_separable(tsr_error *error, const tsr_convolve_params *params,
                                 tsr_blur_job *job)
{
    double gain_x = 0;
    double gain_y = 0;
    job->method = TSR_BLUR_SEPARABLE;
    TSR_TRY(
        copy_weights(error, "weights_x", params->weights_x, job->width, job->weights_x, &gain_x));
    TSR_TRY(
        copy_weights(error, "weights_y", params->weights_y, job->height, job->weights_y, &gain_y));
    TSR_TRY(check_gain(error, "weights_x", gain_x, job));
    TSR_TRY(check_gain(error, "weights_y", gain_y, job));
    return check_gain(error, "weights_x times weights_y", gain_x * gain_y, job);
}

tsr_status tsr_read_weights(tsr_error *error, const tsr_convolve_params *params, tsr_blur_job *job)
{
    const bool is_separable = params->weights_x || params->weights_y;
    if (is_separable && params->weights)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "weights is set along with weights_x or weights_y; give one kind only");
    if (is_separable)
        return read_separable(error, params, job);
    double gain = 0;
    job->method = TSR_BLUR_MATRIX;
    TSR_TRY(copy_weights(error, "weights", params->weights, job->width * job->height, job->weights,
                         &gain));
    return check_gain(error, "weights", gain, job);
}

static double gaussian_share(const tsr_blur_job *job, int32_t distance)
{
    static const uint8_t fixed[3][4] = {{2, 1}, {6, 4, 1}, {18, 14, 7, 2}};
    const int32_t radius = job->width / 2;
    if (job->method == TSR_BLUR_FIXED_GAUSSIAN)
        return fixed[radius - 1][distance];
    return tsr_exp_of_negative(distance * distance / (2 * job->sigma * job->sigma));
}

/* The centre takes what the rounding of the others leaves, so a flat image stays flat. */
static void deepen_gaussian(const tsr_blur_job *job, int64_t *weights)
{
    const int32_t radius = job->width / 2;
    double total = gaussian_share(job, 0);
    for (int32_t d = 1; d <= radius; d++)
        total += 2 * gaussian_share(job, d);
    weights[radius] = 1 << DEEP_GAUSSIAN_BITS;
    for (int32_t d = 1; d <= radius; d++) {
        const int32_t weight =
            (int32_t)(gaussian_share(job, d) / total * (1 << DEEP_GAUSSIAN_BITS) + 0.5);
        weights[radius - d] = weights[radius + d] = weight;
        weights[radius] -= 2 * (int64_t)weight;
    }
}

/* Two passes with weights this fine and this large would not fit in 64 bits, so a separable kernel
 * becomes its matrix. */
static void deepen_matrix(const tsr_blur_job *job, int64_t *weights)
{
    for (int32_t y = 0; y < job->height; y++) {
        for (int32_t x = 0; x < job->width; x++) {
            const double weight = job->method == TSR_BLUR_MATRIX
                                      ? (double)job->weights[y * job->width + x]
                                      : (double)job->weights_x[x] * (double)job->weights_y[y];
            *weights++ = (int64_t)(weight * (1 << DEEP_MATRIX_BITS) + (weight < 0 ? -0.5 : 0.5));
        }
    }
}

void tsr_deepen_weights(const tsr_blur_job *job, tsr_deep_blur_job *deep)
{
    if (job->method == TSR_BLUR_BOX) {
        deep->method = TSR_BLUR_BOX;
        deep->shift = 0;
        for (int32_t i = 0; i < TSR_MAX_BOX_SIDE; i++)
            deep->weights[i] = 1;
    } else if (job->method == TSR_BLUR_GAUSSIAN || job->method == TSR_BLUR_FIXED_GAUSSIAN) {
        deep->method = TSR_BLUR_GAUSSIAN;
        deep->shift = 2 * DEEP_GAUSSIAN_BITS;
        deepen_gaussian(job, deep->weights);
    } else {
        deep->method = TSR_BLUR_MATRIX;
        deep->shift = DEEP_MATRIX_BITS;
        deepen_matrix(job, deep->weights);
    }
}
