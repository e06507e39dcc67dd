#include "tests/support/sampling.h"

#include <math.h>
#include <string.h>

static const double identity[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};

static void apply(const void *matrix, double point[2])
{
    const double *m = matrix;
    const double x = point[0], y = point[1], w = m[6] * x + m[7] * y + m[8];
    point[0] = (m[0] * x + m[1] * y + m[2]) / w;
    point[1] = (m[3] * x + m[4] * y + m[5]) / w;
}

/* `matrix` takes the destination to the source. */
static void check_warp(tsr_context *context, const tsr_image *source, const double matrix[9],
                       int32_t width, int32_t height, random_state *random)
{
    sampling how = {apply, matrix, .tolerance = 1.0 / 2000};
    choose_sampling(&how, source->format, random);
    const tsr_warp_params params = {sizeof params, how.interpolation, true, how.border, how.color};
    const bool is_affine = matrix[6] == 0 && matrix[7] == 0 && matrix[8] == 1;
    const tsr_image result = image_create(width, height, source->format);
    const tsr_image expected = image_create(width, height, source->format);
    assert_ok(context, (is_affine ? tsr_warp_affine : tsr_warp_perspective)(context, source, matrix,
                                                                            &params, &result));
    assert_ok(reference_context(),
              tsr_warp_perspective(reference_context(), source, matrix, &params, &expected));
    assert_images_equal(&result, &expected);
    if (tsr_context_backend(context) == TSR_BACKEND_SCALAR)
        assert_sampled(source, &how, &result);
    image_destroy(&result);
    image_destroy(&expected);
}

static tsr_image noise(int32_t width, int32_t height, tsr_format format, random_state *random)
{
    const tsr_image image = image_create(width, height, format);
    image_fill_noise(&image, random);
    return image;
}

static void random_warps_follow_the_formula(void **state)
{
    random_state random = {1};
    for (int32_t i = 0; i < 20 * SAMPLED_FORMAT_COUNT; i++) {
        const int32_t width = random_between(&random, 1, 110),
                      height = random_between(&random, 1, 14);
        const tsr_image source =
            noise(random_between(&random, 1, 90), random_between(&random, 1, 40),
                  sampled_formats[i % SAMPLED_FORMAT_COUNT], &random);
        const float reach[9] = {0.6f, 1, 9, 0.3f, 1, 9, 0.012f, 0.05f, 0};
        double matrix[9];
        for (size_t k = 0; k < 9; k++)
            matrix[k] = identity[k] +
                        (k < 6 || i % 2 ? (double)random_float(&random, -reach[k], reach[k]) : 0);
        check_warp(*state, &source, matrix, width, height, &random);
        image_destroy(&source);
    }
}

static void extreme_warps_follow_the_formula(void **state)
{
    static const double matrices[][9] = {
        {-1, 0, 59, 0, -1, 19, 0, 0, 1},                 /* half a turn, edge to edge */
        {0, 1, 0, 0.25, 0, 0, 0, 0, 1},                  /* rows become columns */
        {0, 0, 57.96, 0, 0, 18.96, 0, 0, 1},             /* one place, the last for a kernel */
        {1e-3, 0, 57.9, 1e-3, 0, 18.9, 0, 0, 1},         /* creeping over that limit */
        {1e9, 0, -3e9, 0, 1, 0, 0, 0, 1},                /* one column is inside */
        {1, 0, 1e30, 0, 1, 0, 0, 0, 1},                  /* none is */
        {30, 1, -900, 10, 2, -330, 1, 0, -32},           /* the horizon crosses each row */
        {1, 0, -20, 0, 8, -21, 0, 1, -3},                /* it is a row */
        {1e-200, 0, 0, 0, 1e-200, 0, 1e-203, 0, 1e-200}, /* any scale */
        {-1e200, 0, 0, 0, -1e200, 0, 0, 0, -1e200},
        {1, 0, 0, 0, 1, 0, 0, 0, 0x1p-1060}, /* all places but the first overflow */
        {0, 0, 0, 0, 0, 0, 0, 0, 0}};
    random_state random = {2};
    for (size_t i = 0; i < 2 * COUNT_OF(matrices); i++) {
        const tsr_image source = noise(60, 20, i % 2 ? TSR_RGB : TSR_GRAY8, &random);
        check_warp(*state, &source, matrices[i / 2], 90, 6, &random);
        image_destroy(&source);
    }
}

/* Decimal entries put many places on the edge between two fractions, where the last bit of a double
 * decides. No kernel of the CPU takes a source this narrow. */
static void ties_fall_alike_on_every_back_end(void **state)
{
    random_state random = {6};
    const tsr_image source = noise(2, 30, TSR_GRAY16, &random);
    for (int32_t i = 0; i < 24; i++) {
        const double scale = i % 3 == 0 ? 1 : i % 3 == 1 ? 0.7 : -3e-7;
        double matrix[9] = {0.003125, 0.0125, -0.3, 0.096875, 0.7, -1.1, 0, i % 3 ? 1e-20 : 0, 1};
        matrix[3] *= random_between(&random, 1, 3);
        for (size_t k = 0; k < 9; k++)
            matrix[k] *= scale;
        check_warp(*state, &source, matrix, 200, 9, &random);
    }
    image_destroy(&source);
}

static void places_stay_exact_along_the_longest_row(void **state)
{
    random_state random = {3};
    const tsr_image source = noise(TSR_MAX_SIDE, 3, TSR_GRAY8, &random);
    for (int32_t i = 0; i < 2; i++) {
        const double matrix[9] = {1.0001234, 0, -2.3, 2.9e-5, 0, 0.01, i * 1e-9, 0, 1};
        check_warp(*state, &source, matrix, TSR_MAX_SIDE, 1, &random);
    }
    image_destroy(&source);
}

/* A device gets these in several bands. */
static void tall_images_follow_the_formula(void **state)
{
    random_state random = {7};
    const tsr_image source = noise(24, 50, TSR_GRAY8, &random);
    check_warp(*state, &source, (const double[]){1, 2e-4, 0, 0.1, 0.011, 0, 0, 1e-5, 1}, 19, 4201,
               &random);
    image_destroy(&source);
}

static void the_identity_is_an_exact_copy(void **state)
{
    random_state random = {4};
    for (int32_t i = 0; i < 2 * SAMPLED_FORMAT_COUNT; i++) {
        const tsr_image source =
            noise(i % 2 ? 4 : 53, i % 2 ? 4 : 7, sampled_formats[i / 2], &random);
        for (int32_t kind = 0; kind < 2; kind++) {
            const tsr_image copy = image_create(source.width, source.height, source.format);
            assert_ok(*state, (kind ? tsr_warp_affine : tsr_warp_perspective)(
                                  *state, &source, identity, NULL, &copy));
            assert_images_equal(&copy, &source);
            image_destroy(&copy);
        }
        image_destroy(&source);
    }
}

static void the_matrix_takes_the_source_to_the_destination(void **state)
{
    const tsr_image source = image_from(3, 2, TSR_GRAY8, (const double[]){1, 2, 3, 4, 5, 6});
    const tsr_image turned =
        image_from(3, 3, TSR_GRAY8, (const double[]){0, 4, 1, 0, 5, 2, 0, 6, 3});
    const tsr_image result = image_create(3, 3, TSR_GRAY8);
    const double turn[9] = {0, -1, 2, 1, 0, 0, 0, 0, 1};
    assert_ok(*state, tsr_warp_affine(*state, &source, turn, NULL, &result));
    assert_images_equal(&result, &turned);
    const size_t calls = heap_calls();
    assert_ok(*state, tsr_warp_perspective(*state, &source, turn, NULL, &result));
    assert_int_equal(heap_calls(), calls);
    assert_images_equal(&result, &turned);
    image_destroy(&source);
    image_destroy(&turned);
    image_destroy(&result);
}

static void wrong_arguments_are_refused(void **state)
{
    tsr_context *context = *state;
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 0), result = image_create(8, 8, TSR_GRAY8);
    const tsr_image frame = image_create(8, 8, TSR_NV12);
    tsr_image other = image_create(8, 8, TSR_NV12);
    const double flat[6] = {0.1, 0.3, 5, 0.2, 0.6, 1}, broken[6] = {1, 0, (double)NAN, 0, 1, 0};
    const tsr_warp_params reflecting = {sizeof reflecting, .border = TSR_BORDER_REFLECT};
    other.color_space = TSR_BT709_FULL;
    assert_refused(context, tsr_warp_affine(context, &source, flat, NULL, &result), "no inverse");
    assert_refused(context, tsr_warp_affine(context, &source, broken, NULL, &result), "entry 2");
    assert_refused(context, tsr_warp_affine(context, &source, NULL, NULL, &result), "matrix");
    assert_refused(context, tsr_warp_affine(context, &source, identity, &reflecting, &result),
                   "border");
    assert_refused(context, tsr_warp_affine(context, &source, identity, NULL, &source), "overlap");
    assert_refused(context, tsr_warp_affine(context, &source, identity, NULL, &frame),
                   "destination");
    assert_refused(context, tsr_warp_affine(context, &frame, identity, NULL, &other),
                   "color_space");
    assert_true(image_is_untouched_at(&result, 0, 0));
    image_destroy(&source);
    image_destroy(&result);
    image_destroy(&frame);
    image_destroy(&other);
}

static void four_points_give_the_homography_through_them(void **state)
{
    (void)state;
    random_state random = {5};
    const tsr_point frame[] = {{0, 0}, {639, 0}, {639, 479}, {0, 479}};
    double h[9];
    for (int32_t trial = 0; trial < 50; trial++) {
        tsr_position page[4];
        for (size_t i = 0; i < 4; i++)
            page[i] = (tsr_position){(float)frame[i].x + random_float(&random, 39850, 40150),
                                     (float)frame[i].y + random_float(&random, -100, 100)};
        assert_int_equal(
            tsr_homography_from_quad(TSR_POINTS(page, 4), TSR_POINTS(frame, 4), h, NULL), TSR_OK);
        assert_true(h[8] == 1);
        for (size_t i = 0; i < 4; i++) {
            double point[2] = {(double)page[i].x, (double)page[i].y};
            apply(h, point);
            assert_true(hypot(point[0] - frame[i].x, point[1] - frame[i].y) < 1e-8);
        }
    }
}

static void a_homography_may_end_in_0_but_not_flatten(void **state)
{
    (void)state;
    const tsr_position from[] = {{1, 1}, {2, 1}, {4, 6}, {0.5f, 3}};
    const tsr_position to[] = {{1, 1}, {0.5f, 0.5f}, {0.25f, 1.5f}, {2, 6}}; /* 1 / x, y / x */
    const tsr_position line[] = {{0, 0}, {1, 1}, {3, 3}, {0, 5}};
    const double expected[9] = {0, 0, 1, 0, 1, 0, 1, 0, 0};
    double h[9];
    assert_int_equal(tsr_homography_from_quad(TSR_POINTS(from, 4), TSR_POINTS(to, 4), h, NULL),
                     TSR_OK);
    for (size_t i = 0; i < 9; i++)
        assert_true(fabs(h[i] - expected[i]) < 1e-12);
    assert_int_equal(tsr_homography_from_quad(TSR_POINTS(from, 4), TSR_POINTS(line, 4), h, NULL),
                     TSR_ERROR_INVALID);
    assert_non_null(strstr(tsr_error_text(), "on a line"));
    assert_int_equal(tsr_homography_from_quad(TSR_POINTS(from, 3), TSR_POINTS(to, 4), h, NULL),
                     TSR_ERROR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_warps_follow_the_formula),
        cmocka_unit_test(extreme_warps_follow_the_formula),
        cmocka_unit_test(ties_fall_alike_on_every_back_end),
        cmocka_unit_test(places_stay_exact_along_the_longest_row),
        cmocka_unit_test(tall_images_follow_the_formula),
        cmocka_unit_test(the_identity_is_an_exact_copy),
        cmocka_unit_test(the_matrix_takes_the_source_to_the_destination),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(four_points_give_the_homography_through_them),
        cmocka_unit_test(a_homography_may_end_in_0_but_not_flatten),
    };
    return run_on_every_backend(tests);
}
