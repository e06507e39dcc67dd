#include "tests/support/images.h"

#include <math.h>

/* No quotient here comes this near a half without being one. */
static double rounded(double value)
{
    return floor(value + 0.5 + 1e-9);
}

static void naive_hsv(const double rgb[3], double hsv[3])
{
    const double value = fmax(rgb[0], fmax(rgb[1], rgb[2]));
    const double spread = value - fmin(rgb[0], fmin(rgb[1], rgb[2]));
    double degrees = 0;
    for (int i = 0; spread > 0 && i < 3; i++)
        if (rgb[i] == value)
            degrees = 120 * i + 60 * (rgb[(i + 1) % 3] - rgb[(i + 2) % 3]) / spread;
    hsv[0] = fmod(rounded(degrees / 2) + 180, 180);
    hsv[1] = value > 0 ? rounded(255 * spread / value) : 0;
    hsv[2] = value;
}

static double sample_of(const tsr_image *image, int32_t plane, int32_t x, int32_t y)
{
    return ((const uint8_t *)image->planes[plane].data)[y * image->planes[plane].stride + x];
}

static void stored_yuv(const tsr_image *image, int32_t x, int32_t y, double yuv[3])
{
    const tsr_format format = image->format;
    const bool is_packed = format == TSR_YUYV || format == TSR_UYVY;
    yuv[0] = sample_of(image, 0, is_packed ? 2 * x + (format == TSR_UYVY) : x, y);
    for (int32_t i = 0; i < 2; i++) {
        if (is_packed)
            yuv[1 + i] = sample_of(image, 0, x / 2 * 4 + 2 * i + (format == TSR_YUYV), y);
        else if (format == TSR_I420)
            yuv[1 + i] = sample_of(image, 1 + i, x / 2, y / 2);
        else
            yuv[1 + i] = sample_of(image, 1, x / 2 * 2 + (format == TSR_NV21 ? 1 - i : i), y / 2);
    }
}

/* `converted` is the source in grey for a range of grey, and else in RGB. */
static bool naive_holds(const tsr_image *source, const tsr_image *converted,
                        const tsr_in_range_params *params, int32_t x, int32_t y)
{
    const int32_t count = params->channels == TSR_CHANNELS_GRAY ? 1 : 3;
    double pixel[3] = {0}, values[3] = {0};
    for (int32_t i = 0; i < count; i++)
        values[i] = pixel[i] = image_get(converted, count * x + i, y);
    if (params->channels == TSR_CHANNELS_HSV)
        naive_hsv(pixel, values);
    if (params->channels == TSR_CHANNELS_YUV)
        stored_yuv(source, x, y, values);
    bool holds = !params->mask || image_get(params->mask, x, y) != 0;
    for (int32_t i = 0; i < count; i++) {
        const bool above = values[i] >= params->low[i], below = values[i] <= params->high[i];
        holds &= params->low[i] > params->high[i] ? above || below : above && below;
    }
    return holds;
}

static size_t check(tsr_context *context, const tsr_image *source,
                    const tsr_in_range_params *params)
{
    const tsr_image marks = image_create(source->width, source->height, TSR_GRAY8);
    const tsr_image converted = image_create(
        source->width, source->height, params->channels == TSR_CHANNELS_GRAY ? TSR_GRAY8 : TSR_RGB);
    assert_ok(context, tsr_in_range(context, source, params, &marks));
    assert_ok(reference_context(), tsr_convert(reference_context(), source, &converted));
    size_t marked = 0;
    for (int32_t y = 0; y < source->height; y++) {
        for (int32_t x = 0; x < source->width; x++) {
            const bool holds = naive_holds(source, &converted, params, x, y);
            assert_int_equal((int)image_get(&marks, x, y), holds ? 255 : 0);
            marked += holds;
        }
    }
    image_destroy(&converted);
    image_destroy(&marks);
    return marked;
}

static tsr_in_range_params random_range(tsr_channels channels, random_state *random)
{
    tsr_in_range_params params = TSR_IN_RANGE_DEFAULTS;
    params.channels = channels;
    for (size_t i = 0; i < 3; i++) {
        const bool is_hue = i == 0 && channels == TSR_CHANNELS_HSV;
        params.low[i] = random_between(random, 0, is_hue ? 179 : 100);
        params.high[i] = is_hue ? random_between(random, 0, 179) : random_between(random, 150, 255);
    }
    return params;
}

static void equals_the_definition_in_every_format(void **state)
{
    random_state random = {1};
    size_t marked = 0;
    for (int32_t trial = 0; trial < 260; trial++) {
        const int32_t width = 1 + trial / 4;
        const tsr_channels channels = (tsr_channels)(trial % 4);
        const tsr_format format = (tsr_format)random_between(
            &random, channels == TSR_CHANNELS_YUV ? TSR_NV12 : TSR_F32, TSR_UYVY);
        const tsr_image source =
            image_create(width, 1 + trial % 5, format == TSR_F32 ? TSR_GRAY8 : format);
        const tsr_image mask = image_create(width, source.height, TSR_GRAY8);
        image_fill_noise(&source, &random);
        for (int32_t i = 0; i < width * mask.height; i++)
            image_set(&mask, i % width, i / width, random_between(&random, 0, 2));
        tsr_in_range_params params = random_range(channels, &random);
        params.mask = trial % 3 ? NULL : &mask;
        marked += check(*state, &source, &params);
        image_destroy(&mask);
        image_destroy(&source);
    }
    assert_true(marked > 3000);
}

/* Black, greys, full saturation and equal channels, against bounds at their ends. */
static void hsv_is_exact_at_the_extremes(void **state)
{
    static const double levels[] = {0, 1, 2, 60, 128, 254, 255};
    static const int32_t bounds[][4] = {{0, 179, 0, 255},   {0, 0, 0, 0},      {179, 0, 255, 255},
                                        {179, 179, 1, 255}, {31, 30, 0, 254},  {30, 30, 128, 255},
                                        {150, 150, 0, 255}, {151, 29, 0, 127}, {90, 120, 1, 254}};
    const tsr_image source = image_create(49, 7, TSR_RGB);
    for (int32_t i = 0; i < 343; i++)
        for (int32_t channel = 0, rest = i; channel < 3; channel++, rest /= 7)
            image_set(&source, i % 49 * 3 + channel, i / 49, levels[rest % 7]);
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        const int32_t *b = bounds[i];
        const tsr_in_range_params params = {
            sizeof params, TSR_CHANNELS_HSV, {b[0], b[2], 0}, {b[1], b[3], 255}, NULL};
        assert_true(check(*state, &source, &params) > 0);
    }
    image_destroy(&source);
}

static void yuv_of_rgb_is_within_1_of_bt601(void **state)
{
    random_state random = {3};
    const tsr_image source = image_create(17, 1, TSR_BGR);
    const tsr_image marks = image_create(17, 1, TSR_GRAY8);
    for (int32_t trial = 0; trial < 200; trial++) {
        double bgr[3];
        for (int32_t i = 0; i < 3; i++)
            bgr[i] = trial < 8 ? 255 * (trial >> i & 1) : random_between(&random, 0, 255);
        for (int32_t i = 0; i < 3 * 17; i++)
            image_set(&source, i, 0, bgr[i % 3]);
        const double luma = 0.299 * bgr[2] + 0.587 * bgr[1] + 0.114 * bgr[0];
        const double yuv[] = {luma, 128 + (bgr[0] - luma) / 1.772, 128 + (bgr[2] - luma) / 1.402};
        tsr_in_range_params params = TSR_IN_RANGE_DEFAULTS;
        params.channels = TSR_CHANNELS_YUV;
        for (size_t i = 0; i < 3; i++) {
            params.low[i] = (int32_t)fmax(0, ceil(yuv[i] - 1));
            params.high[i] = (int32_t)fmin(255, floor(yuv[i] + 1));
        }
        assert_ok(*state, tsr_in_range(*state, &source, &params, &marks));
        assert_true(image_get(&marks, 16, 0) == 255);
        params.low[trial % 3] = params.high[trial % 3] = (params.low[trial % 3] + 4) % 256;
        assert_ok(*state, tsr_in_range(*state, &source, &params, &marks));
        assert_true(image_get(&marks, 16, 0) == 0);
    }
    image_destroy(&marks);
    image_destroy(&source);
}

static void a_red_object_whose_hue_crosses_0_is_one_blob(void **state)
{
    const tsr_image source = image_create(80, 20, TSR_RGB);
    const tsr_image marks = image_create(80, 20, TSR_GRAY8);
    for (int32_t i = 0; i < 80 * 20; i++) {
        const int32_t x = i % 80, y = i / 80;
        image_set(&source, 3 * x, y, window_holds((tsr_window){10, 5, 70, 15}, x, y) ? 220 : 20);
        image_set(&source, 3 * x + 1, y, x > 40 ? x - 20 : 20);
        image_set(&source, 3 * x + 2, y, x < 40 ? 60 - x : 20);
    }
    tsr_in_range_params red = {sizeof red, TSR_CHANNELS_HSV, {170, 100, 100}, {10, 255, 255}, NULL};
    tsr_blob blob;
    tsr_count count;
    assert_ok(*state, tsr_in_range(*state, &source, &red, &marks));
    assert_ok(reference_context(),
              tsr_components(reference_context(), &marks, NULL, &blob, 1, &count, NULL));
    assert_true(count.stored == 1 && !count.more && blob.area == 600);

    const size_t calls = heap_calls();
    red.low[0] = 0;
    assert_ok(*state, tsr_in_range(*state, &source, &red, &marks));
    assert_int_equal(heap_calls(), calls);
    assert_true(image_get(&marks, 12, 10) == 0 && image_get(&marks, 68, 10) == 255);
    image_destroy(&marks);
    image_destroy(&source);
}

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 0);
    const tsr_image marks = image_create(8, 8, TSR_GRAY8);
    tsr_in_range_params params = TSR_IN_RANGE_DEFAULTS;
    assert_refused(*state, tsr_in_range(*state, &source, NULL, &source), "overlaps the source");
    params.high[0] = 127;
    assert_refused(*state, tsr_in_range(*state, &source, &params, &marks), "high[0] is 127");
    params.channels = TSR_CHANNELS_HSV;
    params.low[2] = -1;
    assert_refused(*state, tsr_in_range(*state, &source, &params, &marks), "low[2] is -1");
    params.high[0] = 180;
    assert_refused(*state, tsr_in_range(*state, &source, &params, &marks), "must be 0 to 179");
    params.channels = (tsr_channels)4;
    assert_refused(*state, tsr_in_range(*state, &source, &params, &marks), "channels is 4");
    params.mask = &marks;
    assert_refused(*state, tsr_in_range(*state, &source, &params, &marks), "overlaps the mask");
    assert_true(image_is_untouched_at(&marks, 0, 0));
    image_destroy(&marks);
    image_destroy(&source);
}

static void bounds_that_are_not_set_follow_the_channels(void **state)
{
    uint8_t rgb[] = {200, 0, 0, /* hue 0 */ 200, 0, 100, /* 165 */ 0, 250, 0, /* 60 */ 9, 0, 0};
    uint8_t marks[4];
    const tsr_image source = tsr_image_wrap(rgb, 4, 1, sizeof rgb, TSR_RGB);
    const tsr_image destination = tsr_image_wrap(marks, 4, 1, sizeof marks, TSR_GRAY8);
    const struct {
        tsr_channels channels;
        int32_t low, high;
        uint8_t marks[4];
    } cases[] = {{TSR_CHANNELS_GRAY, 0, 0, {0, 0, 255, 0}},
                 {TSR_CHANNELS_HSV, 0, 10, {255, 0, 0, 255}},
                 {TSR_CHANNELS_HSV, 100, 0, {0, 255, 0, 0}},
                 {TSR_CHANNELS_RGB, 0, 10, {0, 0, 255, 255}},
                 {TSR_CHANNELS_YUV, 0, 0, {255, 255, 255, 255}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_in_range_params params = TSR_IN_RANGE_DEFAULTS;
        params.channels = cases[i].channels;
        if (cases[i].low)
            params.low[0] = cases[i].low;
        if (cases[i].high)
            params.high[0] = cases[i].high;
        assert_ok(*state, tsr_in_range(*state, &source, &params, &destination));
        assert_memory_equal(marks, cases[i].marks, sizeof marks);
    }
}

static void sixteen_bits_take_bounds_in_their_own_units(void **state)
{
    static const int32_t bounds[][2] = {{0, 0}, {300, 40000}, {65535, 65535}, {32768, 65535}};
    const tsr_image source = image_create(41, 3, TSR_GRAY16),
                    marks = image_create(41, 3, TSR_GRAY8);
    const tsr_image mask = image_flat(41, 3, TSR_GRAY8, 1);
    image_set(&mask, 2, 0, 0);
    image_fill_noise(&source, &(random_state){16});
    tsr_in_range_params params = TSR_IN_RANGE_DEFAULTS;
    params.mask = &mask;
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        const int32_t low = bounds[i][0], high = bounds[i][1];
        for (int32_t x = 0; x < 6; x++)
            image_set(&source, x, 0, (uint16_t)(bounds[i][x / 3] + x % 3 - 1));
        params.low[0] = low == 32768 ? TSR_BOUND_DEFAULT : low;
        params.high[0] = low == 32768 ? TSR_BOUND_DEFAULT : high;
        assert_ok(*state, tsr_in_range(*state, &source, &params, &marks));
        for (int32_t k = 0; k < 41 * 3; k++) {
            const double value = image_get(&source, k % 41, k / 41);
            assert_true(image_get(&marks, k % 41, k / 41) ==
                        (k != 2 && value >= low && value <= high ? 255 : 0));
        }
    }
    params.high[0] = 65536;
    assert_refused(*state, tsr_in_range(*state, &source, &params, &marks), "high[0] is 65536");
    params.channels = TSR_CHANNELS_HSV;
    assert_refused(*state, tsr_in_range(*state, &source, &params, &marks), "TSR_CHANNELS_GRAY");
    image_destroy(&mask);
    image_destroy(&marks);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_definition_in_every_format),
        cmocka_unit_test(hsv_is_exact_at_the_extremes),
        cmocka_unit_test(yuv_of_rgb_is_within_1_of_bt601),
        cmocka_unit_test(a_red_object_whose_hue_crosses_0_is_one_blob),
        cmocka_unit_test(refuses_bad_arguments_by_name),
        cmocka_unit_test(bounds_that_are_not_set_follow_the_channels),
        cmocka_unit_test(sixteen_bits_take_bounds_in_their_own_units),
    };
    return run_on_every_backend(tests);
}
