#include "tests/support/images.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_PIXELS = 1000,
    BINS = 256
};

/* The levels that a call is to measure, in order. */
typedef struct sample {
    double levels[MOST_PIXELS];
    size_t count;
} sample;

static int by_level(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void take_sample(const tsr_image *source, const tsr_statistics_params *params, sample *taken)
{
    const bool is_gray = source->format == TSR_GRAY8 || source->format == TSR_GRAY16;
    const bool wants_color = !is_gray && params->channel != TSR_STATISTICS_GRAY;
    const tsr_image converted =
        image_create(source->width, source->height, wants_color ? TSR_RGB : TSR_GRAY8);
    if (!is_gray)
        assert_ok(reference_context(), tsr_convert(reference_context(), source, &converted));
    taken->count = 0;
    for (int32_t y = 0; y < source->height; y++)
        for (int32_t x = 0; x < source->width; x++)
            if (!params->mask || image_get(params->mask, x, y) != 0)
                taken->levels[taken->count++] =
                    image_get(is_gray ? source : &converted,
                              wants_color ? 3 * x + (int32_t)params->channel - 1 : x, y);
    qsort(taken->levels, taken->count, sizeof *taken->levels, by_level);
    image_destroy(&converted);
}

static void check_histogram(tsr_context *context, const tsr_image *source,
                            const tsr_statistics_params *params, const sample *taken, size_t bins)
{
    const double levels = source->format == TSR_GRAY16 ? 65536 : 256;
    uint32_t counts[BINS + 1] = {0}, expected[BINS + 1] = {0};
    counts[bins - 1] = counts[bins] = expected[bins] = 12345;
    for (size_t i = 0; i < taken->count; i++)
        expected[(size_t)(taken->levels[i] * (double)bins / levels)]++;
    assert_ok(context, tsr_histogram(context, source, params, counts, bins));
    assert_memory_equal(counts, expected, sizeof counts);
}

static void check_distribution(tsr_context *context, const tsr_image *source,
                               const tsr_statistics_params *params, const sample *taken)
{
    double mean = 0, variance = 0;
    for (size_t i = 0; i < taken->count; i++)
        mean += taken->levels[i] / (double)taken->count;
    for (size_t i = 0; i < taken->count; i++)
        variance += (taken->levels[i] - mean) * (taken->levels[i] - mean) / (double)taken->count;
    tsr_distribution found;
    assert_ok(context, tsr_mean_deviation(context, source, params, &found));
    assert_int_equal(found.pixels, taken->count);
    assert_true(fabs(found.mean - mean) < 1e-7);
    assert_true(fabs(found.deviation - sqrt(variance)) < 1e-7);
}

static void check_percentiles(tsr_context *context, const tsr_image *source,
                              const tsr_statistics_params *params, const sample *taken)
{
    static const double percents[] = {50, 100, 0, 0.1, 99.9, 33};
    double found[COUNT_OF(percents)];
    assert_ok(context,
              tsr_percentiles(context, source, params, percents, COUNT_OF(percents), found));
    for (size_t i = 0; i < COUNT_OF(percents); i++) {
        const double place = percents[i] / 100 * (double)(taken->count - 1);
        const double below = taken->levels[(size_t)floor(place)];
        const double above = taken->levels[(size_t)ceil(place)];
        assert_true(fabs(found[i] - below - (above - below) * (place - floor(place))) < 1e-7);
    }
}

/* Runs of white, of specks and of black, in turn. */
static int32_t mask_level(int32_t index, random_state *random)
{
    const int32_t levels[] = {255, 64 * random_between(random, 0, 2), 0};
    return levels[index / 37 % 3];
}

static void every_format_and_channel_is_measured_under_a_mask(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_GRAY16, TSR_RGB, TSR_BGRA,
                                         TSR_NV12,  TSR_I420,   TSR_YUYV};
    static sample taken;
    random_state random = {1};
    for (int32_t i = 0; i < 28; i++) {
        const int32_t width = 1 + i * 23 % 110, height = 1 + i * 5 % 9;
        const tsr_image source = image_create(width, height, formats[i % 7]);
        const tsr_image mask = image_create(width, height, TSR_GRAY8);
        image_fill_noise(&source, &random);
        for (int32_t at = 0; at < width * height; at++)
            image_set(&mask, at % width, at / width, mask_level(at, &random));
        const tsr_statistics_params params = {sizeof params, (tsr_statistics_channel)(i / 7),
                                              i % 2 ? &mask : NULL};
        take_sample(&source, &params, &taken);
        check_histogram(*state, &source, &params, &taken, i % 3 ? BINS : 1u << i % 8);
        check_distribution(*state, &source, &params, &taken);
        check_percentiles(*state, &source, &params, &taken);
        image_destroy(&mask);
        image_destroy(&source);
    }
}

/* Also the most that a kernel's lanes have to hold. */
static void one_dimmer_pixel_shows_in_the_longest_brightest_row(void **state)
{
    const double pixels = TSR_MAX_SIDE;
    for (int32_t is_deep = 0; is_deep < 2; is_deep++) {
        const double white = is_deep ? 65535 : 255;
        const tsr_image source =
            image_flat(TSR_MAX_SIDE, 1, is_deep ? TSR_GRAY16 : TSR_GRAY8, white);
        image_set(&source, 7, 0, white - 1);
        tsr_distribution found;
        assert_ok(*state, tsr_mean_deviation(*state, &source, NULL, &found));
        assert_true(fabs(found.mean - (white - 1 / pixels)) < 1e-9);
        assert_true(fabs(found.deviation - sqrt(pixels - 1) / pixels) < 1e-9);
        image_destroy(&source);
    }
}

static void an_empty_mask_gives_no_value(void **state)
{
    const tsr_image zeros = image_flat(40, 3, TSR_GRAY8, 0);
    const tsr_statistics_params params = {sizeof params, .mask = &zeros};
    tsr_distribution found;
    assert_fails(*state, tsr_mean_deviation(*state, &zeros, &params, &found), TSR_NO_VALUE,
                 "every pixel is masked");
    assert_true(isnan(found.mean) && isnan(found.deviation) && found.pixels == 0);
    double median = 0;
    assert_fails(*state, tsr_percentiles(*state, &zeros, &params, &(double){50}, 1, &median),
                 TSR_NO_VALUE, "every pixel is masked");
    assert_true(isnan(median));
    uint32_t count = 1;
    assert_ok(*state, tsr_histogram(*state, &zeros, &params, &count, 1));
    assert_int_equal(count, 0);
    image_destroy(&zeros);
}

/* The integral image has no OpenCL kernels. */
static tsr_context *on_cpu(tsr_context *context)
{
    return tsr_context_supports(context, "integral") ? context : reference_context();
}

static void check_integral(tsr_context *context, const tsr_image *source)
{
    const tsr_image sums = image_create(source->width + 1, source->height + 1, TSR_S32);
    assert_ok(context, tsr_integral(context, source, NULL, &sums));
    for (int32_t x = 0; x <= source->width; x++)
        assert_int_equal(image_get(&sums, x, 0), 0);
    for (int32_t y = 0; y < source->height; y++) {
        assert_int_equal(image_get(&sums, 0, y + 1), 0);
        for (int32_t x = 0; x < source->width; x++)
            assert_int_equal(tsr_integral_sum(&sums, (tsr_window){x, y, x + 1, y + 1}),
                             image_get(source, x, y));
    }
    image_destroy(&sums);
    image_destroy(source);
}

/* Zeros along two edges and the sum of each single pixel determine all else. */
static void the_integral_image_gives_back_every_pixel(void **state)
{
    random_state random = {2};
    for (int32_t width = 1; width < 70; width += 5) {
        const tsr_image source = image_create(width, 1 + width * 7 % 40, TSR_GRAY8);
        image_fill_noise(&source, &random);
        check_integral(on_cpu(*state), &source);
    }
    const tsr_image tall = image_flat(2, 4000, TSR_GRAY8, 255);
    check_integral(on_cpu(*state), &tall);
}

static void wrong_arguments_are_refused_by_name(void **state)
{
    tsr_context *context = *state;
    const tsr_image gray = image_flat(9, 9, TSR_GRAY8, 1);
    const tsr_image sums = image_create(9, 9, TSR_S32);
    uint32_t counts[512];
    double level = 0;
    assert_refused(context, tsr_histogram(context, &gray, NULL, counts, 100), "bins is 100");
    assert_refused(context, tsr_histogram(context, &gray, NULL, counts, 512), "up to 256");
    assert_refused(context, tsr_percentiles(context, &gray, NULL, &(double){101}, 1, &level),
                   "percents[0] is 101");
    context = on_cpu(context);
    assert_refused(context, tsr_integral(context, &gray, NULL, &sums), "must be 10x10");
    image_destroy(&sums);
    image_destroy(&gray);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_and_channel_is_measured_under_a_mask),
        cmocka_unit_test(one_dimmer_pixel_shows_in_the_longest_brightest_row),
        cmocka_unit_test(an_empty_mask_gives_no_value),
        cmocka_unit_test(the_integral_image_gives_back_every_pixel),
        cmocka_unit_test(wrong_arguments_are_refused_by_name),
    };
    return run_on_every_backend(tests);
}
