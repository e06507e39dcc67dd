#include "tests/support/naive_sobel.h"

#include <math.h>

enum {
    WEAK = 1,
    EDGE = 255
};

static double strength_at(const tsr_image *strengths, int32_t x, int32_t y)
{
    return image_get_bordered(strengths, x, y, TSR_BORDER_CONSTANT, 0);
}

/* L2 strengths are kept squared, which is exact. */
static tsr_image naive_strengths(const tsr_image *source, const tsr_canny_params *params)
{
    const tsr_image strengths = image_create(source->width, source->height, TSR_S32);
    for (int32_t y = 0; y < source->height; y++) {
        for (int32_t x = 0; x < source->width; x++) {
            const naive_gradient g =
                naive_sobel_at(source, x, y, 3, params->border, params->border_value);
            image_set(&strengths, x, y,
                      params->magnitude == TSR_MAGNITUDE_L2 ? g.x * g.x + g.y * g.y
                                                            : fabs(g.x) + fabs(g.y));
        }
    }
    return strengths;
}

static bool is_ridge(const tsr_image *strengths, naive_gradient g, int32_t x, int32_t y)
{
    const double tangent = 13573.0 / 32768;
    const double m = strength_at(strengths, x, y);
    if (fabs(g.y) < fabs(g.x) * tangent)
        return m > strength_at(strengths, x - 1, y) && m >= strength_at(strengths, x + 1, y);
    if (fabs(g.y) > fabs(g.x) * (tangent + 2))
        return m > strength_at(strengths, x, y - 1) && m >= strength_at(strengths, x, y + 1);
    const int32_t lean = g.x * g.y < 0 ? -1 : 1;
    return m > strength_at(strengths, x - lean, y - 1) &&
           m > strength_at(strengths, x + lean, y + 1);
}

static bool promote_once(const tsr_image *edges)
{
    bool changed = false;
    for (int32_t i = 0; i < edges->width * edges->height; i++) {
        const int32_t x = i % edges->width;
        const int32_t y = i / edges->width;
        for (int32_t n = 0; n < 9 && image_get(edges, x, y) == WEAK; n++) {
            if (strength_at(edges, x - 1 + n % 3, y - 1 + n / 3) == EDGE) {
                image_set(edges, x, y, EDGE);
                changed = true;
            }
        }
    }
    return changed;
}

static tsr_image naive_canny(const tsr_image *source, const tsr_canny_params *params)
{
    const double power = params->magnitude == TSR_MAGNITUDE_L2 ? 2 : 1;
    const double low = pow((double)params->low, power);
    const double high = pow((double)params->high, power);
    const tsr_image strengths = naive_strengths(source, params);
    const tsr_image edges = image_flat(source->width, source->height, TSR_GRAY8, 0);
    for (int32_t i = 0; i < source->width * source->height; i++) {
        const int32_t x = i % source->width;
        const int32_t y = i / source->width;
        const double m = strength_at(&strengths, x, y);
        if (m > low &&
            is_ridge(&strengths,
                     naive_sobel_at(source, x, y, 3, params->border, params->border_value), x, y))
            image_set(&edges, x, y, m > high ? EDGE : WEAK);
    }
    while (promote_once(&edges))
        continue;
    for (int32_t i = 0; i < source->width * source->height; i++)
        if (image_get(&edges, i % source->width, i / source->width) == WEAK)
            image_set(&edges, i % source->width, i / source->width, 0);
    image_destroy(&strengths);
    return edges;
}

static tsr_image run_canny(tsr_context *context, const tsr_image *source,
                           const tsr_canny_params *params)
{
    const tsr_image edges = image_create(source->width, source->height, TSR_GRAY8);
    assert_ok(context, tsr_canny(context, source, params, &edges));
    return edges;
}

static void assert_same_and_destroy(tsr_image actual, tsr_image expected)
{
    assert_images_equal(&actual, &expected);
    image_destroy(&actual);
    image_destroy(&expected);
}

static void equals_the_formula_at_every_width_border_and_magnitude(void **state)
{
    random_state random = {1};
    for (int32_t width = 1; width <= 200; width += width < 66 ? 1 : 31) {
        const tsr_image source = image_create(width, 1 + width * 7 % 11, TSR_GRAY8);
        image_fill_noise(&source, &random);
        tsr_canny_params params = TSR_CANNY_DEFAULTS;
        params.magnitude = (tsr_magnitude)(width % 2);
        params.border = (tsr_border)(width % 3);
        params.border_value = random_between(&random, 0, 255);
        params.low = random_float(&random, 0, 300);
        params.high = random_float(&random, 400, 800);
        assert_same_and_destroy(run_canny(*state, &source, &params), naive_canny(&source, &params));
        image_destroy(&source);
    }
}

/* With few strong ridges among many weak ones, edges wander far across words and stripes. */
static void follows_edges_across_words_and_stripes(void **state)
{
    random_state random = {2};
    const tsr_image source = image_create(200, 24, TSR_GRAY8);
    image_fill_noise(&source, &random);
    tsr_canny_params params = TSR_CANNY_DEFAULTS;
    params.low = 0;
    params.high = 1050;
    assert_same_and_destroy(run_canny(*state, &source, &params), naive_canny(&source, &params));
    image_destroy(&source);
}

/* A faint step along the whole image, with one bright spot at either end. */
static void follows_one_edge_along_the_longest_sides(void **state)
{
    for (int32_t i = 0; i < 4; i++) {
        const bool tall = i % 2;
        const int32_t spot = i / 2 ? TSR_MAX_SIDE - 1 : 0;
        const int32_t far_end = TSR_MAX_SIDE - 1 - spot;
        const tsr_image source =
            image_flat(tall ? 2 : TSR_MAX_SIDE, tall ? TSR_MAX_SIDE : 2, TSR_GRAY8, 0);
        for (int32_t along = 0; along < TSR_MAX_SIDE; along++)
            image_set(&source, tall ? 1 : along, tall ? along : 1, along == spot ? 21 : 20);
        tsr_canny_params params = TSR_CANNY_DEFAULTS;
        params.high = 81;
        assert_ok(*state, tsr_canny(*state, &source, &params, &source));
        assert_true(image_get(&source, tall ? 0 : far_end, tall ? far_end : 0) == EDGE ||
                    image_get(&source, tall ? 1 : far_end, tall ? far_end : 1) == EDGE);
        image_destroy(&source);
    }
}

static void works_in_place_and_swaps_reversed_thresholds(void **state)
{
    random_state random = {3};
    const tsr_image source = image_create(150, 100, TSR_GRAY8);
    image_fill_shapes(&source, &random);
    const tsr_image expected = run_canny(reference_context(), &source, NULL);
    tsr_canny_params params = TSR_CANNY_DEFAULTS;
    params.low = 150;
    params.high = 50;
    assert_ok(*state, tsr_canny(*state, &source, &params, &source));
    assert_same_and_destroy(source, expected);
}

static void huge_thresholds_give_no_edge(void **state)
{
    random_state random = {4};
    const tsr_image source = image_create(70, 5, TSR_GRAY8);
    image_fill_noise(&source, &random);
    tsr_canny_params params = TSR_CANNY_DEFAULTS;
    params.high = 3e38f;
    for (int32_t l2 = 0; l2 < 2; l2++) {
        params.magnitude = (tsr_magnitude)l2;
        assert_same_and_destroy(run_canny(*state, &source, &params),
                                image_flat(70, 5, TSR_GRAY8, 0));
    }
    image_destroy(&source);
}

static void refuses_bad_arguments_by_name(void **state)
{
    tsr_context *context = *state;
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 1);
    const tsr_image edges = image_create(8, 8, TSR_GRAY8);
    const tsr_image narrow = image_create(7, 8, TSR_GRAY8);
    tsr_canny_params params = TSR_CANNY_DEFAULTS;

    params.border = TSR_BORDER_UNDEFINED;
    assert_refused(context, tsr_canny(context, &source, &params, &edges), "border is undefined");
    params.magnitude = (tsr_magnitude)2;
    assert_refused(context, tsr_canny(context, &source, &params, &edges), "magnitude is 2");
    params.high = NAN;
    assert_refused(context, tsr_canny(context, &source, &params, &edges), "high is nan");
    params.low = -1;
    assert_refused(context, tsr_canny(context, &source, &params, &edges), "low is -1");
    assert_refused(context, tsr_canny(context, &source, NULL, &narrow), "edges has the size 7x8");
    assert_refused(context, tsr_canny(context, NULL, NULL, &edges), "source is NULL");
    assert_int_equal(tsr_canny(NULL, &source, NULL, &edges), TSR_ERROR_INVALID);
    assert_true(image_is_untouched_at(&edges, 0, 0));
    image_destroy(&narrow);
    image_destroy(&edges);
    image_destroy(&source);
}

static void makes_no_heap_call_after_a_flat_first_frame(void **state)
{
    random_state random = {5};
    const tsr_image source = image_flat(200, 90, TSR_GRAY8, 0);
    const tsr_image edges = run_canny(*state, &source, NULL);
    const size_t calls = heap_calls();
    image_fill_noise(&source, &random);
    assert_ok(*state, tsr_canny(*state, &source, NULL, &edges));
    assert_int_equal(heap_calls(), calls);
    image_destroy(&edges);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_formula_at_every_width_border_and_magnitude),
        cmocka_unit_test(follows_edges_across_words_and_stripes),
        cmocka_unit_test(follows_one_edge_along_the_longest_sides),
        cmocka_unit_test(works_in_place_and_swaps_reversed_thresholds),
        cmocka_unit_test(huge_thresholds_give_no_edge),
        cmocka_unit_test(refuses_bad_arguments_by_name),
        cmocka_unit_test(makes_no_heap_call_after_a_flat_first_frame),
    };
    return run_on_every_backend(tests);
}
