/* Stretching and the automatic range. tests/cli/deep.c has whole pictures of each kind. */
#include "tests/support/images.h"

#include <math.h>

static void check(tsr_context *context, const tsr_image *source, double low, double high)
{
    const tsr_stretch_params params = {sizeof params, low, high};
    const tsr_image result = image_create(source->width, source->height, TSR_GRAY8);
    assert_ok(context, tsr_stretch(context, source, &params, &result));
    for (int32_t y = 0; y < source->height; y++) {
        for (int32_t x = 0; x < source->width; x++) {
            const double value = image_get(source, x, y);
            const double level = floor(255 * (value - low) / (high - low) + 0.5 + 1e-9);
            if (image_get(&result, x, y) != fmin(fmax(level, 0), 255))
                fail_msg("%g in %g:%g became %g", value, low, high, image_get(&result, x, y));
        }
    }
    image_destroy(&result);
}

static void sixteen_bits_are_rounded_exactly_in_any_range(void **state)
{
    static const double ranges[][2] = {{0, 65535},   {0, 1023},      {7000, 7510},  {9, 10},
                                       {-500, 4000}, {60000, 90000}, {-9e5, 9e5},   {-20, -10},
                                       {100, 104},   {99.5, 110.25}, {1e3 / 3, 2e4}};
    const tsr_image source = image_create(701, 3, TSR_GRAY16);
    random_state random = {1};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        image_fill_noise(&source, &random);
        for (int32_t x = 0; x < source.width; x++)
            for (int32_t y = 0; y < 2; y++)
                image_set(&source, x, y, fmin(fmax(floor(ranges[i][y]) + x - 350, 0), UINT16_MAX));
        check(*state, &source, ranges[i][0], ranges[i][1]);
    }
    image_destroy(&source);
}

static void so_are_the_other_formats_and_nan_is_black(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_S16, TSR_S32, TSR_F32};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const tsr_image source = image_create(37, 3, formats[i]);
        image_fill_noise(&source, &(random_state){2});
        if (formats[i] == TSR_F32)
            for (int32_t x = 0; x < 3; x++)
                image_set(&source, x, 0, (double[]){(double)NAN, HUGE_VAL, -HUGE_VAL}[x]);
        check(*state, &source, -20, 200);
        check(*state, &source, -1e9, 2e9);
        image_destroy(&source);
    }
}

/* Levels from `low` to `low` + 390, rising to the right. */
static tsr_image ramp(tsr_format format, double low)
{
    const tsr_image image = image_create(40, 12, format);
    for (int32_t i = 0; i < 40 * 12; i++)
        image_set(&image, i % 40, i / 40, low + i % 40 * 10);
    return image;
}

static void assert_range(tsr_context *context, tsr_auto_range *stream, const tsr_image *image,
                         double low, double high)
{
    tsr_value_range range;
    assert_ok(context, tsr_auto_range_update(context, stream, image, 1, NULL, &range));
    if (range.low != low || range.high != high)
        fail_msg("the range is %g:%g, not %g:%g", range.low, range.high, low, high);
}

static void a_picture_is_spanned_but_for_hot_and_dead_pixels(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY16, TSR_S16, TSR_S32, TSR_F32};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const tsr_image image = ramp(formats[i], 7000);
        image_set(&image, 3, 3, 30000);
        image_set(&image, 9, 9, 5);
        image_set(&image, 35, 2, 0);
        assert_range(*state, NULL, &image, 7000, 7390);
        for (int32_t k = 0; k < 9; k++)
            image_set(&image, 20 + k % 3, 5 + k / 3, 9000);
        assert_range(*state, NULL, &image, 7000, 9000);
        image_destroy(&image);
    }
    const tsr_image flat = image_flat(9, 9, TSR_GRAY16, 300);
    assert_range(*state, NULL, &flat, 0, 65535);
    image_destroy(&flat);
}

static void a_stream_holds_then_glides_and_never_allocates(void **state)
{
    const tsr_image cool = ramp(TSR_GRAY16, 7000), warm = ramp(TSR_GRAY16, 7100);
    tsr_auto_range *stream = NULL;
    assert_ok(*state, tsr_auto_range_create(*state, &stream));
    const size_t calls = heap_calls();
    assert_range(*state, stream, &cool, 7000, 7390);
    for (int32_t i = 0; i < 8; i++)
        assert_range(*state, stream, &warm, 7000, 7390);
    for (int32_t i = 1; i <= 8; i++)
        assert_range(*state, stream, &warm, 7000 + i * 390 / 32.0, 7390 + i * 390 / 32.0);
    assert_range(*state, stream, &warm, 7100, 7490);
    tsr_auto_range_reset(stream);
    assert_range(*state, stream, &cool, 7000, 7390);
    assert_int_equal(heap_calls(), calls);
    tsr_auto_range_destroy(stream);
    image_destroy(&warm);
    image_destroy(&cool);
}

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_image images[] = {ramp(TSR_GRAY16, 1), ramp(TSR_S16, 1),
                                image_create(40, 12, TSR_GRAY8)};
    const tsr_stretch_params wrong[] = {
        {sizeof *wrong, 5, 5}, {sizeof *wrong, 9, 5}, {sizeof *wrong, (double)NAN, 5}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(*state, tsr_stretch(*state, images, &wrong[i], &images[2]), "and rise");
    assert_refused(*state, tsr_stretch(*state, images, NULL, &images[1]), "it must be gray8");
    tsr_value_range range;
    assert_refused(*state, tsr_auto_range_update(*state, NULL, images, 0, NULL, &range),
                   "count is 0");
    assert_refused(*state, tsr_auto_range_update(*state, NULL, images, 2, NULL, &range),
                   "a later channel");
    for (size_t i = 0; i < COUNT_OF(images); i++)
        image_destroy(&images[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_bits_are_rounded_exactly_in_any_range),
        cmocka_unit_test(so_are_the_other_formats_and_nan_is_black),
        cmocka_unit_test(a_picture_is_spanned_but_for_hot_and_dead_pixels),
        cmocka_unit_test(a_stream_holds_then_glides_and_never_allocates),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return run_on_every_backend(tests);
}
