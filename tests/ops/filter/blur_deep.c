/* The blurs of TSR_GRAY16. */
#include "tests/support/blurs.h"

static void every_filter_follows_its_formula(void **state)
{
    random_state random = {16};
    for (int i = 0; i < 80; i++) {
        const blur_kind kind = (blur_kind)(i % 4);
        const int32_t most = i % 8 < 4 ? 7 : (int32_t[]){255, 63, 31, 31}[kind];
        const int32_t odd = kind == BOX || kind == GAUSSIAN;
        const int32_t kernel_width = random_between(&random, 1, most) | odd;
        blur filter =
            random_blur(&random, kind, kernel_width, random_between(&random, 1, most) | odd);
        filter.border_value = random_between(&random, 0, UINT16_MAX);
        filter.sigma = kind == GAUSSIAN && i % 3 == 0 ? random_float(&random, 0.2f, 12) : 0;
        const int32_t width = random_between(&random, 1, 45);
        check_blur_on_noise(*state, &filter, &random, width, random_between(&random, 1, 20),
                            TSR_GRAY16);
    }
}

static void white_stays_white_under_the_largest_filters(void **state)
{
    const blur filters[] = {{BOX, .width = 255, .height = 255},
                            {GAUSSIAN, .width = 63, .height = 63},
                            {MATRIX, .width = 1, .height = 1, .weights = {16000}}};
    const tsr_image white = image_flat(9, 5, TSR_GRAY16, UINT16_MAX);
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        const tsr_image result = run_blur(*state, &filters[i], &white);
        assert_images_equal(&result, &white);
        image_destroy(&result);
    }
    image_destroy(&white);
}

static void the_border_value_is_bound_by_the_format(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_GRAY16};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const tsr_image source = image_flat(3, 3, formats[i], 1),
                        result = image_flat(3, 3, formats[i], 0);
        tsr_box_blur_params params = TSR_BOX_BLUR_DEFAULTS;
        params.border_value = i == 0 ? 256 : 65536;
        assert_refused(*state, tsr_box_blur(*state, &source, &params, &result), "border_value");
        image_destroy(&source);
        image_destroy(&result);
    }
}

/* One darker pixel puts the sums on either side of a half. */
static void a_box_rounds_the_largest_sums_exactly(void **state)
{
    for (int32_t side = 1; side <= 255; side += side < 31 || side > 200 ? 2 : 34) {
        const blur filter = {BOX, side, side, .border = TSR_BORDER_CONSTANT, .border_value = 65535};
        for (int32_t above = 0; above < 2; above++) {
            const int32_t level = 65535 - side * side / 2 - above;
            const tsr_image pixel = image_flat(1, 1, TSR_GRAY16, level);
            const tsr_image result = run_blur(*state, &filter, &pixel);
            assert_true(image_get(&result, 0, 0) == 65535 - above);
            image_destroy(&result);
            image_destroy(&pixel);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_filter_follows_its_formula),
        cmocka_unit_test(white_stays_white_under_the_largest_filters),
        cmocka_unit_test(the_border_value_is_bound_by_the_format),
        cmocka_unit_test(a_box_rounds_the_largest_sums_exactly),
    };
    return run_on_every_backend(tests);
}
