#include "tests/support/images.h"

#include <math.h>

static tsr_image noise(int32_t width, int32_t height, tsr_format format, int32_t low, int32_t high,
                       random_state *random)
{
    const tsr_image image = image_create(width, height, format);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            image_set(&image, x, y, random_between(random, low, high));
    return image;
}

static void assert_marks_above(const tsr_image *source, int32_t level, bool invert,
                               const tsr_image *marks)
{
    for (int32_t y = 0; y < source->height; y++)
        for (int32_t x = 0; x < source->width; x++)
            assert_int_equal(image_get(marks, x, y),
                             (image_get(source, x, y) > level) != invert ? 255 : 0);
}

static void assert_flat(const tsr_image *image, double value)
{
    const tsr_image expected = image_flat(image->width, image->height, image->format, value);
    assert_images_equal(image, &expected);
    image_destroy(&expected);
}

static void a_fixed_threshold_marks_what_is_above_it(void **state)
{
    static const int32_t levels[] = {0, 1, 127, 128, 254, 255, 256, 32767, 32768, 65535};
    random_state random = {1};
    for (int32_t width = 1; width < 300; width += 7) {
        tsr_threshold_params params = TSR_THRESHOLD_DEFAULTS;
        params.level = levels[(size_t)width % COUNT_OF(levels)];
        params.invert = width / 10 % 2;
        const bool is_deep = params.level > 255 || width % 3 == 0;
        const int32_t most = is_deep ? 65535 : 255;
        const tsr_image source = noise(width, 3, is_deep ? TSR_GRAY16 : TSR_GRAY8,
                                       params.level > 1 ? params.level - 2 : 0,
                                       params.level < most ? params.level + 1 : most, &random);
        const tsr_image marks = image_create(width, 3, TSR_GRAY8);
        assert_ok(*state, tsr_threshold(*state, &source, &params, &marks));
        assert_marks_above(&source, params.level, params.invert, &marks);
        if (!is_deep) {
            assert_ok(*state, tsr_threshold(*state, &source, &params, &source));
            assert_images_equal(&source, &marks);
        }
        image_destroy(&marks);
        image_destroy(&source);
    }
}

/* What Otsu's level makes least: the squared distances of the pixels from their class's mean. */
static double spread_within_classes(const tsr_image *source, const tsr_image *mask, double level)
{
    double counts[2] = {0}, sums[2] = {0}, spread = 0;
    for (int32_t i = 0; i < source->width * source->height; i++) {
        const int32_t x = i % source->width, y = i / source->width;
        const double value = image_get(source, x, y);
        if (mask && image_get(mask, x, y) == 0)
            continue;
        counts[value > level]++;
        sums[value > level] += value;
        spread += value * value;
    }
    for (size_t i = 0; i < 2; i++)
        spread -= counts[i] > 0 ? sums[i] * sums[i] / counts[i] : 0;
    return spread;
}

static void no_level_parts_the_pixels_better_than_otsus(void **state)
{
    random_state random = {2};
    for (int32_t width = 9; width < 41; width += 4) {
        const bool is_deep = width % 8 == 1;
        const tsr_image source = is_deep ? noise(width, 3, TSR_GRAY16, 29000, 65535, &random)
                                         : noise(width, 3, TSR_GRAY8, 0, 255, &random);
        const tsr_image mask = noise(width, 3, TSR_GRAY8, 0, 2, &random);
        const tsr_image marks = image_create(width, 3, TSR_GRAY8);
        tsr_otsu_params params = TSR_OTSU_DEFAULTS;
        params.mask = width > 24 ? &mask : NULL;
        params.invert = width % 3 == 0;
        int32_t level = -1;
        assert_ok(*state, tsr_otsu(*state, &source, &params, &marks, &level));
        assert_marks_above(&source, level, params.invert, &marks);
        const double least = spread_within_classes(&source, params.mask, level);
        for (int32_t i = 0; i < 3 * width; i++)
            assert_true(least <= 1e-3 + spread_within_classes(&source, params.mask,
                                                              image_get(&source, i / 3, i % 3)));
        image_destroy(&marks);
        image_destroy(&mask);
        image_destroy(&source);
    }
}

static void otsu_is_defined_for_one_level_two_neighbours_and_none(void **state)
{
    const tsr_image source = image_flat(8, 6, TSR_GRAY8, 77);
    const tsr_image marks = image_create(8, 6, TSR_GRAY8);
    int32_t level = -1;
    assert_ok(*state, tsr_otsu(*state, &source, NULL, &marks, &level));
    assert_int_equal(level, 0);
    assert_flat(&marks, 255);

    for (int32_t i = 0; i < 48; i++)
        image_set(&source, i % 8, i / 8, i < 24 ? 100 : 101);
    assert_ok(*state, tsr_otsu(*state, &source, NULL, NULL, &level));
    assert_int_equal(level, 100);

    const tsr_image nothing = image_flat(8, 6, TSR_GRAY8, 0);
    const tsr_otsu_params params = {sizeof params, .invert = 1, .mask = &nothing};
    assert_fails(*state, tsr_otsu(*state, &source, &params, &marks, &level), TSR_NO_VALUE,
                 "every pixel is masked");
    assert_int_equal(level, 0);
    assert_flat(&marks, 0);
    image_destroy(&nothing);
    image_destroy(&marks);
    image_destroy(&source);
}

/* How many places of a box around `middle` the replicated border gives to `index`. */
static int32_t uses_of(int32_t index, int32_t middle, int32_t side, int32_t length)
{
    const int32_t first = middle - side / 2, last = middle + side / 2;
    const int32_t from = index == 0 && first < 0 ? first : index;
    const int32_t to = index == length - 1 && last > index ? last : index;
    return index < first || index > last ? 0 : to - from + 1;
}

static double naive_mean(const tsr_image *source, int32_t x, int32_t y, int32_t side)
{
    double sum = 0;
    for (int32_t row = 0; row < source->height; row++) {
        const int32_t rows = uses_of(row, y, side, source->height);
        for (int32_t column = 0; rows > 0 && column < source->width; column++) {
            const int32_t uses = rows * uses_of(column, x, side, source->width);
            sum += uses > 0 ? uses * image_get(source, column, row) : 0;
        }
    }
    return round(sum / (side * side));
}

static void mark_naively(const tsr_image *source, const tsr_adaptive_threshold_params *params,
                         const tsr_image *marks)
{
    for (int32_t y = 0; y < source->height; y++)
        for (int32_t x = 0; x < source->width; x++) {
            const double threshold = naive_mean(source, x, y, params->side) - params->offset;
            image_set(marks, x, y,
                      (image_get(source, x, y) > threshold) != params->invert ? 255 : 0);
        }
}

/* The scalar code answers to the formula, and every other back end to the scalar code. */
static void check_adaptive(tsr_context *context, tsr_image source, int32_t side, int32_t offset)
{
    const tsr_adaptive_threshold_params params = {sizeof params, side, offset, source.width % 2};
    const tsr_image marks = image_create(source.width, source.height, TSR_GRAY8);
    const tsr_image expected = image_create(source.width, source.height, TSR_GRAY8);
    assert_ok(context, tsr_adaptive_threshold(context, &source, &params, &marks));
    if (tsr_context_backend(context) == TSR_BACKEND_SCALAR)
        mark_naively(&source, &params, &expected);
    else
        assert_ok(reference_context(),
                  tsr_adaptive_threshold(reference_context(), &source, &params, &expected));
    assert_images_equal(&marks, &expected);
    image_destroy(&expected);
    image_destroy(&marks);
    image_destroy(&source);
}

/* Levels in a narrow range meet their thresholds often; at the top they test the sums' room. */
static void the_adaptive_threshold_follows_the_rounded_mean(void **state)
{
    static const int32_t cases[][4] = {{1, 1, 3, 0},    {70, 9, 3, 1},  {37, 19, 5, -1},
                                       {68, 4, 31, 0},  {5, 40, 15, 2}, {33, 5, 255, 1},
                                       {18, 3, 131, -2}};
    random_state random = {3};
    for (int32_t is_deep = 0; is_deep < 2; is_deep++) {
        const tsr_format format = is_deep ? TSR_GRAY16 : TSR_GRAY8;
        const int32_t most = is_deep ? 65535 : 255;
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            check_adaptive(*state, noise(cases[i][0], cases[i][1], format, most - 5, most, &random),
                           cases[i][2], cases[i][3]);
        for (int32_t quarters = -4; quarters <= 4; quarters++)
            check_adaptive(*state, noise(68 + quarters, 2, format, 0, most, &random),
                           quarters == 4 ? 255 : 7, most * quarters / 4);
    }
}

static void flat_ground_is_dark_at_offset_0_and_bright_at_1(void **state)
{
    for (int32_t i = 0; i < 4; i++) {
        const tsr_image source = image_flat(70, 40, i < 2 ? TSR_GRAY8 : TSR_GRAY16, 90);
        const tsr_image marks = image_create(70, 40, TSR_GRAY8);
        tsr_adaptive_threshold_params params = TSR_ADAPTIVE_THRESHOLD_DEFAULTS;
        params.offset = i % 2;
        assert_ok(*state, tsr_adaptive_threshold(*state, &source, &params, &marks));
        assert_flat(&marks, 255 * params.offset);
        image_destroy(&marks);
        image_destroy(&source);
    }
}

static void wrong_arguments_are_refused_by_name(void **state)
{
    tsr_context *context = *state;
    const tsr_image gray = image_flat(9, 9, TSR_GRAY8, 1);
    const tsr_image marks = image_create(9, 9, TSR_GRAY8);
    const tsr_image deep = image_create(9, 9, TSR_GRAY16);
    const tsr_threshold_params too_high = {sizeof too_high, .level = 256};
    assert_refused(context, tsr_threshold(context, &gray, &too_high, &marks), "level is 256");
    assert_refused(context, tsr_otsu(context, &deep, NULL, &deep, NULL), "gray16");
    assert_refused(context, tsr_adaptive_threshold(context, &gray, NULL, &gray), "overlaps");
    tsr_adaptive_threshold_params params = {sizeof params, .side = 4};
    assert_refused(context, tsr_adaptive_threshold(context, &gray, &params, &marks), "side is 4");
    params = (tsr_adaptive_threshold_params){sizeof params, .side = 3, .offset = 256};
    assert_refused(context, tsr_adaptive_threshold(context, &gray, &params, &marks), "offset is");
    assert_true(image_is_untouched_at(&marks, 0, 0));
    image_destroy(&deep);
    image_destroy(&marks);
    image_destroy(&gray);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fixed_threshold_marks_what_is_above_it),
        cmocka_unit_test(no_level_parts_the_pixels_better_than_otsus),
        cmocka_unit_test(otsu_is_defined_for_one_level_two_neighbours_and_none),
        cmocka_unit_test(the_adaptive_threshold_follows_the_rounded_mean),
        cmocka_unit_test(flat_ground_is_dark_at_offset_0_and_bright_at_1),
        cmocka_unit_test(wrong_arguments_are_refused_by_name),
    };
    return run_on_every_backend(tests);
}
