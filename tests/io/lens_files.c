#include "tests/support/files.h"

#include <stdlib.h>
#include <string.h>
#include <tarsier/lens_file.h>

#define MATRIX "camera_matrix: [500, 0, 320, 0, 510, 240, 0, 0, 1]\n"
#define COEFFICIENTS "distortion_coefficients: [-0.25, 0.1, 0, 0.003]\n"
#define SIZE "image_width: 640\nimage_height: 480\n"

static const tsr_lens usual = {640, 480, TSR_LENS_PINHOLE,       500, 510,
                               320, 240, {-0.25, 0.1, 0, 0.003}, 0};

static tsr_error error;
static tsr_lens lens;
static tsr_lens_details details;

static tsr_status decode(const char *text, int32_t camera)
{
    const tsr_lens_load_params params = {sizeof params, camera};
    return tsr_lens_decode(text, strlen(text), &params, &lens, &details, &error);
}

static void assert_lens_is(const tsr_lens *expected)
{
    assert_true(lens.width == expected->width && lens.height == expected->height);
    assert_true(lens.model == expected->model && lens.skew == expected->skew);
    assert_true(lens.fx == expected->fx && lens.fy == expected->fy);
    assert_true(lens.cx == expected->cx && lens.cy == expected->cy);
    assert_memory_equal(lens.distortion, expected->distortion, sizeof lens.distortion);
}

/* Users have such files, so this one must never be changed. */
static void the_kept_file_opens_whole_and_is_written_again(void **state)
{
    (void)state;
    assert_int_equal(tsr_lens_load(KEPT_LENS, NULL, &lens, &details, &error), TSR_OK);
    assert_lens_is(&(tsr_lens){1280,
                               720,
                               TSR_LENS_PINHOLE,
                               910.25,
                               908.3333333333334,
                               641.1,
                               355,
                               {-0.31, 0.12, 1e-5, -0.0004, -0.02},
                               0});
    const tsr_pinhole view = {
        1280, 720, 800, 801, 650, 350, {0.96, 0, 0.28, 0, 1, 0, -0.28, 0, 0.96}};
    assert_memory_equal(&details.rectified, &view, sizeof view);
    assert_true(details.tx == -96 && details.ty == 0);
    assert_string_equal(details.name, "right \u00e9 \"2\"");

    char *kept = read_file(KEPT_LENS, NULL);
    assert_int_equal(tsr_lens_save("again.yaml", &lens, &details, &error), TSR_OK);
    assert_file_holds("again.yaml", kept);
    free(kept);
}

static void every_model_and_name_comes_back_exactly(void **state)
{
    (void)state;
    static const char *const models[] = {"equidistant", "plumb_bob", "rational_polynomial"};
    static const tsr_lens_details names[] = {
        {.name = "a: b\nimage_width: 1"}, {.name = "%1 #"}, {.name = "007 \\'"}};
    random_state random = {1};
    for (size_t i = 0; i < 3; i++) {
        tsr_lens saved = {9,       7,       i ? TSR_LENS_PINHOLE : TSR_LENS_FISHEYE,
                          1e3 / 3, 1e3 / 7, .skew = 0.1};
        for (size_t k = 0; k < 4 + i * i; k++)
            saved.distortion[k] = 1e3 / random_bits(&random);
        assert_int_equal(tsr_lens_save("a.yaml", &saved, &names[i], &error), TSR_OK);
        assert_int_equal(tsr_lens_load("a.yaml", NULL, &lens, &details, &error), TSR_OK);
        assert_lens_is(&saved);
        assert_string_equal(details.name, names[i].name);
        assert_true(details.rectified.fx == saved.fx && details.rectified.rotation[8] == 1);
        char *text = read_file("a.yaml", NULL);
        assert_contains(text, models[i]);
        free(text);
    }
}

static void the_forms_of_each_tool_give_the_same_lens(void **state)
{
    (void)state;
    static const char *const texts[] = {
        SIZE MATRIX COEFFICIENTS,
        "\xef\xbb\xbf%YAML:1.0\r\n---\r\nimage_width: 640\r\nimage_height: 480\r\n"
        "cameraMatrix: !!opencv-matrix\r\n   rows: 3\r\n   cols: 3\r\n   dt: d\r\n"
        "   data: [ 500., 0., 3.2e+02,\r\n       0., 510., 240., 0., 0., 1. ]\r\n"
        "dist_coeffs: !!opencv-matrix\r\n   rows: 14\r\n   cols: 1\r\n   dt: d\r\n"
        "   data: [ -2.5e-01, .1, 0, 3e-3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 ]\r\n",
        "cam0:\n  camera_model: pinhole\n  intrinsics: [500, 510, 320, 240]\n"
        "  distortion_model: radtan\n  distortion_coeffs: [-0.25, 0.1, 0, 0.003]\n"
        "  resolution: [640, 480]\n",
        /* OpenCV 5, with a flat array and an apostrophe. */
        "%YAML 1.2\n---\nnote: \"the robot\\'s\"\n" SIZE MATRIX
        "D: !!opencv-nd-matrix\n   sizes: [ 4 ]\n   dt: d\n   data: [ -0.25, 0.1, 0., 0.003 ]\n"
        "fisheye_model: 0\n",
        /* Pasted from a web page. */
        "cam0:\n\u00a0 intrinsics:\u00a0[500,\u00a0510, 320, 240]\u00a0\n"
        "\u00a0\u00a0distortion_coeffs: [\u22120.25, 0.1, 0, 3e\u22123, 0]\n"
        "  resolution: [640, 480]",
        /* A message as rostopic echoes it, from a driver that has no rectification. */
        "height: 480\nwidth: 640\ndistortion_model: \"plumb_bob\"\nD: [-0.25, 0.1, 0, 0.003, 0]\n"
        "K: [500, 0, 320, 0, 510, 240, 0, 0, 1]\nR: [0, 0, 0, 0, 0, 0, 0, 0, 0]\n"
        "P: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]\n---\nheight: 1\n",
        ("{\"mtx\": [[500, 0, 320], [0, 510, 240], [0, 0, 1]], \"image_size\": [640, 480],"
         " \"dist\": [[-0.25, 0.1, 0, 0.003, 0]]}")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (decode(texts[i], 0) != TSR_OK)
            fail_msg("text %zu: %s", i, error.text);
        assert_lens_is(&usual);
        assert_true(details.rectified.fx == 0);
    }
}

static void each_camera_of_a_stereo_file_is_read(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "M1: [1, 1, 0, 0]\nD1: []\nM2: [2, 2, 0, 0]\nD2: [0.5, 0, 0, 0]\nfisheye_model: 1\n",
        "cam0: {intrinsics: [1, 1, 0, 0], distortion_model: none}\n"
        "cam1: {intrinsics: [2, 2, 0, 0], distortion_model: equidistant, d: [0.5, 0, 0, 0]}\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(decode(texts[i], 0), TSR_OK);
        assert_true(lens.fx == 1 && lens.distortion[0] == 0);
        assert_int_equal(decode(texts[i], 1), TSR_OK);
        assert_lens_is(&(tsr_lens){.model = TSR_LENS_FISHEYE, 2, 2, .distortion = {0.5}});
        assert_error(decode(texts[i], 2), TSR_ERROR_FORMAT, error, "no camera 2");
    }
    assert_error(decode(MATRIX COEFFICIENTS, 1), TSR_ERROR_FORMAT, error, "no camera 1");
}

static void four_coefficients_that_may_be_a_fisheyes_need_a_model(void **state)
{
    (void)state;
#define WIDE "K: [190, 190, 320, 240]\n"
    assert_error(decode(WIDE "D: [-0.03, 0.01, 0, 0]\n", 0), TSR_ERROR_FORMAT, error,
                 "line 2: D has 4 numbers, which fit two models");
    assert_error(decode(MATRIX "D: [0.1, 0.3, -0.9, 1.2]\n", 0), TSR_ERROR_FORMAT, error,
                 "two models");
    assert_int_equal(decode(WIDE "D: [-0.03, 0.01, 0, 0]\ndistortion_model: equidistant\n", 0),
                     TSR_OK);
    assert_int_equal(lens.model, TSR_LENS_FISHEYE);
    assert_int_equal(decode(WIDE "D: [-0.3, 0.1, 0.001, 0]\n", 0), TSR_OK);
    assert_int_equal(lens.model, TSR_LENS_PINHOLE);
    assert_int_equal(decode(MATRIX "D: [-0.03, 0.01, 0, 0.002]\n", 0), TSR_OK);
    assert_int_equal(lens.model, TSR_LENS_PINHOLE);
    assert_int_equal(decode(WIDE "D: [0, 0, 0, 0]\n", 0), TSR_OK);
    assert_int_equal(lens.model, TSR_LENS_PINHOLE);
}

static void damage_is_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "no camera_matrix"},
        {"\x89PNG\r\n", "not YAML text"},
        {"camera_matrix: [500, 0, 32", "damaged YAML"},
        {"camera_matrix:\n\trows: 3\n", "line 2: it has a tab"},
        {"```yaml\n" MATRIX COEFFICIENTS "```\n", "line 1: it has a backtick"},
        {MATRIX, "no distortion_coefficients"},
        {MATRIX MATRIX COEFFICIENTS, "line 2: camera_matrix is given twice"},
        {"K: [500, 0, 0, 0, 510, 0, 320, 240, 1]\n" COEFFICIENTS, "must have the rows"},
        {"K: [0, 0, 0, 0, 0, 0, 0, 0, 0]\n" COEFFICIENTS, "not calibrated"},
        {"K: [-500, 510, 320, 240]\n" COEFFICIENTS, "fx is -500"},
        {"K: [500,5, 510,5, 320, 240]\n" COEFFICIENTS, "has 6 numbers"},
        {"K: {rows: 3, cols: 3, data: [1, 1, 0, 0]}\n", "is 3 by 3, but has 4 numbers"},
        {"K: {rows: 3}\n", "has no data"},
        {MATRIX "D: [0, .nan, 0, 0]\n", "line 2: D has \".nan\""},
        {MATRIX "D: [0, 1e999, 0, 0]\n", "finite number"},
        {MATRIX "D: [0, 0, 0]\n", "4, 5 or 8"},
        {MATRIX "D: &self [*self]\n", "finite number"},
        {MATRIX COEFFICIENTS "image_width: 640\n", "without the other side"},
        {MATRIX COEFFICIENTS "resolution: [640, 480.5]\n", "whole number"},
        {MATRIX COEFFICIENTS "fisheye_model: maybe\n", "0 or 1"},
        {MATRIX COEFFICIENTS "rectification_matrix: [2, 0, 0, 0, 1, 0, 0, 0, 1]\n", "no rotation"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]", "32 levels"}};
    lens = usual;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_error(decode(cases[i][0], 0), TSR_ERROR_FORMAT, error, cases[i][1]);
    assert_lens_is(&usual);
    assert_error(tsr_lens_load("/dev/zero", NULL, &lens, NULL, &error), TSR_ERROR_FORMAT, error,
                 "/dev/zero: too long");
    assert_error(tsr_lens_load("absent", NULL, &lens, NULL, &error), TSR_ERROR_IO, error, "absent");
}

static void unknown_models_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"camera_model: omni\nintrinsics: [0.9, 500, 500, 320, 240]\n", "\"omni\""},
        {MATRIX COEFFICIENTS "distortion_model: fov\n", "\"fov\""},
        {MATRIX COEFFICIENTS "xi: 1.1\n", "omnidirectional"},
        {MATRIX "D: [0, 0, 0, 0, 0, 0, 0, 0, 0.1, 0, 0, 0]\n", "thin prisms"},
        {MATRIX "D: [0, 0, 0, 0, 0.1]\ndistortion_model: equidistant\n", "the model has 4"},
        {"<?xml version=\"1.0\"?>", "XML"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_error(decode(cases[i][0], 0), TSR_ERROR_UNSUPPORTED, error, cases[i][1]);
}

static void a_refused_lens_leaves_the_older_file(void **state)
{
    (void)state;
    const tsr_lens sizeless = {.fx = 1, .fy = 1};
    const tsr_lens_details misnamed = {.name = "\xff"}, other = {.rectified = {9, 9, .fx = 1}};
    write_literal("old.yaml", "old");
    assert_error(tsr_lens_save("old.yaml", &sizeless, NULL, &error), TSR_ERROR_INVALID, error,
                 "no size");
    assert_error(tsr_lens_save("old.yaml", &usual, &misnamed, &error), TSR_ERROR_INVALID, error,
                 "UTF-8");
    assert_error(tsr_lens_save("old.yaml", &usual, &other, &error), TSR_ERROR_INVALID, error,
                 "9x9");
    assert_file_holds("old.yaml", "old");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kept_file_opens_whole_and_is_written_again),
        cmocka_unit_test(every_model_and_name_comes_back_exactly),
        cmocka_unit_test(the_forms_of_each_tool_give_the_same_lens),
        cmocka_unit_test(each_camera_of_a_stereo_file_is_read),
        cmocka_unit_test(four_coefficients_that_may_be_a_fisheyes_need_a_model),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(unknown_models_are_named),
        cmocka_unit_test(a_refused_lens_leaves_the_older_file),
    };
    return run_in_scratch_folder(tests);
}
