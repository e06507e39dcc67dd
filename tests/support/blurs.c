#include "tests/support/blurs.h"

#include <math.h>

tsr_status call_blur(tsr_context *context, const blur *filter, const tsr_image *source,
                     const tsr_image *result, tsr_window *valid)
{
    if (filter->kind == BOX) {
        const tsr_box_blur_params box = {sizeof box,     filter->width,        filter->height,
                                         filter->border, filter->border_value, filter->keep_alpha};
        *valid = tsr_box_blur_valid_region(source, &box);
        return tsr_box_blur(context, source, &box, result);
    }
    if (filter->kind == GAUSSIAN) {
        const tsr_gaussian_blur_params gaussian = {sizeof gaussian,      filter->width,
                                                   filter->sigma,        filter->border,
                                                   filter->border_value, filter->keep_alpha};
        *valid = tsr_gaussian_blur_valid_region(source, &gaussian);
        return tsr_gaussian_blur(context, source, &gaussian, result);
    }
    const bool is_matrix = filter->kind == MATRIX;
    const tsr_convolve_params own = {sizeof own,
                                     filter->width,
                                     filter->height,
                                     filter->border,
                                     filter->border_value,
                                     filter->keep_alpha,
                                     is_matrix ? filter->weights : NULL,
                                     is_matrix ? NULL : filter->weights_x,
                                     is_matrix ? NULL : filter->weights_y};
    *valid = tsr_convolve_valid_region(source, &own);
    return tsr_convolve(context, source, &own, result);
}

tsr_image run_blur(tsr_context *context, const blur *filter, const tsr_image *source)
{
    const tsr_image result = image_create(source->width, source->height, source->format);
    tsr_window valid;
    assert_ok(context, call_blur(context, filter, source, &result, &valid));
    return result;
}

static bool is_fixed_gaussian(const blur *filter)
{
    return filter->kind == GAUSSIAN && filter->sigma == 0 && filter->width >= 3 &&
           filter->width <= 7;
}

/* One direction of a kernel, unscaled. `own` is the caller's list for it. */
static void exact_weights(const blur *filter, int32_t side, const float *own, double *weights)
{
    static const double fixed[3][7] = {{1, 2, 1}, {1, 4, 6, 4, 1}, {2, 7, 14, 18, 14, 7, 2}};
    const double sigma =
        filter->sigma > 0 ? (double)filter->sigma : 0.3 * ((side - 1) * 0.5 - 1) + 0.8;
    for (int32_t i = 0; i < side; i++) {
        const int32_t d = i - side / 2;
        if (is_fixed_gaussian(filter))
            weights[i] = fixed[side / 2 - 1][i];
        else if (filter->kind == GAUSSIAN)
            weights[i] = exp(-d * d / (2 * sigma * sigma));
        else
            weights[i] = filter->kind == SEPARABLE ? (double)own[i] : 1;
    }
}

static int32_t channels_of(const tsr_image *image)
{
    return image->format == TSR_GRAY16 ? 1 : (int32_t)tsr_plane_row_bytes(image->format, 0, 1);
}

/* The formula for sample x of row y, before rounding. */
static double exact_at(const blur *filter, const tsr_image *source, int32_t x, int32_t y,
                       const double *across, const double *down)
{
    const int32_t channels = channels_of(source);
    int32_t columns[TSR_MAX_BOX_SIDE];
    for (int32_t i = 0; i < filter->width; i++)
        columns[i] =
            naive_border_index(x / channels + i - filter->width / 2, source->width, filter->border);
    double sum = 0;
    double total = 0;
    for (int32_t j = 0; j < filter->height; j++) {
        const int32_t row =
            naive_border_index(y + j - filter->height / 2, source->height, filter->border);
        for (int32_t i = 0; i < filter->width; i++) {
            const double weight = filter->kind == MATRIX
                                      ? (double)filter->weights[j * filter->width + i]
                                      : across[i] * down[j];
            const bool is_outside = row < 0 || columns[i] < 0;
            sum += weight * (is_outside
                                 ? filter->border_value
                                 : image_get(source, columns[i] * channels + x % channels, row));
            total += weight;
        }
    }
    return filter->kind <= GAUSSIAN
               ? sum / total
               : fmin(fmax(sum, 0), source->format == TSR_GRAY16 ? 65535 : 255);
}

/* Checks as many evenly spread samples as a fixed amount of work allows. */
static void check_formula(const blur *filter, const tsr_image *source, const tsr_image *result)
{
    static const int32_t gaps[] = {1, 7, 37, 211, 1009, 5003};
    double across[TSR_MAX_BOX_SIDE];
    double down[TSR_MAX_BOX_SIDE];
    exact_weights(filter, filter->width, filter->weights_x, across);
    exact_weights(filter, filter->height, filter->weights_y, down);
    const int32_t channels = channels_of(source);
    const int32_t row_samples = source->width * channels;
    const int32_t samples = row_samples * source->height;
    size_t gap = 0;
    while (gap + 1 < COUNT_OF(gaps) &&
           samples / gaps[gap] > 8 + 40000 / (filter->width * filter->height))
        gap++;
    for (int32_t i = samples - 1; i >= 0; i -= gaps[gap]) {
        const int32_t x = i % row_samples;
        const int32_t y = i / row_samples;
        const double actual = image_get(result, x, y);
        const double exact = exact_at(filter, source, x, y, across, down);
        if (filter->keep_alpha && x % channels == 3)
            assert_true(actual == image_get(source, x, y));
        else if (filter->kind == BOX || is_fixed_gaussian(filter))
            assert_true(actual == floor(exact + 0.5));
        else
            assert_true(fabs(actual - exact) < 1);
    }
}

/* An undefined border gives what any other gives, but only where the kernel fits. */
static void check_valid_region(tsr_context *context, blur filter, const tsr_image *source,
                               const tsr_image *whole)
{
    const tsr_image result = image_create(source->width, source->height, source->format);
    const int32_t channels = (int32_t)tsr_plane_row_bytes(source->format, 0, 1);
    tsr_window valid;
    filter.border = TSR_BORDER_UNDEFINED;
    assert_ok(context, call_blur(context, &filter, source, &result, &valid));
    for (int32_t y = 0; y < source->height; y++) {
        const uint8_t *actual = tsr_row(tsr_iterate(&result), y);
        const uint8_t *expected = tsr_row(tsr_iterate(whole), y);
        for (int32_t x = 0; x < source->width * channels; x++) {
            const int32_t left = x / channels - filter.width / 2;
            const int32_t top = y - filter.height / 2;
            const bool fits = left >= 0 && left + filter.width <= source->width && top >= 0 &&
                              top + filter.height <= source->height;
            if (fits != window_holds(valid, x / channels, y) ||
                actual[x] != (fits ? expected[x] : UNTOUCHED))
                fail_msg("sample %d of row %d is wrong with an undefined border", x, y);
        }
    }
    image_destroy(&result);
}

void check_blur(tsr_context *context, const blur *filter, const tsr_image *source)
{
    const tsr_image actual = run_blur(context, filter, source);
    if (tsr_context_backend(context) == TSR_BACKEND_SCALAR)
        check_formula(filter, source, &actual);
    const tsr_image expected = run_blur(reference_context(), filter, source);
    assert_images_equal(&actual, &expected);
    check_valid_region(context, *filter, source, &actual);
    image_destroy(&expected);
    image_destroy(&actual);
}

blur random_blur(random_state *random, blur_kind kind, int32_t width, int32_t height)
{
    blur filter = {.kind = kind, .width = width, .height = kind == GAUSSIAN ? width : height};
    filter.border = (tsr_border)random_between(random, TSR_BORDER_REFLECT, TSR_BORDER_CONSTANT);
    filter.border_value = random_between(random, 0, 255);
    filter.keep_alpha = random_between(random, 0, 1);
    for (int32_t i = 0; kind == MATRIX && i < width * height; i++)
        filter.weights[i] = random_float(random, -2, 4) / (float)(width * height);
    for (int32_t i = 0; kind == SEPARABLE && i < TSR_MAX_CONVOLVE_SIDE; i++) {
        filter.weights_x[i] = random_float(random, -1, 3) / (float)width;
        filter.weights_y[i] = random_float(random, -1, 3) / (float)height;
    }
    return filter;
}

void check_blur_on_noise(tsr_context *context, const blur *filter, random_state *random,
                         int32_t width, int32_t height, tsr_format format)
{
    const tsr_image source = image_create(width, height, format);
    image_fill_noise(&source, random);
    check_blur(context, filter, &source);
    image_destroy(&source);
}

void check_stays_flat(tsr_context *context, const blur *filter, int32_t width, int32_t level)
{
    const tsr_image flat = image_flat(width, 1, TSR_GRAY8, level);
    const tsr_image result = run_blur(context, filter, &flat);
    assert_images_equal(&result, &flat);
    image_destroy(&result);
    image_destroy(&flat);
}
