#include "tests/support/images.h"

#include <math.h>
#include <string.h>

static const tsr_format formats[] = {TSR_GRAY8, TSR_GRAY16, TSR_S16, TSR_F32};

static bool is_allowed(const tsr_image *mask, int32_t x, int32_t y)
{
    return !mask || image_get(mask, x, y) != 0;
}

static tsr_extremes naive_extremes(const tsr_image *source, const tsr_image *mask)
{
    tsr_extremes extremes = {(double)NAN, (double)NAN};
    for (int32_t y = 0; y < source->height; y++) {
        for (int32_t x = 0; x < source->width; x++) {
            const double value = image_get(source, x, y) + 0.0;
            if (!is_allowed(mask, x, y) || isnan(value))
                continue;
            extremes.min = extremes.min <= value ? extremes.min : value;
            extremes.max = extremes.max >= value ? extremes.max : value;
        }
    }
    return extremes;
}

/* Has one entry more than its capacity, which must stay (-1, -1). */
static tsr_occurrences create_list(size_t capacity)
{
    tsr_point *locations = test_malloc((capacity + 1) * sizeof *locations);
    memset(locations, 0xFF, (capacity + 1) * sizeof *locations);
    return (tsr_occurrences){locations, capacity, {77, true}, 77};
}

static void check_list(const tsr_image *source, const tsr_image *mask, double value,
                       const tsr_occurrences *list)
{
    size_t total = 0;
    for (int32_t y = 0; y < source->height; y++) {
        for (int32_t x = 0; x < source->width; x++) {
            if (image_get(source, x, y) != value || !is_allowed(mask, x, y))
                continue;
            if (total < list->capacity)
                assert_true(list->locations[total].x == x && list->locations[total].y == y);
            total++;
        }
    }
    assert_int_equal(list->total, total);
    assert_int_equal(list->count.stored, total < list->capacity ? total : list->capacity);
    assert_int_equal(list->count.more, total > list->capacity);
    assert_int_equal(list->locations[list->count.stored].x, -1);
}

/* Checks values, bit for bit, and both lists; and that the values alone come out the same. */
static tsr_extremes check_all(tsr_context *context, const tsr_image *source, const tsr_image *mask,
                              size_t capacity)
{
    const tsr_extremes expected = naive_extremes(source, mask);
    const tsr_status status = isnan(expected.min) ? TSR_NO_VALUE : TSR_OK;
    tsr_minmax_params params = TSR_MINMAX_DEFAULTS;
    params.mask = mask;
    tsr_occurrences of_min = create_list(capacity);
    tsr_occurrences of_max = create_list(capacity);
    tsr_extremes actual[2];

    assert_int_equal(tsr_minmax(context, source, &params, &actual[0], &of_min, &of_max), status);
    assert_int_equal(tsr_minmax(context, source, &params, &actual[1], NULL, NULL), status);
    assert_memory_equal(&actual[0], &expected, sizeof expected);
    assert_memory_equal(&actual[1], &expected, sizeof expected);
    check_list(source, mask, expected.min, &of_min);
    check_list(source, mask, expected.max, &of_max);
    test_free(of_min.locations);
    test_free(of_max.locations);
    return actual[0];
}

static void fill_between(const tsr_image *image, random_state *random, int32_t low, int32_t high)
{
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            image_set(image, x, y, random_between(random, low, high));
}

static void set_bits(const tsr_image *image, int32_t x, int32_t y, uint32_t bits)
{
    memcpy((float *)tsr_row(tsr_iterate(image), y) + x, &bits, sizeof bits);
}

static void follows_the_definition_at_every_width(void **state)
{
    random_state random = {1};
    for (int32_t i = 0; i < 70 * 4; i++) {
        const int32_t width = 1 + i / 4;
        const tsr_image source = image_create(width, 1 + width * 7 % 9, formats[i % 4]);
        const tsr_image mask = image_create(width, source.height, TSR_GRAY8);
        image_fill_noise(&source, &random);
        if (width % 2)
            fill_between(&source, &random, 3, 6);
        fill_between(&mask, &random, 0, 2);
        check_all(*state, &source, NULL, (size_t)random_between(&random, 0, 60));
        check_all(*state, &source, &mask, (size_t)random_between(&random, 0, 60));
        image_destroy(&source);
        image_destroy(&mask);
    }
}

/* Rows without padding are searched several at a time, so lists cross rows and stripes. */
static void lists_are_in_raster_order_for_any_capacity(void **state)
{
    enum {
        WIDTH = 131,
        HEIGHT = 150
    };
    static const size_t capacities[] = {0, 1, 450, 2000};
    static float pixels[WIDTH * HEIGHT];
    static uint8_t allowed[WIDTH * HEIGHT];
    random_state random = {2};
    const tsr_image mask = tsr_image_wrap(allowed, WIDTH, HEIGHT, 0, TSR_GRAY8);
    fill_between(&mask, &random, 0, 3);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const tsr_image source = tsr_image_wrap(pixels, WIDTH, HEIGHT, 0, formats[i]);
        fill_between(&source, &random, i < 2 ? 0 : -15, i < 2 ? 30 : 15);
        check_all(*state, &source, NULL, capacities[i]);
        check_all(*state, &source, &mask, capacities[3 - i]);
    }
}

/* The search for an extreme may begin before the whole image is seen, and keeps only so many
 * locations on the way. Here the last rows bring one new extreme, and the other is everywhere. */
static void a_late_extreme_replaces_a_long_list(void **state)
{
    static const size_t capacities[] = {5, 2048, 2049, 7000};
    random_state random = {3};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const tsr_image source = image_create(129, 140, formats[i]);
        fill_between(&source, &random, 3, 4);
        image_set(&source, 7, 130, i % 2 ? 2 : 5);
        image_set(&source, 128, 139, i % 2 ? 2 : 5);
        check_all(*state, &source, NULL, capacities[i]);
        check_all(*state, &source, NULL, capacities[3 - i]);
        image_destroy(&source);
    }
}

static void a_flat_frame_does_not_count_its_nan(void **state)
{
    const tsr_image source = image_flat(130, 40, TSR_F32, -2);
    set_bits(&source, 70, 35, 0x7FC00000);
    check_all(*state, &source, NULL, 3);
    image_destroy(&source);
}

static void counts_every_pixel_of_the_longest_flat_sides(void **state)
{
    for (int32_t tall = 0; tall < 2; tall++) {
        const tsr_image source =
            image_flat(tall ? 1 : TSR_MAX_SIDE, tall ? TSR_MAX_SIDE : 1, TSR_GRAY8, 255);
        image_set(&source, source.width - 1, source.height - 1, 0);
        check_all(*state, &source, NULL, 3);
        image_destroy(&source);
    }
}

static void either_list_can_be_asked_for_alone(void **state)
{
    const tsr_image source = image_from(3, 2, TSR_GRAY16, (const double[]){9, 65535, 1, 1, 5, 1});
    tsr_extremes extremes;
    tsr_occurrences counted = {0};
    assert_ok(*state, tsr_minmax(*state, &source, NULL, &extremes, &counted, NULL));
    assert_true(counted.total == 3 && counted.count.stored == 0 && counted.count.more);
    tsr_point peak = {0, 0};
    tsr_occurrences located = {.locations = &peak, .capacity = 1};
    assert_ok(*state, tsr_minmax(*state, &source, NULL, &extremes, NULL, &located));
    assert_true(extremes.max == 65535 && peak.x == 1 && peak.y == 0 && !located.count.more);
    image_destroy(&source);
}

static void infinity_is_a_value_and_nan_is_none(void **state)
{
    const double nan = (double)NAN;
    const tsr_image row = image_from(3, 1, TSR_F32, (const double[]){nan, nan, HUGE_VAL});
    const tsr_extremes extremes = check_all(*state, &row, NULL, 4);
    assert_true(extremes.min == HUGE_VAL && extremes.max == HUGE_VAL);
    const tsr_image empty = image_flat(2, 2, TSR_F32, nan);
    tsr_extremes none;
    assert_fails(*state, tsr_minmax(*state, &empty, NULL, &none, NULL, NULL), TSR_NO_VALUE,
                 "no value");
    image_destroy(&row);
    image_destroy(&empty);
}

static void a_mask_of_zeros_leaves_no_value(void **state)
{
    const tsr_image mask = image_flat(70, 2, TSR_GRAY8, 0);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const tsr_image source = image_flat(70, 2, formats[i], 0);
        assert_true(isnan(check_all(*state, &source, &mask, 2).min));
        image_destroy(&source);
    }
    image_destroy(&mask);
}

static void no_nan_in_any_slot_hides_a_value(void **state)
{
    static const uint32_t nans[] = {0x7FC00000, 0xFFC00000, 0x7F800001, 0xFF800001, 0xFFFFFFFF};
    for (int32_t i = 0; i < 33 * (int32_t)COUNT_OF(nans); i++) {
        const int32_t slot = i % 33;
        const tsr_image row = image_flat(33, 1, TSR_F32, 2);
        set_bits(&row, slot, 0, nans[i / 33]);
        image_set(&row, (slot + 29) % 33, 0, -1);
        image_set(&row, (slot + 8) % 33, 0, 9);
        const tsr_extremes extremes = check_all(*state, &row, NULL, 1);
        assert_true(extremes.min == -1 && extremes.max == 9);
        image_destroy(&row);
    }
}

/* Each row mixes two kinds, so that every kind follows every other down the image. */
static void zeros_subnormals_and_infinities_keep_their_order(void **state)
{
    static const uint32_t kinds[] = {0, 1, 0x7FFFFF, 0x800000, 0x7F7FFFFF, 0x7F800000, 0x7FA00000};
    random_state random = {3};
    const tsr_image source = image_create(67, 5, TSR_F32);
    for (int32_t round = 0; round < 150; round++) {
        const uint32_t reach = 1 + (uint32_t)round % COUNT_OF(kinds);
        for (int32_t y = 0; y < source.height; y++) {
            uint32_t pair[2];
            for (size_t i = 0; i < 2; i++) {
                const uint32_t sign =
                    round % 3 == 2 ? random_bits(&random) % 2 : (uint32_t)round % 3;
                pair[i] = sign << 31 | kinds[random_bits(&random) % reach];
            }
            for (int32_t x = 0; x < source.width; x++)
                set_bits(&source, x, y, pair[random_bits(&random) % 2]);
        }
        check_all(*state, &source, NULL, 100);
    }
    image_destroy(&source);
}

static void padding_is_not_read(void **state)
{
    int16_t pixels[16][24];
    for (size_t i = 0; i < sizeof pixels / sizeof(int16_t); i++)
        pixels[i / 24][i % 24] = i % 24 < 16 ? 7 : INT16_MIN;
    const tsr_image source = tsr_image_wrap(pixels, 16, 16, sizeof pixels[0], TSR_S16);
    tsr_extremes extremes;
    tsr_occurrences of_min = {0};
    assert_ok(*state, tsr_minmax(*state, &source, NULL, &extremes, &of_min, NULL));
    assert_true(extremes.min == 7 && of_min.total == 256);

    pixels[2][5] = 8;
    const tsr_image flipped = tsr_image_wrap(pixels[15], 16, 16, -source.planes[0].stride, TSR_S16);
    check_all(*state, &flipped, NULL, 20);
}

static void a_second_frame_has_its_own_values_and_no_heap_call(void **state)
{
    random_state random = {4};
    const tsr_image source = image_flat(90, 40, TSR_GRAY8, 100);
    image_set(&source, 1, 1, 0);
    image_set(&source, 2, 2, 255);
    tsr_point points[2][900];
    tsr_occurrences of_min = {.locations = points[0], .capacity = COUNT_OF(points[0])};
    tsr_occurrences of_max = {.locations = points[1], .capacity = COUNT_OF(points[1])};
    tsr_extremes extremes;
    assert_ok(*state, tsr_minmax(*state, &source, NULL, &extremes, &of_min, &of_max));

    const size_t calls = heap_calls();
    fill_between(&source, &random, 50, 51);
    assert_ok(*state, tsr_minmax(*state, &source, NULL, &extremes, &of_min, &of_max));
    assert_int_equal(heap_calls(), calls);
    assert_true(extremes.min == 50 && extremes.max == 51);
    assert_int_equal(of_min.total + of_max.total, 90 * 40);
    image_destroy(&source);
}

static void refuses_bad_arguments_by_name(void **state)
{
    tsr_context *context = *state;
    tsr_point points[8] = {{0, 0}};
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 1);
    const tsr_image rgb = image_create(8, 8, TSR_RGB);
    const tsr_image on_points = tsr_image_wrap(points, 8, 7, 0, TSR_GRAY8);
    tsr_minmax_params params = TSR_MINMAX_DEFAULTS;
    tsr_extremes out = {5, 5};
    tsr_occurrences first = {.locations = points, .capacity = 4, .total = 77};
    tsr_occurrences second = {.locations = NULL, .capacity = 4};

    assert_refused(context, tsr_minmax(context, &rgb, NULL, &out, NULL, NULL),
                   "source has the format rgb");
    assert_refused(context, tsr_minmax(context, &source, NULL, NULL, NULL, NULL),
                   "extremes is NULL");
    assert_refused(context, tsr_minmax(context, &source, NULL, &out, &first, &second),
                   "of_max->locations is NULL");
    second.locations = points + 3;
    assert_refused(context, tsr_minmax(context, &source, NULL, &out, &first, &second),
                   "overlaps of_min");
    assert_refused(context, tsr_minmax(context, &source, NULL, &out, &first, &first),
                   "overlaps of_min");
    assert_refused(context, tsr_minmax(context, &on_points, NULL, &out, &first, NULL),
                   "overlaps the source");
    params.mask = &on_points;
    assert_refused(context, tsr_minmax(context, &source, &params, &out, NULL, NULL),
                   "mask has the size 8x7");
    assert_int_equal(tsr_minmax(NULL, &source, NULL, &out, NULL, NULL), TSR_ERROR_INVALID);
    assert_true(out.min == 5 && out.max == 5 && first.total == 77);
    image_destroy(&source);
    image_destroy(&rgb);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_the_definition_at_every_width),
        cmocka_unit_test(lists_are_in_raster_order_for_any_capacity),
        cmocka_unit_test(a_late_extreme_replaces_a_long_list),
        cmocka_unit_test(a_flat_frame_does_not_count_its_nan),
        cmocka_unit_test(counts_every_pixel_of_the_longest_flat_sides),
        cmocka_unit_test(either_list_can_be_asked_for_alone),
        cmocka_unit_test(infinity_is_a_value_and_nan_is_none),
        cmocka_unit_test(a_mask_of_zeros_leaves_no_value),
        cmocka_unit_test(no_nan_in_any_slot_hides_a_value),
        cmocka_unit_test(zeros_subnormals_and_infinities_keep_their_order),
        cmocka_unit_test(padding_is_not_read),
        cmocka_unit_test(a_second_frame_has_its_own_values_and_no_heap_call),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return run_on_every_backend(tests);
}
