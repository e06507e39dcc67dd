/* track, corners --subpixel, and the tracker example. */
#include "tests/cli/support/shell.h"
#include "tests/support/waves.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/lens_file.h>

static double number_at(const char *pointer)
{
    return strtod(json_at(pointer), NULL);
}

static void save_two_frames(void)
{
    save_picture("0.png", image_of_waves(200, 150, 0, 0));
    save_picture("1.png", image_of_waves(200, 150, 2.5, -1));
}

static void tracks_go_on_from_one_input_to_the_next(void **state)
{
    (void)state;
    save_two_frames();
    assert_int_equal(
        run_json("tarsier track 0.png 1.png --max 4 --grid 2X2 --roi 90,60,100,80 --json"), 2);
    assert_json("/0/tracks/3/id", "3");
    assert_json("/0/tracks/3/age", "0");
    assert_json("/0/tracks/4", "absent");
    assert_json("/0/truncated", "false");
    assert_json("/1/tracks/3/id", "3");
    assert_json("/1/tracks/3/age", "1");
    assert_true(number_at("/0/tracks/3/x") > 90 && number_at("/0/tracks/3/y") > 60);
    assert_true(fabs(number_at("/1/tracks/3/x") - number_at("/0/tracks/3/x") - 2.5) < 0.1);
    assert_true(fabs(number_at("/1/tracks/3/y") - number_at("/0/tracks/3/y") + 1) < 0.1);
    assert_contains(run_ok("tarsier track scene --frames 4 -o tracks%%d.png"),
                    "the oldest of age 3");
    assert_int_equal(count_files("tracks?.png"), 4);
}

static void save_lens(void)
{
    const tsr_lens lens = {400, 300, .fx = 400, .fy = 400, .cx = 199.5, .cy = 149.5};
    assert_int_equal(tsr_lens_save("lens.yaml", &lens, NULL, NULL), TSR_OK);
}

/* The camera moves to the left, so the near lower half shifts further right than the far rest. */
static void save_two_depths(void)
{
    save_picture("0.png", image_of_waves(200, 150, 0, 0));
    const tsr_image frame = image_of_waves(200, 150, 1.5, 0), near = image_of_waves(200, 150, 6, 0);
    for (int32_t y = 75; y < 150; y++)
        memcpy(tsr_row(tsr_iterate(&frame), y), tsr_row(tsr_iterate(&near), y), 200);
    image_destroy(&near);
    save_picture("1.png", frame);
}

static void assert_near(const char *pointer, double expected, double tolerance)
{
    if (!(fabs(number_at(pointer) - expected) <= tolerance) ||
        !strchr("-0123456789", *json_at(pointer)))
        fail_msg("%s is %s, not %g", pointer, json_at(pointer), expected);
}

static void a_lens_gives_bearings_whatever_the_size_and_region(void **state)
{
    (void)state;
    save_two_frames();
    save_lens();
    assert_int_equal(run_json("tarsier track 0.png --lens lens.yaml --roi 90,60,100,80 --json"), 1);
    const double x = (number_at("/0/tracks/0/x") - 99.5) / 200;
    const double y = (number_at("/0/tracks/0/y") - 74.5) / 200, length = sqrt(x * x + y * y + 1);
    assert_near("/0/tracks/0/bearing/0", x / length, 1e-6);
    assert_near("/0/tracks/0/bearing/1", y / length, 1e-6);
    assert_near("/0/tracks/0/bearing/2", 1 / length, 1e-6);
    assert_json("/0/motion", "absent");
    assert_line_fails("tarsier track scene --size 200x100 --lens lens.yaml", 1, "does not fit");
}

static void a_transform_is_in_the_coordinates_of_the_whole_frame(void **state)
{
    (void)state;
    const tsr_image large = image_of_waves(206, 206, 0, 0), small = image_of_waves(200, 200, 0, 0);
    const tsr_image cut =
        tsr_image_wrap(large.planes[0].data, 200, 200, large.planes[0].stride, TSR_GRAY8);
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
    assert_ok(context, tsr_resize(context, &large, NULL, &small));
    tsr_context_destroy(context);
    assert_int_equal(tsr_image_save("0.png", &cut, NULL), TSR_OK);
    save_picture("1.png", small);
    image_destroy(&large);
    static const char *const models[] = {"similarity", "affine", "homography"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        run_json("tarsier track 0.png 1.png --fit %s --roi 60,50,140,150 --json", models[i]);
        assert_json("/0/motion", "null");
        assert_near("/1/motion/matrix/0", 200.0 / 206, 0.01);
        assert_near("/1/motion/matrix/2", 0, 0.6);
        assert_near("/1/motion/matrix/5", 0, 0.6);
        assert_near("/1/motion/matrix/8", 1, 0);
        assert_near("/1/motion/error", 0, 0.3);
        assert_json("/1/tracks/0/bearing", "absent");
    }
    assert_contains(run_ok("tarsier track 0.png 1.png --fit similarity"), "scaled by 0.97");
}

static void the_essential_matrix_gives_a_direction_only_if_the_camera_moved(void **state)
{
    (void)state;
    save_two_depths();
    save_lens();
    run_json("tarsier track 0.png 0.png 1.png --lens lens.yaml --fit essential --json -o s%%d.png");
    assert_json("/1/motion/direction", "null");
    assert_near("/1/motion/rotation/0", 1, 1e-9);
    assert_near("/2/motion/direction/0", -1, 0.01);
    assert_near("/2/motion/translation/0", 1, 0.01);
    assert_json("/2/motion/planar", "false");
    assert_int_equal(count_files("s?.png"), 3);
}

static void the_overlay_has_trails_of_several_frames_and_a_caption(void **state)
{
    (void)state;
    for (int32_t i = 0; i < 5; i++)
        save_picture((char[]){(char)('0' + i), '.', 'p', 'g', 'm', 0},
                     image_of_waves(200, 150, 5 * i, 0));
    run_json("tarsier track %%d.pgm --max 1 --roi 60,70,100,70 --json -o trail%%d.png");
    assert_json("/4/tracks/0/age", "4");
    tsr_image seen = load_picture("trail4.png");
    const long x = lrint(number_at("/4/tracks/0/x"));
    const uint8_t *row = tsr_row(tsr_iterate(&seen), (int32_t)lrint(number_at("/4/tracks/0/y")));
    for (long back = 5; back < 20; back++)
        assert_true(row[3 * (x - back)] > row[3 * (x - back) + 2] + 100);
    row = tsr_row(tsr_iterate(&seen), 1);
    assert_memory_equal(row + 6, "\xff\xff\xff", 3);
    tsr_image_free(&seen);
}

static void wrong_options_are_named(void **state)
{
    (void)state;
    assert_line_fails("tarsier track scene --grid 8", 2, "--grid");
    assert_line_fails("tarsier track scene --grid 65x1", 2, "is 65");
    assert_line_fails("tarsier track scene --max 0", 2, "--max");
    assert_line_fails("tarsier track scene --window 8", 2, "window is 8");
    assert_line_fails("tarsier track scene --iterations 0", 2, "is 0");
    assert_line_fails("tarsier track scene --epsilon 2", 2, "is 2");
    assert_line_fails("tarsier track scene --min-eigenvalue -1", 2, "is -1");
    assert_line_fails("tarsier track scene --min-correlation 2", 2, "is 2");
    assert_line_fails("tarsier track scene --max-round-trip -1", 2, "is -1");
    assert_line_fails("tarsier track scene --min-tracks -1", 2, "is -1");
    assert_line_fails("tarsier track scene --margin 2", 2, "is 2");
    assert_line_fails("tarsier track scene --fit rigid", 2, "similarity|affine");
    assert_line_fails("tarsier track scene --fit essential", 2, "needs --lens");
    assert_line_fails("tarsier track scene --fit-threshold 2", 2, "needs --fit");
    assert_line_fails("tarsier track scene --fit affine --fit-threshold -1", 2, "is -1");
}

static void subpixel_corners_lie_between_pixels(void **state)
{
    (void)state;
    const tsr_image board = image_flat(40, 30, TSR_GRAY8, 20);
    image_fill_window(&board, (tsr_window){0, 0, 18, 12}, 220);
    image_fill_window(&board, (tsr_window){18, 12, 40, 30}, 220);
    save_picture("board.png", board);
    assert_int_equal(run_json("tarsier corners board.png --subpixel --roi 2,1,36,28 --json"), 1);
    assert_true(hypot(number_at("/0/corners/0/x") - 17.5, number_at("/0/corners/0/y") - 11.5) <
                0.02);
}

static void the_example_prints_the_motion(void **state)
{
    (void)state;
    save_two_depths();
    save_lens();
    assert_contains(run_ok("tracker %%d.png 2 lens.yaml"), "direction -1.00 right");
    /* Through a long lens, a shift of 2.5 pixels right and 1 up is a turn. */
    save_two_frames();
    const tsr_lens lens = {200, 150, .fx = 1432, .fy = 1432, .cx = 99.5, .cy = 74.5};
    assert_int_equal(tsr_lens_save("long.yaml", &lens, NULL, NULL), TSR_OK);
    const char *printed = run_ok("tracker %%d.png 2 long.yaml");
    assert_contains(printed, "rotation -0.10 right, -0.04 up");
    assert_contains(printed, "no direction");
    assert_line_fails("tracker 0.png 1 missing.yaml", 1, "missing.yaml");
    assert_contains(run_ok("tracker scene 3 | tail -n 1"), "frame 2: ");
    assert_line_fails("tracker missing.y4m", 1, "missing.y4m");
    assert_line_fails("tracker 0.png -1", 2, "usage");
    assert_line_fails("tracker 0.png 3x", 2, "usage");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracks_go_on_from_one_input_to_the_next),
        cmocka_unit_test(a_lens_gives_bearings_whatever_the_size_and_region),
        cmocka_unit_test(a_transform_is_in_the_coordinates_of_the_whole_frame),
        cmocka_unit_test(the_essential_matrix_gives_a_direction_only_if_the_camera_moved),
        cmocka_unit_test(the_overlay_has_trails_of_several_frames_and_a_caption),
        cmocka_unit_test(wrong_options_are_named),
        cmocka_unit_test(subpixel_corners_lie_between_pixels),
        cmocka_unit_test(the_example_prints_the_motion),
    };
    return run_in_scratch_folder(tests);
}
