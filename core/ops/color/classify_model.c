/* From the statistics of classes to the terms that pixels are scored with.
 *
 * Only operations whose result IEEE 754 fixes are used, so every machine derives the same terms. */
#include "core/ops/color/classify_model.h"

#include "core/backend/kernels.h"
#include "core/base/check.h"
#include "core/base/context.h"

#include <math.h>
#include <string.h>

#define LEAST_VARIANCE 1e-4
#define ROUNDING_VARIANCE (1.0 / 12)
#define MOST_COVARIANCE 65536.0

/* The rounding error allowed in one cost, so that the difference of two stays within 1e-3. */
#define MOST_COST_ERROR 4e-4

/* Stands in for log(), whose last bit differs between C libraries: 2 atanh((m - 1) / (m + 1)) of
 * the mantissa m, whose series shrinks ninefold a term. */
static double portable_log(double value)
{
    int exponent = 0;
    const double mantissa = frexp(value, &exponent);
    const double z = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int32_t power = 35; power >= 1; power -= 2)
        series = series * z * z + 1.0 / power;
    return 2 * z * series + exponent * 0.6931471805599453;
}

/* The Cholesky factor of the covariance less `shrink` on its diagonal; false if there is none. */
static bool factorize(const tsr_class *class, double shrink, double lower[3][3])
{
    for (int32_t i = 0; i < 3; i++) {
        for (int32_t j = 0; j <= i; j++) {
            double rest = class->covariance[i][j] - (i == j ? shrink : 0);
            for (int32_t k = 0; k < j; k++)
                rest -= lower[i][k] * lower[j][k];
            if (i == j && rest <= 0)
                return false;
            lower[i][j] = i == j ? sqrt(rest) : rest / lower[j][j];
        }
    }
    return true;
}

static bool is_nearly_singular(const tsr_class *class)
{
    double lower[3][3] = {{0}};
    return !factorize(class, LEAST_VARIANCE, lower);
}

static tsr_status check_ranges(tsr_error *error, const tsr_class *class, int32_t label)
{
    for (int32_t i = 0; i < 3; i++) {
        if (!(class->mean[i] >= 0 && class->mean[i] <= UINT8_MAX))
            return TSR_FAIL(error, TSR_ERROR_INVALID,
                            "class %d has a mean of %g; it must be 0 to 255", label,
                            class->mean[i]);
        for (int32_t j = 0; j < 3; j++)
            if (!(fabs(class->covariance[i][j]) <= MOST_COVARIANCE))
                return TSR_FAIL(error, TSR_ERROR_INVALID,
                                "class %d has a covariance of %g; it must be within %g of 0", label,
                                class->covariance[i][j], MOST_COVARIANCE);
    }
    return TSR_OK;
}

/* Copies a class, regularised if need be. */
static tsr_status adopt_class(tsr_error *error, const tsr_class *given, int32_t label,
                              tsr_class *class)
{
    TSR_TRY(check_ranges(error, given, label));
    *class = *given;
    for (int32_t i = 0; i < 3; i++) {
        const int32_t j = (i + 1) % 3;
        if (given->covariance[i][j] != given->covariance[j][i])
            return TSR_FAIL(error, TSR_ERROR_INVALID,
                            "class %d has a covariance that is not symmetric", label);
    }
    if (!is_nearly_singular(class))
        return TSR_OK;
    class->is_regularized = true;
    for (int32_t i = 0; i < 3; i++)
        class->covariance[i][i] += ROUNDING_VARIANCE;
    if (is_nearly_singular(class))
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "class %d has a covariance with a negative variance in some direction",
                        label);
    return check_ranges(error, class, label);
}

/* The offset is the logarithm of the determinant. */
static tsr_gaussian gaussian_of(const tsr_class *class)
{
    double lower[3][3] = {{0}};
    factorize(class, 0, lower);
    tsr_gaussian result = {.offset = 2 * portable_log(lower[0][0] * lower[1][1] * lower[2][2])};
    memcpy(result.mean, class->mean, sizeof result.mean);
    for (int32_t i = 0; i < 3; i++) {
        for (int32_t j = 0; j <= i; j++) {
            double rest = i == j;
            for (int32_t k = j; k < i; k++)
                rest -= lower[i][k] * result.whitening[k][j];
            result.whitening[i][j] = rest / lower[i][i];
        }
    }
    return result;
}

static double round_to_power_of_two(double value, int exponent)
{
    return ldexp(floor(ldexp(value, -exponent) + 0.5), exponent);
}

/* Whether plain floats are too coarse for a class. At distance d no channel is more than d standard
 * deviations from the mean, which bounds the products that cancel in y. The allowed error stops
 * being constant, and grows as fast as this one, once the score is 10 from 0. */
static bool is_thin(const tsr_class *class, const tsr_gaussian *gaussian)
{
    double weights = 0, products = 0;
    for (int32_t i = 0; i < 3; i++) {
        for (int32_t j = 0; j <= i; j++) {
            weights += fabs(gaussian->whitening[i][j]);
            products += fabs(gaussian->whitening[i][j]) * sqrt(class->covariance[j][j]);
        }
    }
    const double squared_distance = 10 - fmin(gaussian->offset, 0);
    const double from_centre = 2 * sqrt(squared_distance) * weights * 0x1p-17;
    const double from_products = 3 * squared_distance * products * 0x1p-24;
    return from_centre + from_products > MOST_COST_ERROR;
}

/* A centre with 16 bits of fraction leaves an exact difference from every pixel. */
static tsr_class_terms plain_terms(const tsr_gaussian *gaussian)
{
    tsr_class_terms terms = {.offset = (float)gaussian->offset};
    for (int32_t i = 0, at = 0; i < 3; i++) {
        terms.centre[i] = (float)round_to_power_of_two(gaussian->mean[i], -16);
        for (int32_t j = 0; j <= i; j++)
            terms.weights[at++] = (float)gaussian->whitening[i][j];
    }
    return terms;
}

/* With a whole centre, and 14 bits for a row's weights, the products that cancel add up exactly:
 * 3 * 255 * 2^14 is below 2^24. The fine terms hold what that leaves out. */
static tsr_class_terms thin_terms(const tsr_gaussian *gaussian)
{
    tsr_class_terms terms = {.offset = (float)gaussian->offset};
    for (int32_t i = 0, at = 0; i < 3; i++) {
        terms.centre[i] = (float)round_to_power_of_two(gaussian->mean[i], 0);
        const double *row = gaussian->whitening[i];
        int exponent = 0;
        frexp(fmax(fabs(row[0]), fmax(fabs(row[1]), fabs(row[2]))), &exponent);
        double shift = 0;
        for (int32_t j = 0; j <= i; j++, at++) {
            const double coarse = round_to_power_of_two(row[j], exponent - 14);
            terms.weights[at] = (float)coarse;
            terms.fine_weights[at] = (float)(row[j] - coarse);
            shift += row[j] * ((double)terms.centre[j] - gaussian->mean[j]);
        }
        terms.fine_shift[i] = (float)shift;
    }
    return terms;
}

static void derive_classifier(const tsr_class *classes, int32_t count, tsr_classifier *classifier)
{
    tsr_gaussian gaussians[TSR_MAX_CLASSES];
    double least_offset = HUGE_VAL;
    for (int32_t i = 0; i < count; i++) {
        gaussians[i] = gaussian_of(&classes[i]);
        least_offset = fmin(least_offset, gaussians[i].offset);
    }
    for (int32_t i = 0; i < count; i++) {
        const bool thin = is_thin(&classes[i], &gaussians[i]);
        gaussians[i].offset = gaussians[i].offset - least_offset + 1;
        classifier->terms[i] = thin ? thin_terms(&gaussians[i]) : plain_terms(&gaussians[i]);
        classifier->thin_classes |= (uint32_t)thin << i;
    }
    tsr_find_candidates(gaussians, count, classifier->candidates);
}

tsr_status tsr_begin_model(tsr_context *context, tsr_model **model)
{
    if (model)
        *model = NULL;
    return context ? tsr_check_pointer(&context->error, "model", model) : TSR_NO_CONTEXT;
}

tsr_status tsr_model_create(tsr_context *context, const tsr_class *classes, int32_t count,
                            tsr_model **model)
{
    TSR_TRY(tsr_begin_model(context, model));
    TSR_TRY(tsr_check_pointer(&context->error, "classes", classes));
    TSR_TRY(tsr_check_int(&context->error, "the count of classes", count, 1, TSR_MAX_CLASSES));
    tsr_class adopted[TSR_MAX_CLASSES];
    for (int32_t i = 0; i < count; i++)
        TSR_TRY(adopt_class(&context->error, &classes[i], i, &adopted[i]));

    tsr_model *created = context->allocator.allocate(context->allocator.user, sizeof *created);
    if (!created)
        return TSR_FAIL(&context->error, TSR_ERROR_MEMORY, "out of memory for the model");
    memset(created, 0, sizeof *created);
    created->allocator = context->allocator;
    created->checksum = tsr_checksum_of_classes(adopted, count);
    created->class_count = count;
    memcpy(created->classes, adopted, (size_t)count * sizeof *adopted);
    derive_classifier(adopted, count, &created->classifier);
    tsr_sharpen_candidates(context->kernels->classify, &created->classifier);
    *model = created;
    return TSR_OK;
}

void tsr_model_destroy(tsr_model *model)
{
    if (model)
        model->allocator.release(model->allocator.user, model);
}

int32_t tsr_model_class_count(const tsr_model *model)
{
    return model ? model->class_count : 0;
}

const tsr_class *tsr_model_class(const tsr_model *model, int32_t label)
{
    return label >= 0 && label < tsr_model_class_count(model) ? &model->classes[label] : NULL;
}

uint64_t tsr_model_checksum(const tsr_model *model)
{
    return model ? model->checksum : 0;
}
