#include "tests/support/samples.h"

static const char *const orders[] = {"RGGB", "GRBG", "GBRG", "BGGR"};

static int32_t channel_at(int32_t order, int32_t x, int32_t y)
{
    const char color = orders[order][(y & 1) * 2 + (x & 1)];
    return color == 'G' ? 1 : 2 * (color == 'B');
}

static int32_t inner(int32_t position, int32_t side)
{
    return side < 3 ? position : position + (position == 0) - (position == side - 1);
}

/* The pixel's own sample, or else the mean of those of that colour around it. */
static int32_t naive_color(const tsr_image *mosaic, int32_t order, int32_t channel, int32_t x,
                           int32_t y)
{
    x = inner(x, mosaic->width);
    y = inner(y, mosaic->height);
    const int32_t radius = channel_at(order, x, y) != channel;
    int32_t sum = 0, count = 0;
    for (int32_t v = y - radius; v <= y + radius; v++) {
        for (int32_t u = x - radius; u <= x + radius; u++) {
            if (channel_at(order, u, v) != channel)
                continue;
            sum += (int32_t)image_get_bordered(mosaic, u, v, TSR_BORDER_REFLECT, 0);
            count++;
        }
    }
    return count > 0 ? (sum + count / 2) / count : -1;
}

static void check(tsr_context *context, const tsr_image *mosaic, int32_t order)
{
    static const tsr_format formats[] = {TSR_RGB, TSR_BGR, TSR_RGBA, TSR_BGRA, TSR_GRAY8};
    const tsr_demosaic_params params = {sizeof params, (tsr_bayer_order)order};
    const int32_t width = mosaic->width, height = mosaic->height;
    const tsr_image rgb = image_create(width, height, TSR_RGB);
    for (int32_t i = 0; i < 3 * width * height; i++) {
        const int32_t x = i / 3 % width, y = i / 3 / width;
        *sample_at(&rgb, i % 3, x, y) = (uint8_t)naive_color(mosaic, order, i % 3, x, y);
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const tsr_image result = image_create(width, height, formats[i]);
        const tsr_image expected = image_create(width, height, formats[i]);
        assert_ok(context, tsr_demosaic(context, mosaic, &params, &result));
        assert_ok(context, tsr_convert(context, &rgb, &expected));
        assert_images_equal(&result, &expected);
        image_destroy(&expected);
        image_destroy(&result);
    }
    image_destroy(&rgb);
}

static void is_bilinear_in_all_four_orders(void **state)
{
    static const tsr_point sizes[] = {{1, 1}, {2, 2}, {1, 4}, {5, 2}, {3, 3}, {36, 4}, {71, 7}};
    random_state random = {1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const tsr_image mosaic = image_create(sizes[i].x, sizes[i].y, TSR_GRAY8);
        image_fill_noise(&mosaic, &random);
        for (int32_t order = TSR_BAYER_RGGB; order <= TSR_BAYER_BGGR; order++)
            check(*state, &mosaic, order);
        image_destroy(&mosaic);
    }
}

static void refuses_bad_arguments_and_allocates_only_once(void **state)
{
    const tsr_demosaic_params unknown = {sizeof unknown, (tsr_bayer_order)4};
    const tsr_image mosaic = image_flat(40, 6, TSR_GRAY8, 9), rgba = image_create(40, 6, TSR_RGBA);
    assert_refused(*state, tsr_demosaic(*state, &mosaic, &unknown, &rgba), "order is 4");
    assert_refused(*state, tsr_demosaic(*state, &rgba, NULL, &mosaic), "it must be gray8");
    assert_refused(*state, tsr_demosaic(*state, &mosaic, NULL, &mosaic), "overlaps");
    assert_ok(*state, tsr_demosaic(*state, &mosaic, NULL, &rgba));
    const size_t calls = heap_calls();
    assert_ok(*state, tsr_demosaic(*state, &mosaic, NULL, &rgba));
    assert_int_equal(heap_calls(), calls);
    image_destroy(&rgba);
    image_destroy(&mosaic);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_bilinear_in_all_four_orders),
        cmocka_unit_test(refuses_bad_arguments_and_allocates_only_once),
    };
    return run_on_every_backend(tests);
}
