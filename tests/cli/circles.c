#include "tests/cli/support/shell.h"

#include <math.h>
#include <stdlib.h>
#include <tarsier/scene.h>

static void assert_near(const char *pointer, double expected, double tolerance)
{
    const char *text = json_at(pointer);
    if (!(fabs(strtod(text, NULL) - expected) <= tolerance))
        fail_msg("%s is %s, not %g", pointer, text, expected);
}

/* A disc of radius 20 at (50.5, 50.5), and one of 5 at (90, 20), with jagged edges. */
static void save_discs(void)
{
    const tsr_image image = image_flat(110, 100, TSR_GRAY8, 30);
    for (int32_t y = 0; y < image.height; y++)
        for (int32_t x = 0; x < image.width; x++)
            if (hypot(x - 50.5, y - 50.5) <= 20 || hypot(x - 90, y - 20) <= 5)
                image_set(&image, x, y, 220);
    save_picture("in.png", image);
}

static void reports_circles_in_the_frames_coordinates(void **state)
{
    (void)state;
    save_discs();
    for (int i = 0; i < 2; i++) {
        run_json("tarsier circles in.png --json %s", i ? "--roi 21,13,70,70" : "-o out.png");
        assert_near("/0/circles/0/x", 50.5, 0.05);
        assert_near("/0/circles/0/y", 50.5, 0.05);
        assert_near("/0/circles/0/radius", 20, 0.15);
        assert_json("/0/circles/1", "absent");
    }
    tsr_image overlay = load_picture("out.png");
    assert_true(image_get(&overlay, 3 * 70 + 1, 50) > image_get(&overlay, 3 * 70, 50) + 50);
    tsr_image_free(&overlay);
}

static void the_radius_and_the_most_choose(void **state)
{
    (void)state;
    save_discs();
    run_json("for options in 0:10 '3:99 --max 1' 25:50; do tarsier circles in.png --json --radius "
             "$options; done");
    assert_near("/0/circles/0/radius", 5, 0.3);
    assert_json("/0/circles/1", "absent");
    assert_json("/1/truncated", "true");
    assert_json("/2/circles", "[]");
}

static void finds_the_scenes_ball_in_each_frame(void **state)
{
    (void)state;
    assert_int_equal(run_json("tarsier circles scene --frames 2 --max 1 --json"), 2);
    float x = 0, y = 0;
    assert_int_equal(tsr_scene_locate(TSR_SCENE_RED_BALL, 640, 480, 1, &x, &y), TSR_OK);
    assert_near("/1/circles/0/x", (double)x, 0.5);
    assert_near("/1/circles/0/y", (double)y, 0.5);
}

static void wrong_usage_names_the_cause(void **state)
{
    (void)state;
    assert_line_fails("tarsier circles scene --radius 30:10", 2, "--radius is 30:10");
    assert_line_fails("tarsier circles scene --radius 1:2", 2, "between 3 and");
    assert_line_fails("tarsier circles scene --radius 20", 2, "LO:HI");
    assert_line_fails("tarsier circles scene --min-score 30", 2, "--min-score");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_circles_in_the_frames_coordinates),
        cmocka_unit_test(the_radius_and_the_most_choose),
        cmocka_unit_test(finds_the_scenes_ball_in_each_frame),
        cmocka_unit_test(wrong_usage_names_the_cause),
    };
    return run_in_scratch_folder(tests);
}
