/* NumPy arrays of every type, and the details of deep and transparent pictures. */
#include "tests/io/makers.h"
#include "tests/support/images.h"

#include <math.h>
#include <png.h>
#include <tarsier/io.h>

static tsr_error error;
static tsr_image image;
static tsr_file_details *details;

static int forget(void **state)
{
    (void)state;
    tsr_image_free(&image);
    tsr_file_details_free(details);
    details = NULL;
    return 0;
}

static tsr_status load(const char *path, bool unscaled)
{
    tsr_load_params params = TSR_LOAD_DEFAULTS;
    params.details = &details;
    params.unscaled = unscaled;
    forget(NULL);
    return tsr_image_load(path, &params, &image, &error);
}

static void assert_pair(tsr_format format, double first, double second)
{
    assert_int_equal(image.format, format);
    assert_true(image_get(&image, 0, 0) == first && image_get(&image, 1, 0) == second);
}

static void integers_get_the_smallest_format_that_holds_them(void **state)
{
    (void)state;
    static const struct {
        int64_t values[2];
        tsr_format format;
    } cases[] = {{{3, 255}, TSR_GRAY8},           {{0, 1}, TSR_GRAY16},
                 {{0, 65535}, TSR_GRAY16},        {{-1, 32767}, TSR_S16},
                 {{-1, 32768}, TSR_S32},          {{INT32_MIN, INT32_MAX}, TSR_S32},
                 {{7, INT64_C(1) << 40}, TSR_F32}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_npy("a.npy", "<i8", "(1, 2)", cases[i].values, 16);
        assert_int_equal(load("a.npy", false), TSR_OK);
        assert_pair(cases[i].format, (double)cases[i].values[0], (double)cases[i].values[1]);
    }
}

static void every_type_is_read_in_either_byte_order(void **state)
{
    (void)state;
    static const struct {
        const char *type, *bytes;
        tsr_format format;
        double values[2];
    } cases[] = {{"|b1", "\0\1", TSR_GRAY8, {0, 255}},
                 {"|i1", "\xfe\5", TSR_S16, {-2, 5}},
                 {">u4", "\0\1\0\0\0\0\0\2", TSR_S32, {65536, 2}},
                 {"<u8", "\1\1\0\0\0\0\0\0\2\0\0\0\0\0\0\0", TSR_GRAY16, {257, 2}},
                 {"<f2", "\0\xc1\1\0", TSR_F32, {-2.5, 0x1p-24}},
                 {">f2", "\x7c\0\x3c\0", TSR_F32, {HUGE_VAL, 1}},
                 {">f4", "\x3f\xc0\0\0\0\0\0\0", TSR_F32, {1.5, 0}},
                 {">f8",
                  "\x3f\xb9\x99\x99\x99\x99\x99\x9a\xff\xf0\0\0\0\0\0\0",
                  TSR_F32,
                  {(double)0.1f, -HUGE_VAL}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_npy("a.npy", cases[i].type, "(1, 2)", cases[i].bytes,
                  2 * (size_t)(cases[i].type[2] - '0'));
        assert_int_equal(load("a.npy", false), TSR_OK);
        assert_pair(cases[i].format, cases[i].values[0], cases[i].values[1]);
    }
}

static void values_that_fit_no_format_are_refused(void **state)
{
    (void)state;
    const int64_t integers[] = {(INT64_C(1) << 40) + 1, (INT64_C(1) << 60) + 1};
    const double floats[] = {1e39, 1e-60};
    for (size_t i = 0; i < 2; i++) {
        write_npy("a.npy", "<i8", "(1, 1)", &integers[i], 8);
        assert_error(load("a.npy", false), TSR_ERROR_UNSUPPORTED, error, "fit neither");
        write_npy("a.npy", "<f8", "(1, 1)", &floats[i], 8);
        assert_error(load("a.npy", false), TSR_ERROR_UNSUPPORTED, error, "fit neither");
    }
}

static void unscaled_keeps_single_bits(void **state)
{
    (void)state;
    write_npy("a.npy", "|b1", "(1, 2)", "\0\1", 2);
    write_png("a.png", (png_kind){PNG_COLOR_TYPE_GRAY, .bits = 1}, 2, 1, (const uint16_t[]){0, 1});
    write_literal("a.pbm", "P1 2 1 1 0");
    static const char *const paths[] = {"a.npy", "a.png", "a.pbm"};
    for (size_t i = 0; i < 2 * COUNT_OF(paths); i++) {
        assert_int_equal(load(paths[i / 2], i % 2), TSR_OK);
        assert_pair(TSR_GRAY8, 0, i % 2 ? 1 : 255);
    }
}

static void deep_color_comes_as_stored_beside_its_8_bits(void **state)
{
    (void)state;
    const uint16_t samples[] = {1, 257, 4095, 65535, 0, 9};
    write_png("a.png", (png_kind){PNG_COLOR_TYPE_RGB, .bits = 16, .is_interlaced = true}, 1, 2,
              samples);
    write_npy("a.npy", "<u2", "(2, 1, 3)", samples, sizeof samples);
    write_literal("a.ppm", "P3 1 2 65535 1 257 4095 65535 0 9");
    static const char *const paths[] = {"a.png", "a.npy", "a.ppm"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_int_equal(load(paths[i], false), TSR_OK);
        assert_memory_equal(image.planes[0].data, "\0\1\20\xff\0\0", 6);
        for (int32_t n = 0; n < 6; n++)
            assert_true(image_get(&details->deep_color[n % 3], 0, n / 3) == samples[n]);
    }
    write_npy("a.npy", "<f8", "(1, 1, 4)", (const double[]){0, 0.2, 1, 1}, 32);
    assert_int_equal(load("a.npy", false), TSR_OK);
    assert_memory_equal(image.planes[0].data, "\0\63\xff\xff", 4);
    write_npy("a.npy", "<i8", "(1, 1, 3)", (const int64_t[]){1, 2, 3}, 24);
    assert_int_equal(load("a.npy", false), TSR_OK);
    assert_memory_equal(image.planes[0].data, "\1\2\3", 3);
    assert_int_equal(details->deep_color[0].width, 0);
}

static void the_transparency_of_grey_is_a_detail(void **state)
{
    (void)state;
    write_png("a.png", (png_kind){PNG_COLOR_TYPE_GA, .bits = 16}, 2, 1,
              (const uint16_t[]){300, 0, 7, 65535});
    assert_int_equal(load("a.png", false), TSR_OK);
    assert_pair(TSR_GRAY16, 300, 7);
    assert_memory_equal(details->alpha.planes[0].data, "\0\xff", 2);
    write_png("a.png", (png_kind){PNG_COLOR_TYPE_GRAY, .bits = 8, .has_key = true}, 2, 1,
              (const uint16_t[]){1, 7});
    assert_int_equal(load("a.png", false), TSR_OK);
    assert_pair(TSR_GRAY8, 1, 7);
    assert_memory_equal(details->alpha.planes[0].data, "\0\xff", 2);
    assert_int_equal(details->type, TSR_FILE_PNG);
}

#define freeing_test(test) cmocka_unit_test_teardown(test, forget)

int main(void)
{
    const struct CMUnitTest tests[] = {
        freeing_test(integers_get_the_smallest_format_that_holds_them),
        freeing_test(every_type_is_read_in_either_byte_order),
        freeing_test(values_that_fit_no_format_are_refused),
        freeing_test(unscaled_keeps_single_bits),
        freeing_test(deep_color_comes_as_stored_beside_its_8_bits),
        freeing_test(the_transparency_of_grey_is_a_detail),
    };
    return run_in_scratch_folder(tests);
}
