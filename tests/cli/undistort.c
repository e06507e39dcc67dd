#include "tests/cli/support/shell.h"

#include <math.h>
#include <stdlib.h>

#define LENS "K: [100, 100, 79.5, 59.5]\nresolution: [160, 120]\n"

/* What a lens with k1 -0.2 makes of a scene whose level is 128 + 100 x / z. */
static void save_bowed_ramp(const char *path)
{
    const tsr_image picture = image_create(160, 120, TSR_GRAY8);
    for (int32_t y = 0; y < 120; y++) {
        for (int32_t x = 0; x < 160; x++) {
            const double u = (x - 79.5) / 100, v = (y - 59.5) / 100;
            double gain = 1;
            for (int32_t step = 0; step < 30; step++)
                gain = fmin(1 / (1 - 0.2 * gain * gain * (u * u + v * v)), 1.5);
            image_set(&picture, x, y, round(128 + 100 * u * gain));
        }
    }
    save_picture(path, picture);
    write_literal("lens.yaml", LENS "D: [-0.2, 0, 0, 0, 0]\n");
}

static double json_number(const char *pointer)
{
    return strtod(json_at(pointer), NULL);
}

/* out.png shows that ramp as the reported pinhole sees it, from `first` on. */
static void assert_ramp_is_straight(int32_t first)
{
    const double fx = json_number("/0/fx"), cx = json_number("/0/cx");
    tsr_image result = load_picture("out.png");
    for (int32_t y = 0; y < result.height; y++)
        for (int32_t x = 0; x < result.width; x++)
            assert_true(fabs(image_get(&result, x, y) - 128 - 100 * (first + x - cx) / fx) <= 1);
    tsr_image_free(&result);
}

static void the_output_is_what_the_reported_pinhole_sees(void **state)
{
    (void)state;
    save_bowed_ramp("in.png");
    run_json("tarsier undistort in.png --lens lens.yaml -o out.png --json --keep-matrix");
    assert_true(json_number("/0/fx") == 100 && json_number("/0/cy") == 59.5);
    assert_ramp_is_straight(0);
    run_json("tarsier undistort in.png --lens - -o out.png --json --fov 60 <lens.yaml");
    assert_true(fabs(json_number("/0/fx") - 80 * sqrt(3)) < 1e-6);
    assert_ramp_is_straight(0);
    run_json("tarsier undistort in.png --lens lens.yaml -o out.png --json --keep-matrix --roi "
             "30,10,110,90");
    assert_ramp_is_straight(30);
}

static void the_default_view_is_wider_and_has_no_border(void **state)
{
    (void)state;
    save_bowed_ramp("in.png");
    run_ok("tarsier blur in.png --roi 0,0,80,60 -o half.png");
    run_json("tarsier undistort in.png half.png in.png --lens lens.yaml --json");
    assert_true(json_number("/0/fx") < 95 && json_number("/2/fx") == json_number("/0/fx"));
    assert_true(json_number("/1/cx") == 39.5);
    run_ok("tarsier undistort in.png --lens lens.yaml -o black.png &&"
           "tarsier undistort in.png --lens lens.yaml -o white.png --border-value 255 &&"
           "cmp black.png white.png");
}

static void a_stereo_file_rectifies_unless_told_otherwise(void **state)
{
    (void)state;
    save_bowed_ramp("in.png");
    write_literal("right.yaml",
                  LENS "D: [-0.2, 0, 0, 0, 0]\nP: [150, 0, 70, -9, 0, 150, 60, 0, 0, 0, 1, 0]\n"
                       "R: [1, 0, 0, 0, 1, 0, 0, 0, 1]\n");
    run_json("tarsier undistort in.png --lens right.yaml -o out.png --json");
    assert_true(json_number("/0/fx") == 150 && json_number("/0/cx") == 70);
    assert_ramp_is_straight(0);
    run_json("tarsier undistort in.png --lens right.yaml --keep-matrix --json");
    assert_true(json_number("/0/fx") == 100);
}

static void an_ideal_lens_leaves_video_and_deep_pictures_as_they_are(void **state)
{
    (void)state;
    write_literal("ideal.yaml", LENS "D: []\n");
    run_ok("tarsier blur scene --size 160x120 --frames 2 -o a.y4m &&"
           "tarsier undistort a.y4m --lens ideal.yaml -o b.y4m && cmp a.y4m b.y4m");
    const tsr_image deep = image_create(80, 60, TSR_GRAY16);
    image_fill_noise(&deep, &(random_state){1});
    save_picture("a.pgm", deep);
    run_ok("tarsier undistort a.pgm --lens ideal.yaml -o b.pgm && cmp a.pgm b.pgm");
}

static void faults_are_named(void **state)
{
    (void)state;
    save_bowed_ramp("in.png");
    write_literal("fov.yaml", LENS "distortion_model: fov\nD: [0.9]\n");
    assert_line_fails("tarsier undistort in.png", 2, "needs --lens");
    assert_line_fails("tarsier undistort in.png --lens absent.yaml", 1, "absent.yaml");
    assert_line_fails("tarsier undistort in.png --lens fov.yaml", 1, "fov.yaml: line 3");
    assert_line_fails("tarsier undistort in.png --lens lens.yaml --lens-camera 1", 1,
                      "no camera 1");
    assert_line_fails("tarsier undistort scene --size 160x90 --lens lens.yaml", 1, "another shape");
    assert_line_fails("tarsier undistort in.png --lens lens.yaml --fov 90 --keep-matrix", 2,
                      "--fov");
    assert_line_fails("tarsier undistort - --lens - <in.png", 2, "standard input");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_output_is_what_the_reported_pinhole_sees),
        cmocka_unit_test(the_default_view_is_wider_and_has_no_border),
        cmocka_unit_test(a_stereo_file_rectifies_unless_told_otherwise),
        cmocka_unit_test(an_ideal_lens_leaves_video_and_deep_pictures_as_they_are),
        cmocka_unit_test(faults_are_named),
    };
    return run_in_scratch_folder(tests);
}
