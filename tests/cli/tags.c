/* tags, what print draws for it, and the example that follows a tag. */
#include "tests/cli/support/shell.h"
#include "tests/support/tag_scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_near(const char *pointer, double expected, double tolerance)
{
    char *end = NULL;
    const char *text = json_at(pointer);
    if (!(fabs(strtod(text, &end) - expected) <= tolerance) || end == text)
        fail_msg("%s is %s, not %g", pointer, text, expected);
}

/* With the lens, a tag of 0.1 m that is 1 m away, and 0.2 m to the right. */
static void save_tag_and_lens(void)
{
    const tsr_image image = image_flat(640, 480, TSR_GRAY8, 128);
    draw_plain_tag(&image, TSR_TAG_36H11, 7, 416, 208, 8);
    draw_plain_tag(&image, TSR_TAG_ARUCO_5X5, 60, 20, 20, 4);
    save_picture("in.png", image);
    run_ok("printf '%%s\\n' 'image_width: 640' 'image_height: 480' 'distortion_model: plumb_bob' "
           "'camera_matrix: {rows: 3, cols: 3, data: [640, 0, 319.5, 0, 640, 239.5, 0, 0, 1]}' "
           "'distortion_coefficients: {rows: 1, cols: 5, data: [0, 0, 0, 0, 0]}' >lens.yaml");
}

static void the_scene_has_two_tags(void **state)
{
    (void)state;
    assert_int_equal(run_json("tarsier tags scene --frames 2 --json"), 2);
    assert_json("/1/tags/0/family", "\"36h11\"");
    assert_json("/1/tags/0/id", "0");
    assert_near("/1/tags/0/corners/0/0", 270.5, 0.1);
    assert_near("/1/tags/0/corners/2/1", 224.5, 0.1);
    assert_near("/1/tags/0/x", 290.5, 0.1);
    assert_json("/1/tags/0/hamming", "0");
    assert_near("/1/tags/0/margin", 95, 5);
    assert_json("/1/tags/0/pose", "absent");
    assert_json("/1/tags/1/id", "1");
    assert_json("/1/tags/2", "absent");
    run_json("tarsier tags scene --frames 1 --max 1 --json");
    assert_json("/0/truncated", "true");
}

static void options_choose_the_tags(void **state)
{
    (void)state;
    save_tag_and_lens();
    assert_contains(run_ok("tarsier tags in.png"), "1 tag: 7");
    assert_contains(run_ok("tarsier tags in.png --family aruco5x5,36h11"),
                    "2 tags: 36h11 7, aruco5x5 60");
    assert_contains(run_ok("tarsier tags in.png --family all --max-id 49"), "1 tag: 36h11 7");
    assert_contains(run_ok("tarsier tags in.png --roi 0,0,99,99"),
                    "0 tags of 36h11 (see --family)");
}

static void a_region_and_a_smaller_frame_keep_the_pose(void **state)
{
    (void)state;
    static const char *const inputs[] = {"in.png", "in.png --roi 401,190,99,99", "half.png"};
    save_tag_and_lens();
    run_ok("tarsier convert in.png --resize 320x240 -o half.png");
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        run_json("tarsier tags %s --lens lens.yaml --tag-size 0.1 --json", inputs[i]);
        assert_near("/0/tags/0/corners/0/0", i < 2 ? 415.5 : 207.5, 0.001);
        assert_near("/0/tags/0/pose/translation/0", 0.2, 1e-4);
        assert_near("/0/tags/0/pose/translation/2", 1, 1e-4);
        assert_near("/0/tags/0/pose/rotation/0", 1, 1e-4);
        assert_near("/0/tags/0/pose/rotation/8", 1, 1e-4);
        assert_near("/0/tags/0/pose/error", 0, 0.001);
        assert_near("/0/tags/0/pose/distance", sqrt(1.04), 1e-4);
        assert_near("/0/tags/0/pose/ambiguity", 0, 0.1);
        assert_near("/0/tags/0/pose/other/translation/2", 1, 0.01);
    }
}

static void the_overlay_shows_the_axes(void **state)
{
    (void)state;
    save_tag_and_lens();
    assert_contains(run_ok("tarsier tags in.png --lens lens.yaml --tag-size 0.1 -o seen.png"),
                    "7 at 1.02 m");
    tsr_image seen = load_picture("seen.png");
    assert_true(image_get(&seen, 3 * 492, 239) > image_get(&seen, 3 * 492 + 1, 239) + 50);
    assert_true(image_get(&seen, 3 * 447 + 1, 284) > image_get(&seen, 3 * 447, 284) + 50);
    tsr_image_free(&seen);
}

/* tests/conformance shows that libapriltag and OpenCV read these cells alike. */
static void printed_tags_have_their_cells_and_are_read_upright(void **state)
{
    (void)state;
    for (tsr_tag_family family = 0; family < TSR_TAG_FAMILY_COUNT; family++) {
        const char *name = tsr_tag_family_name(family);
        const int32_t id = tsr_tag_id_count(family) - 1;
        uint8_t cells[TSR_MAX_TAG_CELLS];
        const int32_t side = tsr_tag_cells(family, id, cells);
        const char *svg = run_ok("tarsier print --tag %d --family %s", id, name);
        for (int32_t i = 0; i < side * side; i++) {
            char square[32];
            snprintf(square, sizeof square, "M%d %dh1v1", i % side + 1, i / side + 1);
            assert_int_equal(strstr(svg, square) == NULL, cells[i] != 0);
        }
        run_ok("tarsier print --tag %d --family %s --tag-size %g -o tag.png", id, name,
               side * 0.004);
        run_json("tarsier tags tag.png --family %s --json", name);
        assert_near("/0/tags/0/id", id, 0);
        assert_json("/0/tags/0/hamming", "0");
        assert_near("/0/tags/0/corners/0/0", 15.5, 0.01);
        assert_near("/0/tags/0/corners/0/1", 15.5, 0.01);
    }
}

static void the_example_steers_towards_a_tag(void **state)
{
    (void)state;
    save_tag_and_lens();
    assert_string_equal(run_ok("tag_follower in.png 7 0.1 lens.yaml"),
                        "frame 0: tag 7 at 1.020 m, +11.3 degrees; turn +0.377, speed 0.324\n");
    assert_contains(run_ok("tag_follower in.png 7 0.04 lens.yaml"), "speed 0.000");
    assert_contains(run_ok("tag_follower in.png 8"), "none; turn +0.000, speed 0.000");
    run_ok("tarsier convert scene --frames 2 -o drive.y4m");
    assert_contains(run_ok("tag_follower drive.y4m"), "frame 1: tag 0 at 1.3");
    assert_contains(run_ok("tag_follower drive.y4m"), "-3.0 degrees; turn -0.");
    assert_line_fails("tag_follower in.png 587", 2, "0 to 586");
    assert_line_fails("tag_follower in.png 7 0.1 absent.yaml", 1, "absent.yaml");
}

static void wrong_usage_names_the_cause(void **state)
{
    (void)state;
    save_tag_and_lens();
    assert_line_fails("tarsier tags in.png --family 36h11,41h12", 2, "'41h12'");
    assert_line_fails("tarsier tags in.png --lens lens.yaml", 2, "needs --tag-size");
    assert_line_fails("tarsier tags in.png --tag-size 0.1", 2, "needs --lens");
    assert_line_fails("tarsier tags in.png --lens lens.yaml --tag-size 0", 2, "--tag-size is 0");
    assert_line_fails("tarsier tags in.png --max-hamming 5", 2, "--max-hamming");
    assert_line_fails("tarsier tags scene --size 640x360 --lens lens.yaml --tag-size 1", 1,
                      "does not fit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_has_two_tags),
        cmocka_unit_test(options_choose_the_tags),
        cmocka_unit_test(a_region_and_a_smaller_frame_keep_the_pose),
        cmocka_unit_test(the_overlay_shows_the_axes),
        cmocka_unit_test(printed_tags_have_their_cells_and_are_read_upright),
        cmocka_unit_test(the_example_steers_towards_a_tag),
        cmocka_unit_test(wrong_usage_names_the_cause)};
    return run_in_scratch_folder(tests);
}
