/* Gaussians, and the caller's own weights. */
#include "tests/support/blurs.h"

#include <string.h>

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
        check_blur(*state, &filter, &bar);
        image_destroy(&bar);
    }
}

static void flat_images_stay_flat_under_a_gaussian(void **state)
{
    for (int32_t level = 0; level < 256; level++)
        check_stays_flat(*state, &(blur){GAUSSIAN, .width = 63 - level % 32 * 2}, 2, level);
    check_stays_flat(*state, &(blur){GAUSSIAN, .width = 1}, 65, 255);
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
    check_blur(*state, &filter, &source);
    const blur tiny = {SEPARABLE, 2, 2, .weights_x = {1e-42f, 1e-3f}, .weights_y = {900, 1e-30f}};
    check_blur(*state, &tiny, &source);
    image_destroy(&source);
}

/* The magnitudes add up to 15, 16 or 17 units, so that two sides lie around the limit of 256. */
static void choose_whole_weights(random_state *random, float *weights, int32_t count)
{
    const float unit = 1.0f / (float)(1 << random_between(random, 0, 5));
    const int32_t least_sign = random_between(random, -1, 1);
    memset(weights, 0, (size_t)count * sizeof *weights);
    for (int32_t left = random_between(random, 15, 17); left > 0; left--)
        weights[random_between(random, 0, count - 1)] += unit;
    for (int32_t i = 0; i < count; i++)
        weights[i] *= random_between(random, least_sign, 1) < 0 ? -1.0f : 1.0f;
}

/* A matrix is always summed in floats, which are exact for these weights. */
static void small_whole_weights_give_the_bits_of_their_matrix(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_RGB, TSR_GRAY8, TSR_BGRA};
    random_state random = {8};
    for (int32_t i = 0; i < 60; i++) {
        blur filter = random_blur(&random, SEPARABLE, i % 6 + 1, i % 5 + 1);
        choose_whole_weights(&random, filter.weights_x, filter.width);
        choose_whole_weights(&random, filter.weights_y, filter.height);
        blur matrix = filter;
        matrix.kind = MATRIX;
        for (int32_t t = 0; t < filter.width * filter.height; t++)
            matrix.weights[t] =
                filter.weights_x[t % filter.width] * filter.weights_y[t / filter.width];
        const tsr_image source = image_create(i + 1, 7, formats[i % 4]);
        image_fill_noise(&source, &random);
        for (int32_t x = 0; i % 4 == 2 && x < 7 * source.width; x++)
            image_set(&source, x / 7, x % 7, random_between(&random, 0, 9) ? 255 : 0);
        const tsr_image result = run_blur(*state, &filter, &source);
        const tsr_image expected = run_blur(reference_context(), &matrix, &source);
        assert_images_equal(&result, &expected);
        image_destroy(&expected);
        image_destroy(&result);
        image_destroy(&source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaussians_stay_within_1_on_hard_edges),
        cmocka_unit_test(flat_images_stay_flat_under_a_gaussian),
        cmocka_unit_test(halves_round_up),
        cmocka_unit_test(the_side_follows_from_sigma),
        cmocka_unit_test(the_largest_weights_stay_within_1),
        cmocka_unit_test(small_whole_weights_give_the_bits_of_their_matrix),
    };
    return run_on_every_backend(tests);
}
