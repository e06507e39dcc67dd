#include "tests/support/images.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum blur_kind {
    BOX,
    GAUSSIAN,
    SEPARABLE,
    MATRIX
} blur_kind;

/* Any of the calls. The weights are given to the library only for SEPARABLE and MATRIX. */
typedef struct blur {
    blur_kind kind;
    int32_t width, height;
    float sigma;
    tsr_border border;
    int32_t border_value, keep_alpha;
    float weights_x[TSR_MAX_CONVOLVE_SIDE], weights_y[TSR_MAX_CONVOLVE_SIDE];
    float weights[TSR_MAX_CONVOLVE_SIDE * TSR_MAX_CONVOLVE_SIDE];
} blur;

/* The longest side of each kind. */
static const int32_t largest[] = {TSR_MAX_BOX_SIDE, TSR_MAX_GAUSSIAN_SIDE, TSR_MAX_CONVOLVE_SIDE,
                                  TSR_MAX_CONVOLVE_SIDE};

static const tsr_format formats[] = {TSR_GRAY8, TSR_RGB,  TSR_BGRA, TSR_GRAY8,
                                     TSR_BGR,   TSR_RGBA, TSR_GRAY8};

static tsr_status call(tsr_context *context, const blur *filter, const tsr_image *source,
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

static tsr_image run_blur(tsr_context *context, const blur *filter, const tsr_image *source)
{
    const tsr_image result = image_create(source->width, source->height, source->format);
    tsr_window valid;
    assert_ok(context, call(context, filter, source, &result, &valid));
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

/* The formula for sample x of row y, before rounding. */
static double exact_at(const blur *filter, const tsr_image *source, int32_t x, int32_t y,
                       const double *across, const double *down)
{
    const int32_t channels = (int32_t)tsr_plane_row_bytes(source->format, 0, 1);
    int32_t columns[TSR_MAX_BOX_SIDE];
    for (int32_t i = 0; i < filter->width; i++)
        columns[i] =
            naive_border_index(x / channels + i - filter->width / 2, source->width, filter->border);
    double sum = 0;
    double total = 0;
    for (int32_t j = 0; j < filter->height; j++) {
        const int32_t row =
            naive_border_index(y + j - filter->height / 2, source->height, filter->border);
        const uint8_t *pixels = row < 0 ? NULL : tsr_row(tsr_iterate(source), row);
        for (int32_t i = 0; i < filter->width; i++) {
            const double weight = filter->kind == MATRIX
                                      ? (double)filter->weights[j * filter->width + i]
                                      : across[i] * down[j];
            const bool is_outside = !pixels || columns[i] < 0;
            sum += weight * (is_outside ? filter->border_value
                                        : pixels[columns[i] * channels + x % channels]);
            total += weight;
        }
    }
    return filter->kind <= GAUSSIAN ? sum / total : fmin(fmax(sum, 0), 255);
}

/* Checks as many evenly spread samples as a fixed amount of work allows. */
static void check_formula(const blur *filter, const tsr_image *source, const tsr_image *result)
{
    static const int32_t gaps[] = {1, 7, 37, 211, 1009, 5003};
    double across[TSR_MAX_BOX_SIDE];
    double down[TSR_MAX_BOX_SIDE];
    exact_weights(filter, filter->width, filter->weights_x, across);
    exact_weights(filter, filter->height, filter->weights_y, down);
    const int32_t channels = (int32_t)tsr_plane_row_bytes(source->format, 0, 1);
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
    assert_ok(context, call(context, &filter, source, &result, &valid));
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

/* The reference answers to the formula, and every other back end to the reference. */
static void check(tsr_context *context, const blur *filter, const tsr_image *source)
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

static blur random_blur(random_state *random, blur_kind kind, int32_t width, int32_t height)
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

static void check_on_noise(tsr_context *context, const blur *filter, random_state *random,
                           int32_t width, int32_t height, tsr_format format)
{
    const tsr_image source = image_create(width, height, format);
    image_fill_noise(&source, random);
    check(context, filter, &source);
    image_destroy(&source);
}

/* One of each driver and small kernel. */
static const struct {
    blur_kind kind;
    int32_t width, height;
} samplers[] = {{BOX, 3, 3},      {BOX, 7, 5},      {GAUSSIAN, 3, 3},  {GAUSSIAN, 5, 5},
                {GAUSSIAN, 7, 7}, {GAUSSIAN, 9, 9}, {SEPARABLE, 5, 4}, {MATRIX, 2, 3}};

static blur sampler(random_state *random, size_t index)
{
    return random_blur(random, samplers[index].kind, samplers[index].width, samplers[index].height);
}

static void follows_the_formula_at_every_width(void **state)
{
    random_state random = {1};
    for (int32_t width = 1; width <= 65; width++) {
        for (size_t i = (size_t)width % 2; i < COUNT_OF(samplers); i += 2) {
            const blur filter = sampler(&random, i);
            check_on_noise(*state, &filter, &random, width, random_between(&random, 1, 10),
                           formats[(size_t)width % COUNT_OF(formats)]);
        }
    }
}

static void takes_kernels_larger_than_the_image(void **state)
{
    static const int32_t widths[] = {1, 2, 3, 11};
    random_state random = {2};
    for (size_t i = 0; i < 4 * 4 * 3; i++) {
        blur filter = random_blur(&random, (blur_kind)(i % 4), largest[i % 4], largest[i % 4]);
        filter.border = (tsr_border)(i / 16);
        check_on_noise(*state, &filter, &random, widths[i / 4 % 4], random_between(&random, 1, 3),
                       formats[i % COUNT_OF(formats)]);
    }
}

static void has_no_seams_in_wide_images(void **state)
{
    static const int32_t widths[] = {513, 700, 2051};
    random_state random = {3};
    for (size_t i = 0; i < 3 * COUNT_OF(samplers); i++) {
        const blur filter = sampler(&random, i / 3);
        check_on_noise(*state, &filter, &random, widths[i % 3], 5, formats[2 - i % 3]);
    }
}

/* Every way that a side can end within a vector, on images of several of a GPU's runs each way. */
static void takes_boxes_of_many_shapes(void **state)
{
    random_state random = {10};
    for (int32_t i = 0; i < 3 * 18; i++) {
        const int32_t width = i / 3 * 2 + 1;
        const int32_t height = 2 * random_between(&random, 0, width <= 7 ? 4 : 12) + 1;
        const blur filter = random_blur(&random, BOX, width, height);
        check_on_noise(*state, &filter, &random, random_between(&random, 33, 50), 26,
                       formats[i % 3]);
    }
}

static void takes_the_longest_sides(void **state)
{
    random_state random = {4};
    const blur box = random_blur(&random, BOX, 5, 1);
    const blur matrix = random_blur(&random, MATRIX, 2, 1);
    check_on_noise(*state, &box, &random, 1, TSR_MAX_SIDE, TSR_GRAY8);
    check_on_noise(*state, &matrix, &random, TSR_MAX_SIDE, 1, TSR_GRAY8);
}

/* Whole rows flip between black and white, which changes the sums as much as is possible. */
static void wide_boxes_survive_the_largest_changes(void **state)
{
    random_state random = {5};
    const tsr_image stripes = image_flat(290, 6, TSR_GRAY8, 0);
    for (int32_t y = 0; y < stripes.height; y += 2)
        memset(tsr_row(tsr_iterate(&stripes), y), 255, 290);
    for (int32_t width = 127; width <= TSR_MAX_BOX_SIDE; width += width == 127 ? 2 : 126) {
        const blur filter = random_blur(&random, BOX, width, 3);
        check(*state, &filter, &stripes);
        check_on_noise(*state, &filter, &random, 290, 4, TSR_RGB);
    }
    image_destroy(&stripes);
}

/* Black and white where the weights' errors can add up: a bar of each width. */
static void gaussians_stay_within_1_on_hard_edges(void **state)
{
    static const float sigmas[] = {0, 1e-30f, 0.3f, 1, 2.5f, 10, 1e30f};
    random_state random = {6};
    for (int32_t side = 1; side <= TSR_MAX_GAUSSIAN_SIDE; side += 2) {
        const tsr_image bar = image_flat(64, 1, TSR_GRAY8, 0);
        memset((uint8_t *)bar.planes[0].data + 20, 255, (size_t)random_between(&random, 1, 40));
        blur filter = random_blur(&random, GAUSSIAN, side, side);
        filter.sigma = sigmas[(size_t)side % COUNT_OF(sigmas)];
        check(*state, &filter, &bar);
        image_destroy(&bar);
    }
}

static void check_stays_flat(tsr_context *context, const blur *filter, int32_t width, int32_t level)
{
    const tsr_image flat = image_flat(width, 1, TSR_GRAY8, level);
    const tsr_image result = run_blur(context, filter, &flat);
    assert_images_equal(&result, &flat);
    image_destroy(&result);
    image_destroy(&flat);
}

static void flat_images_stay_flat(void **state)
{
    for (int32_t level = 0; level < 256; level++) {
        check_stays_flat(*state, &(blur){BOX, .width = 7, .height = 7}, 33, level);
        check_stays_flat(*state, &(blur){BOX, .width = 31, .height = 31}, 33, level);
        check_stays_flat(*state, &(blur){GAUSSIAN, .width = 63 - level % 32 * 2}, 2, level);
    }
    check_stays_flat(*state, &(blur){BOX, .width = 255, .height = 255}, 33, 255);
    check_stays_flat(*state, &(blur){GAUSSIAN, .width = 1}, 65, 255);
}

static void a_single_pixel_keeps_its_value(void **state)
{
    for (size_t i = 0; i < 2 * COUNT_OF(samplers); i++) {
        blur filter = {samplers[i / 2].kind,
                       samplers[i / 2].width,
                       samplers[i / 2].height,
                       .border = (tsr_border)(i % 2),
                       .weights_x = {0.25f, 0.75f},
                       .weights_y = {2, -1},
                       .weights = {0.1f, 0.2f, 0.3f, 0.4f}};
        check_stays_flat(*state, &filter, 1, 123);
    }
}

static void halves_round_up(void **state)
{
    const tsr_image row = image_from(5, 1, TSR_GRAY8, (const double[]){0, 0, 2, 0, 0});
    const tsr_image expected = image_from(5, 1, TSR_GRAY8, (const double[]){0, 1, 1, 1, 0});
    const blur filters[] = {
        {GAUSSIAN, 3, 3, .border = TSR_BORDER_REPLICATE},
        {MATRIX, 3, 1, .border = TSR_BORDER_REPLICATE, .weights = {0.25f, 0.5f, 0.25f}}};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        const tsr_image result = run_blur(*state, &filters[i], &row);
        assert_images_equal(&result, &expected);
        image_destroy(&result);
    }
    image_destroy(&expected);
    image_destroy(&row);
}

static void the_side_follows_from_sigma(void **state)
{
    static const struct {
        float sigma;
        int32_t side;
    } cases[] = {{0, 5}, {0.05f, 1}, {0.5f, 5}, {1, 7}, {1.2f, 9}, {2, 13}, {10.4f, 63}};
    const tsr_image source = image_flat(70, 70, TSR_GRAY8, 0);
    tsr_gaussian_blur_params params = TSR_GAUSSIAN_BLUR_DEFAULTS;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        params.sigma = cases[i].sigma;
        assert_int_equal(tsr_window_width(tsr_gaussian_blur_valid_region(&source, &params)),
                         71 - cases[i].side);
    }
    image_destroy(&source);
}

/* Nearly flat pixels under weights that cancel, so the sums are huge and the result is not. */
static void the_largest_weights_stay_within_1(void **state)
{
    random_state random = {7};
    const tsr_image source = image_flat(33, 2, TSR_GRAY8, 255);
    image_set(&source, 16, 1, 254);
    blur filter = {MATRIX, 31, 31, .border = TSR_BORDER_REFLECT};
    for (int32_t i = 0; i < 480; i++) {
        filter.weights[i] = random_float(&random, 0.52f, 0.535f);
        filter.weights[960 - i] = -filter.weights[i];
    }
    filter.weights[480] = 0.5f;
    check(*state, &filter, &source);
    const blur tiny = {SEPARABLE, 2, 2, .weights_x = {1e-42f, 1e-3f}, .weights_y = {900, 1e-30f}};
    check(*state, &tiny, &source);
    image_destroy(&source);
}

static void refuses_bad_parameters_by_name(void **state)
{
    static const struct {
        blur filter;
        const char *words;
    } cases[] = {
        {{BOX, .width = 4, .height = 3}, "width is 4; it must be odd and 1 to 255"},
        {{BOX, .width = 3, .height = 257}, "height is 257"},
        {{BOX, .width = -1, .height = 3}, "width is -1"},
        {{BOX, 3, 3, .keep_alpha = 2}, "keep_alpha is 2"},
        {{BOX, 3, 3, .border_value = 256}, "border_value is 256"},
        {{GAUSSIAN, .width = 65}, "side is 65"},
        {{GAUSSIAN, .sigma = -1}, "sigma is -1"},
        {{GAUSSIAN, .sigma = NAN}, "sigma is nan"},
        {{GAUSSIAN, .sigma = 10.5f}, "sigma is 10.5, which needs a side above 63"},
        {{MATRIX, .width = 32, .height = 1}, "width is 32"},
        {{MATRIX, .width = 1, .height = 0}, "height is 0"},
        {{MATRIX, 3, 3, .weights = {[8] = INFINITY}}, "weights[8] is inf"},
        {{MATRIX, 3, 3, .weights = {3000, -3000}}, "weights are too large"},
        {{SEPARABLE, 3, 3, .weights_y = {1, NAN}}, "weights_y[1] is nan"},
        {{SEPARABLE, 3, 3, .weights_x = {3e38f, 3e38f}}, "weights_x are too large"},
        {{SEPARABLE, 3, 3, .weights_x = {80}, .weights_y = {80}}, "weights_x times weights_y"},
    };
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 1);
    const tsr_image result = image_create(8, 8, TSR_GRAY8);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_window valid;
        assert_refused(*state, call(*state, &cases[i].filter, &source, &result, &valid),
                       cases[i].words);
        assert_true(tsr_window_is_empty(valid) || strstr(cases[i].words, "weights"));
    }
    assert_true(image_is_untouched_at(&result, 4, 4));
    image_destroy(&result);
    image_destroy(&source);
}

static void refuses_bad_images_and_missing_weights(void **state)
{
    static const float weights[9] = {1};
    tsr_context *context = *state;
    const tsr_image gray = image_flat(8, 8, TSR_GRAY8, 1);
    const tsr_image rgb = image_create(8, 8, TSR_RGB);
    const tsr_image deep = image_create(8, 8, TSR_S16);
    assert_refused(context, tsr_box_blur(context, &gray, NULL, &gray), "destination overlaps");
    assert_refused(context, tsr_box_blur(context, &gray, NULL, &rgb), "destination has the format");
    assert_refused(context, tsr_gaussian_blur(context, &deep, NULL, &gray),
                   "source has the format");
    assert_refused(context, tsr_gaussian_blur(context, NULL, NULL, &gray), "source is NULL");
    assert_refused(context, tsr_convolve(context, &gray, NULL, &rgb), "weights is NULL");
    tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
    params.weights_x = weights;
    assert_refused(context, tsr_convolve(context, &gray, &params, &rgb), "weights_y is NULL");
    params.weights = weights;
    assert_refused(context, tsr_convolve(context, &gray, &params, &rgb), "one kind only");
    assert_int_equal(tsr_box_blur(NULL, &gray, NULL, &rgb), TSR_ERROR_INVALID);
    assert_int_equal(tsr_gaussian_blur(NULL, &gray, NULL, &rgb), TSR_ERROR_INVALID);
    assert_int_equal(tsr_convolve(NULL, &gray, NULL, &rgb), TSR_ERROR_INVALID);
    image_destroy(&deep);
    image_destroy(&rgb);
    image_destroy(&gray);
}

static void reads_a_picture_stored_bottom_up(void **state)
{
    random_state random = {8};
    const tsr_image stored = image_create(40, 9, TSR_GRAY8);
    image_fill_noise(&stored, &random);
    const tsr_image flipped = tsr_image_wrap(tsr_row(tsr_iterate(&stored), 8), 40, 9,
                                             -stored.planes[0].stride, TSR_GRAY8);
    for (size_t i = 0; i < COUNT_OF(samplers); i++) {
        const blur filter = sampler(&random, i);
        check(*state, &filter, &flipped);
    }
    image_destroy(&stored);
}

static void makes_no_heap_call_after_the_first_frame(void **state)
{
    random_state random = {9};
    const tsr_image source = image_flat(90, 20, TSR_GRAY8, 0);
    for (size_t i = 0; i < COUNT_OF(samplers); i++) {
        const blur filter = sampler(&random, i);
        const tsr_image result = run_blur(*state, &filter, &source);
        const size_t calls = heap_calls();
        tsr_window valid;
        assert_ok(*state, call(*state, &filter, &source, &result, &valid));
        assert_int_equal(heap_calls(), calls);
        image_destroy(&result);
    }
    image_destroy(&source);
}

/* Scratch depends on the width alone, so one row stands for a frame. */
static void needs_little_scratch_at_1080p(void **state)
{
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.threads = 1;
    tsr_context *context = NULL;
    (void)state;
    assert_int_equal(tsr_context_create(&params, &context), TSR_OK);
    const tsr_image source = image_create(1920, 1, TSR_RGBA);
    for (size_t kind = 0; kind < COUNT_OF(largest); kind++) {
        const blur filter = {(blur_kind)kind, largest[kind], largest[kind],
                             .border = TSR_BORDER_CONSTANT};
        const tsr_image result = run_blur(context, &filter, &source);
        image_destroy(&result);
    }
    assert_in_range(tsr_context_scratch_bytes(context), 1, 256 << 10);
    image_destroy(&source);
    tsr_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_the_formula_at_every_width),
        cmocka_unit_test(takes_kernels_larger_than_the_image),
        cmocka_unit_test(has_no_seams_in_wide_images),
        cmocka_unit_test(takes_boxes_of_many_shapes),
        cmocka_unit_test(takes_the_longest_sides),
        cmocka_unit_test(wide_boxes_survive_the_largest_changes),
        cmocka_unit_test(gaussians_stay_within_1_on_hard_edges),
        cmocka_unit_test(flat_images_stay_flat),
        cmocka_unit_test(a_single_pixel_keeps_its_value),
        cmocka_unit_test(halves_round_up),
        cmocka_unit_test(the_side_follows_from_sigma),
        cmocka_unit_test(the_largest_weights_stay_within_1),
        cmocka_unit_test(refuses_bad_parameters_by_name),
        cmocka_unit_test(refuses_bad_images_and_missing_weights),
        cmocka_unit_test(reads_a_picture_stored_bottom_up),
        cmocka_unit_test(makes_no_heap_call_after_the_first_frame),
        cmocka_unit_test(needs_little_scratch_at_1080p),
    };
    return run_on_every_backend(tests);
}
