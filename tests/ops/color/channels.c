#include "tests/support/samples.h"

/* `twin` holds the same as `color`, and gets the new channel by hand. */
static void check(tsr_context *context, const tsr_image *color, const tsr_image *twin,
                  int32_t channel)
{
    const int32_t across = tsr_format_is_yuv(color->format) && channel > 0 ? 2 : 1;
    const int32_t down = tsr_format_planes(color->format) > 1 ? across : 1;
    const tsr_image gray = image_create((color->width + across - 1) / across,
                                        (color->height + down - 1) / down, TSR_GRAY8);
    const tsr_channel_params params = {sizeof params, (tsr_channel)channel};
    assert_ok(context, tsr_extract_channel(context, color, &params, &gray));
    for (int32_t y = 0; y < gray.height; y++) {
        for (int32_t x = 0; x < gray.width; x++) {
            uint8_t *stored = sample_at(twin, channel, x * across, y * down);
            assert_int_equal(*sample_at(&gray, 0, x, y), *stored);
            *sample_at(&gray, 0, x, y) = *stored = (uint8_t) ~*stored;
        }
    }
    assert_ok(context, tsr_insert_channel(context, &gray, &params, color));
    assert_images_equal(color, twin);
    image_destroy(&gray);
}

static void each_channel_comes_out_and_goes_in_alone(void **state)
{
    static const tsr_point sizes[] = {{1, 1}, {34, 2}, {71, 5}};
    for (tsr_format format = TSR_GRAY8; tsr_format_planes(format) > 0; format++) {
        for (size_t i = 0; i < COUNT_OF(sizes) && !tsr_format_has_one_channel(format); i++) {
            const tsr_image color = image_create(sizes[i].x, sizes[i].y, format);
            const tsr_image twin = image_create(sizes[i].x, sizes[i].y, format);
            image_fill_noise(&color, &(random_state){i});
            image_fill_noise(&twin, &(random_state){i});
            for (int32_t channel = 0; channel < 3 + tsr_format_has_alpha(format); channel++)
                check(*state, &color, &twin, channel);
            image_destroy(&twin);
            image_destroy(&color);
        }
    }
}

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_channel_params alpha = {sizeof alpha, TSR_CHANNEL_ALPHA};
    const tsr_channel_params u = {sizeof u, TSR_CHANNEL_U};
    const tsr_image yuv = image_create(5, 3, TSR_I420), gray = image_create(5, 3, TSR_GRAY8);
    tsr_image luma;
    assert_int_equal(tsr_image_luma(&yuv, &luma, NULL), TSR_OK);
    assert_refused(*state, tsr_extract_channel(*state, &yuv, &alpha, &gray), "channel is 3");
    assert_refused(*state, tsr_extract_channel(*state, &yuv, &u, &gray), "it must be 3x2");
    assert_refused(*state, tsr_insert_channel(*state, &gray, &u, &yuv), "source has the size 5x3");
    assert_refused(*state, tsr_insert_channel(*state, &yuv, &u, &gray), "has the format gray8");
    assert_refused(*state, tsr_insert_channel(*state, &luma, NULL, &yuv), "overlaps");
    image_destroy(&gray);
    image_destroy(&yuv);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_channel_comes_out_and_goes_in_alone),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return run_on_every_backend(tests);
}
