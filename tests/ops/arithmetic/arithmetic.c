#include "tests/support/images.h"

#include <math.h>

static void check_format(tsr_context *context, tsr_format format, int32_t channels, int32_t width)
{
    random_state random = {(uint64_t)width};
    const int32_t height = 1 + width % 5;
    const tsr_image a = image_create(width, height, format);
    const tsr_image b = image_create(width, height, format);
    const tsr_image result = image_create(width, height, format);
    image_fill_noise(&a, &random);
    image_fill_noise(&b, &random);
    assert_ok(context, tsr_absdiff(context, &a, &b, NULL, &result));
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width * channels; x++)
            assert_int_equal(image_get(&result, x, y),
                             fabs(image_get(&a, x, y) - image_get(&b, x, y)));

    const tsr_image *in_place = width % 2 ? &a : &b;
    assert_ok(context, tsr_absdiff(context, &a, &b, NULL, in_place));
    assert_images_equal(in_place, &result);
    image_destroy(&result);
    image_destroy(&b);
    image_destroy(&a);
}

static void each_sample_is_the_distance_between_its_two_also_in_place(void **state)
{
    for (int32_t width = 1; width <= 150; width += 7) {
        check_format(*state, TSR_GRAY8, 1, width);
        check_format(*state, TSR_GRAY16, 1, width);
        check_format(*state, TSR_RGB, 3, width);
        check_format(*state, TSR_BGRA, 4, width);
    }
}

static void images_that_differ_or_overlap_are_refused(void **state)
{
    tsr_context *context = *state;
    const tsr_image gray = image_flat(40, 30, TSR_GRAY8, 9);
    const tsr_image deep = image_flat(40, 30, TSR_GRAY16, 9);
    tsr_image top;
    tsr_image bottom;
    assert_int_equal(tsr_image_view(&gray, (tsr_window){0, 0, 40, 20}, &top, NULL), TSR_OK);
    assert_int_equal(tsr_image_view(&gray, (tsr_window){0, 10, 40, 30}, &bottom, NULL), TSR_OK);
    assert_refused(context, tsr_absdiff(context, &gray, &deep, NULL, &gray), "gray16");
    assert_refused(context, tsr_absdiff(context, &gray, &top, NULL, &gray), "size 40x20");
    assert_refused(context, tsr_absdiff(context, &top, &bottom, NULL, &top), "overlaps");
    image_destroy(&deep);
    image_destroy(&gray);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sample_is_the_distance_between_its_two_also_in_place),
        cmocka_unit_test(images_that_differ_or_overlap_are_refused),
    };
    return run_on_every_backend(tests);
}
