/* The command blobs, and the example that follows a blob. */
#include "tests/cli/support/shell.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/scene.h>

/* Two squares of 5x5 a pixel apart, and a speck. */
static void save_squares(void)
{
    const tsr_image image = image_flat(32, 16, TSR_GRAY8, 10);
    for (int32_t i = 0; i < 25; i++) {
        image_set(&image, 4 + i % 5, 6 + i / 5, 200);
        image_set(&image, 10 + i % 5, 6 + i / 5, 250);
    }
    image_set(&image, 25, 3, 255);
    save_picture("in.png", image);
}

static void reports_blobs_largest_first(void **state)
{
    (void)state;
    save_squares();
    run_json("tarsier blobs in.png --json");
    assert_json("/0/blobs/0",
                "{\"x\":6,\"y\":8,\"area\":25,\"box\":[4,6,5,5],\"moments\":[2,0,2]}");
    assert_json("/0/blobs/2/area", "1");
    assert_json("/0/truncated", "false");
    run_json("tarsier blobs in.png --range 220:255 --roi 9,1,20,14 --max 1 --json -o out.png");
    assert_json("/0/blobs/0/box", "[10,6,5,5]");
    assert_json("/0/truncated", "true");

    tsr_image overlay = load_picture("out.png");
    assert_true(image_get(&overlay, 3 * 25, 3) == 255 && image_get(&overlay, 3 * 25 + 2, 3) == 255);
    assert_true(image_get(&overlay, 3 * 12, 8) != image_get(&overlay, 3 * 12 + 2, 8));
    tsr_image_free(&overlay);
}

static void opening_closing_and_area_clean_up(void **state)
{
    (void)state;
    save_squares();
    run_json("for option in open=3 close=3 min-area=2; do tarsier blobs in.png --json --$option; "
             "done");
    assert_json("/0/blobs/1/area", "25");
    assert_json("/0/blobs/2", "absent");
    assert_json("/1/blobs/0/box", "[4,6,11,5]");
    assert_json("/2/blobs/2", "absent");
}

/* A frame of 12x8 around a hole, in which a dot lies, and a diagonal line. */
static void save_shapes(void)
{
    const tsr_image image = image_flat(40, 24, TSR_GRAY8, 10);
    for (int32_t y = 0; y < 8; y++)
        for (int32_t x = 0; x < 12; x++)
            if (x < 2 || x > 9 || y < 1 || y > 6 || (x == 5 && y == 3))
                image_set(&image, 4 + x, 6 + y, 200);
    for (int32_t i = 0; i < 5; i++)
        image_set(&image, 30 + i, 10 + i, 200);
    save_picture("in.png", image);
}

static void shapes_belong_to_their_blobs_in_the_frames_coordinates(void **state)
{
    (void)state;
    save_shapes();
    for (int i = 0; i < 2; i++) {
        run_json("tarsier blobs in.png --shapes --json %s", i ? "--roi 3,2,35,20" : "");
        assert_json("/0/blobs/0/outline", "[[4,6],[4,13],[15,13],[15,6]]");
        assert_json("/0/blobs/0/hull", "[[4,6],[15,6],[15,13],[4,13]]");
        assert_json("/0/blobs/0/perimeter", "36");
        assert_json("/0/blobs/0/holes", "1");
        assert_json("/0/blobs/0/rotated_box", "[9.5,9.5,11,7,0]");
        assert_json("/0/blobs/1/outline", "[[30,10],[34,14]]");
        assert_json("/0/blobs/1/rotated_box/4", "45");
        assert_json("/0/blobs/2/outline", "[[9,9]]");
        assert_json("/0/blobs/2/circle", "[9,9,0]");
    }
    run_json("tarsier blobs in.png --shapes --json --max 1");
    assert_json("/0/blobs/0/holes", "1");
    assert_json("/0/blobs/1", "absent");
}

static void any_count_of_blobs_gets_its_outlines(void **state)
{
    (void)state;
    const tsr_image image = image_flat(300, 240, TSR_GRAY8, 0);
    for (int32_t i = 0; i < 150 * 120; i++)
        image_set(&image, i % 150 * 2, i / 150 * 2, 255);
    save_picture("dots.png", image);
    assert_contains(run_ok("tarsier blobs dots.png --shapes --max 0 --json | tail -c 40"),
                    "\"outline\":[[298,238]]}]}");
}

static void the_overlay_leaves_a_blobs_colours(void **state)
{
    (void)state;
    const tsr_image image = image_flat(100, 100, TSR_GRAY8, 10);
    for (int32_t i = 0; i < 40 * 40; i++)
        image_set(&image, 30 + i % 40, 40 + i / 40, 200);
    save_picture("in.png", image);
    run_ok("tarsier blobs in.png -o out.png");
    tsr_image overlay = load_picture("out.png");
    for (int32_t i = 0; i < 3; i++)
        assert_true(image_get(&overlay, 3 * 40 + i, 50) == 200);
    assert_true(image_get(&overlay, 3 * 30, 60) != image_get(&overlay, 3 * 30 + 2, 60));
    tsr_image_free(&overlay);
}

static void the_written_mask_gives_the_same_blobs(void **state)
{
    (void)state;
    save_squares();
    const tsr_image left = image_flat(32, 16, TSR_GRAY8, 0);
    for (int32_t i = 0; i < 12 * 16; i++)
        image_set(&left, i % 12, i / 12, 255);
    save_picture("left.png", left);
    run_json("tarsier blobs in.png --close 3 --mask left.png --output-mask marks.png --json;"
             "tarsier blobs marks.png --range 255:255 --json");
    assert_json("/0/blobs/0/box", "[4,6,8,5]");
    assert_json("/1/blobs/0/box", "[4,6,8,5]");
    assert_json("/1/blobs/1", "absent");
    assert_int_equal(run_json("tarsier blobs scene --frames 3 --output-mask m.y4m >/dev/null;"
                              "tarsier blobs m.y4m --json"),
                     3);
    assert_line_fails("tarsier blobs in.png --mask left.png --output-mask left.png", 2, "--mask");
}

/* The lower square grows past the upper one, which is missing from frame 4. */
static void save_moving_squares(void)
{
    for (int32_t frame = 0; frame < 8; frame++) {
        const tsr_image image = image_flat(120, 120, TSR_GRAY8, 0);
        const int32_t side = 6 + frame;
        for (int32_t i = 0; i < 100 && frame != 4; i++)
            image_set(&image, 10 + 3 * frame + i % 10, 10 + i / 10, 255);
        for (int32_t i = 0; i < side * side; i++)
            image_set(&image, 90 + i % side, 90 + i / side, 255);
        char name[16];
        snprintf(name, sizeof name, "f%d.png", frame);
        save_picture(name, image);
    }
}

static void ids_last_through_a_stream(void **state)
{
    (void)state;
    save_moving_squares();
    run_ok("tarsier blur f%%d.png --box 1 -o squares.y4m");
    static const char *const inputs[] = {"f?.png", "squares.y4m --repeat 3"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        run_json("tarsier blobs %s --json", inputs[i]);
        assert_json("/0/blobs/0/id", "1");
        assert_json("/4/blobs/0/id", "2");
        assert_json("/7/blobs/0/id", "2");
        assert_json("/7/blobs/1/id", "1");
        assert_json("/7/blobs/1/age", "7");
        assert_true(fabs(strtod(json_at("/7/blobs/1/velocity/0"), NULL) - 3) < 0.5);
    }
    run_json("tarsier blobs squares.y4m squares.y4m --max-missed 0 --json");
    assert_json("/7/blobs/1/id", "3");
    assert_json("/8/blobs/0/id", "1");
}

static void assert_at_object(double x, double y, tsr_scene_object object, uint64_t frame)
{
    float true_x = 0, true_y = 0;
    assert_int_equal(tsr_scene_locate(object, 640, 480, frame, &true_x, &true_y), TSR_OK);
    if (!(hypot(x - (double)true_x, y - (double)true_y) < 1))
        fail_msg("(%g, %g) is not at (%g, %g)", x, y, (double)true_x, (double)true_y);
}

/* Class 0 is everything else, and class 1 the red ball. */
static void train_on_the_ball(void)
{
    float x = 0, y = 0;
    assert_int_equal(tsr_scene_locate(TSR_SCENE_RED_BALL, 640, 480, 0, &x, &y), TSR_OK);
    run_ok("echo 2 6 5 5 5 120 5 470 300 400 28 160 80 336 1 %.0f %.0f >s.txt;"
           "tarsier train scene --frames 1 --samples s.txt -o ball.model",
           (double)x, (double)y);
}

static void every_way_finds_the_scenes_ball(void **state)
{
    (void)state;
    static const char *const ways[] = {
        "scene --hsv 170:10,150:255,100:255",    "scene --range 180:255,0:90,0:90",
        "scene --yuv 0:255,0:255,190:255",       "ball.y4m --yuv 0:255,0:255,180:255",
        "ball.y4m --hsv 170:10,150:255,100:255", "scene --model ball.model --class 1"};
    train_on_the_ball();
    run_ok("tarsier blur scene --box 1 --frames 1 -o ball.y4m");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        run_json("tarsier blobs %s --frames 1 --open 3 --json", ways[i]);
        const double x = strtod(json_at("/0/blobs/0/x"), NULL);
        assert_at_object(x, strtod(json_at("/0/blobs/0/y"), NULL), TSR_SCENE_RED_BALL, 0);
        assert_json("/0/blobs/1", "absent");
    }
}

static void a_hue_of_180_is_the_end_of_the_circle(void **state)
{
    (void)state;
    write_literal("reds.ppm", "P3 3 1 255  255 0 0  255 0 9  255 0 60"); /* hues 0, 179 and 173 */
    run_json("for hues in 170:180 0:180 180:10; do tarsier blobs reds.ppm --json --hsv "
             "$hues,9:255,9:255; done");
    assert_json("/0/blobs/0/box", "[1,0,2,1]");
    assert_json("/1/blobs/0/box", "[0,0,3,1]");
    assert_json("/2/blobs/0/box", "[0,0,1,1]");
}

static void check_follower(const char *color, tsr_scene_object object)
{
    const char *text = run_ok("blob_follower drive.y4m %s", color);
    for (uint64_t frame = 0; frame < 5; frame++) {
        char *end = NULL;
        assert_contains(text, ": at ");
        const double x = strtod(strstr(text, ": at ") + 5, &end);
        assert_at_object(x, strtod(end + 1, &end), object, frame);
        assert_true(fabs(strtod(strstr(end, "turn ") + 5, &end) - (x - 319.5) / 320) < 0.002);
        text = end;
    }
    assert_string_equal(text, "\n");
}

static void the_example_follows_a_hue_or_a_class(void **state)
{
    (void)state;
    train_on_the_ball();
    run_ok("tarsier blur scene --box 1 --frames 5 -o drive.y4m");
    check_follower("", TSR_SCENE_RED_BALL);
    check_follower("hue 55 80", TSR_SCENE_GREEN_TRIANGLE);
    run_ok("tarsier train drive.y4m --frames 1 --samples s.txt -o ball.model");
    check_follower("model ball.model 1", TSR_SCENE_RED_BALL);
    save_squares();
    assert_string_equal(run_ok("blob_follower in.png"), "frame 0: none\n");
    assert_line_fails("blob_follower in.png model ball.model 2", 2, "'2' must be 0 to 1");
    assert_line_fails("blob_follower absent.png", 1, "absent.png");
}

static void wrong_usage_names_the_cause(void **state)
{
    (void)state;
    train_on_the_ball();
    assert_line_fails("tarsier blobs scene --range 9:1", 2, "9:1 must rise");
    assert_line_fails("tarsier blobs scene --range 1:9,1:9", 2, "--range");
    assert_line_fails("tarsier blobs scene --hsv 340:20,0:255,0:255", 2, "hues are 0 to 179");
    assert_line_fails("tarsier blobs scene --range 1:9 --model ball.model", 2, "--model");
    assert_line_fails("tarsier blobs scene --model ball.model", 2, "needs --class");
    assert_line_fails("tarsier blobs scene --model ball.model --class 2", 2, "classes 0 to 1");
    assert_line_fails("tarsier blobs scene --class 1", 2, "needs --model");
    assert_line_fails("tarsier blobs scene --open 4", 2, "--open is 4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_blobs_largest_first),
        cmocka_unit_test(opening_closing_and_area_clean_up),
        cmocka_unit_test(shapes_belong_to_their_blobs_in_the_frames_coordinates),
        cmocka_unit_test(any_count_of_blobs_gets_its_outlines),
        cmocka_unit_test(the_overlay_leaves_a_blobs_colours),
        cmocka_unit_test(the_written_mask_gives_the_same_blobs),
        cmocka_unit_test(ids_last_through_a_stream),
        cmocka_unit_test(every_way_finds_the_scenes_ball),
        cmocka_unit_test(a_hue_of_180_is_the_end_of_the_circle),
        cmocka_unit_test(the_example_follows_a_hue_or_a_class),
        cmocka_unit_test(wrong_usage_names_the_cause),
    };
    return run_in_scratch_folder(tests);
}
