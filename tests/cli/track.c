/* track, corners --subpixel, and the tracker example. */
#include "tests/cli/support/shell.h"
#include "tests/support/waves.h"

#include <math.h>
#include <stdlib.h>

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
    save_two_frames();
    const char *printed = run_ok("tracker %%d.png");
    assert_contains(printed, "frame 0: 0 followed");
    assert_contains(printed, "moved by 2.5, -1.0; track 0 has age 1");
    assert_contains(run_ok("tracker scene 3 | tail -n 1"), "frame 2: ");
    assert_line_fails("tracker missing.y4m", 1, "missing.y4m");
    assert_line_fails("tracker 0.png -1", 2, "usage");
    assert_line_fails("tracker 0.png 3x", 2, "usage");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracks_go_on_from_one_input_to_the_next),
        cmocka_unit_test(wrong_options_are_named),
        cmocka_unit_test(subpixel_corners_lie_between_pixels),
        cmocka_unit_test(the_example_prints_the_motion),
    };
    return run_in_scratch_folder(tests);
}
