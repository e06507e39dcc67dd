/* The lane follower, on the scene and on real roads of 960x540. */
#include "tests/cli/support/shell.h"
#include "tests/support/data.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each line is x, y at the bottom, then at the far end. What was not found is NaN. */
typedef struct lane {
    double lines[2][4], offset;
} lane;

static void read_numbers(const char *text, const char *name, double *numbers, size_t count)
{
    assert_contains(text, name);
    text = strstr(text, name) + strlen(name);
    const bool is_found = strncmp(text, "none", 4) != 0;
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = is_found ? strtod(text + strcspn(text, "+-0123456789"), &end) : (double)NAN;
        text = is_found ? end : text;
    }
}

static lane read_lane(const char *text)
{
    lane result;
    read_numbers(text, "left ", result.lines[0], 4);
    read_numbers(text, "right ", result.lines[1], 4);
    read_numbers(text, "offset ", &result.offset, 1);
    return result;
}

static double x_at(const double line[4], double y)
{
    return line[0] + (line[2] - line[0]) * (y - line[1]) / (line[3] - line[1]);
}

static void finds_the_scenes_lines_and_the_offset(void **state)
{
    (void)state;
    run_ok("tarsier blur scene --box 1 --frames 1 --roi 20,0,620,480 -o road.png");
    const lane found = read_lane(run_ok("lane_follower road.png 'out%%d.png'"));
    assert_true(fabs(x_at(found.lines[0], 480) - 60) < 4);
    assert_true(fabs(x_at(found.lines[0], 300) - 231) < 4);
    assert_true(fabs(x_at(found.lines[1], 480) - 540) < 4);
    assert_true(fabs(x_at(found.lines[1], 300) - 369) < 4);
    assert_true(fabs(found.offset - 10) < 3);
    assert_int_equal(count_files("out0.png"), 1);
}

static void finds_nothing_on_a_bare_road(void **state)
{
    (void)state;
    random_state random = {1};
    const tsr_image road = image_create(320, 240, TSR_GRAY8);
    for (int32_t i = 0; i < 320 * 240; i++)
        image_set(&road, i % 320, i / 320, random_between(&random, 70, 110));
    save_picture("bare.png", road);
    assert_string_equal(run_ok("lane_follower bare.png"),
                        "frame 0: left none; right none; offset none\n");
}

static void takes_tiny_pictures_and_refuses_spare_arguments(void **state)
{
    (void)state;
    for (int32_t side = 1; side <= 4; side++) {
        save_picture("tiny.png", image_flat(side, side, TSR_GRAY8, 200));
        assert_string_equal(run_ok("lane_follower tiny.png 'tiny%%d.png'"),
                            "frame 0: left none; right none; offset none\n");
    }
    assert_line_fails("lane_follower tiny.png a.png b.png", 2, "usage");
}

/* A judge that shares nothing with the follower. The lines of one's own lane leave the picture on
 * either side of the camera, 700 pixels apart on this road, and meet at the horizon ahead. */
static bool is_the_lane_ahead(const lane *found)
{
    const double *left = found->lines[0], *right = found->lines[1];
    const double near_width = right[0] - left[0], far_width = right[2] - left[2];
    const double horizon = left[1] + (left[3] - left[1]) * near_width / (near_width - far_width);
    return fabs(near_width - 700) < 40 && fabs(found->offset) < 70 && fabs(horizon - 310) < 15 &&
           fabs(x_at(left, horizon) - 480) < 20;
}

/* The rows in which the line runs over white or yellow paint. */
static int count_painted_rows(const tsr_image *photo, const double line[4])
{
    int rows = 0;
    for (int32_t y = (int32_t)line[3]; y < photo->height; y++) {
        const int32_t x = (int32_t)lround(x_at(line, y));
        rows += image_get(photo, 3 * x, y) > 180 && image_get(photo, 3 * x + 1, y) > 160;
    }
    return rows;
}

static void finds_both_lines_in_six_photos(void **state)
{
    (void)state;
    static const char *const names[] = {"solidWhiteCurve",  "solidWhiteRight",
                                        "solidYellowCurve", "solidYellowCurve2",
                                        "solidYellowLeft",  "whiteCarLaneSwitch"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = run_ok("cp \"$TARSIER_TEST_DATA/lanes/%s.jpg\" road.jpg && "
                                  "lane_follower road.jpg",
                                  names[i]);
        const lane found = read_lane(text);
        if (!is_the_lane_ahead(&found))
            fail_msg("%s: %s", names[i], text);
        tsr_image photo = load_picture("road.jpg");
        for (size_t side = 0; side < 2; side++)
            assert_in_range(count_painted_rows(&photo, found.lines[side]), 20, 540);
        tsr_image_free(&photo);
    }
}

static void finds_both_lines_in_95_percent_of_a_video(void **state)
{
    (void)state;
    const char *text = run_ok("ffmpeg -v error -i \"$TARSIER_TEST_DATA/lanes/solidWhiteRight.mp4\" "
                              "-f yuv4mpegpipe - | lane_follower -");
    int frames = 0, good = 0;
    for (; *text; text = strchr(text, '\n') + 1, frames++) {
        const lane found = read_lane(text);
        good += is_the_lane_ahead(&found);
    }
    print_message("both lines in %d of %d frames\n", good, frames);
    assert_int_equal(frames, 221);
    assert_true(100 * good >= 95 * frames);
}

int main(void)
{
    const struct CMUnitTest on_drawings[] = {
        cmocka_unit_test(finds_the_scenes_lines_and_the_offset),
        cmocka_unit_test(finds_nothing_on_a_bare_road),
        cmocka_unit_test(takes_tiny_pictures_and_refuses_spare_arguments),
    };
    const struct CMUnitTest all[] = {
        on_drawings[0],
        on_drawings[1],
        on_drawings[2],
        cmocka_unit_test(finds_both_lines_in_six_photos),
        cmocka_unit_test(finds_both_lines_in_95_percent_of_a_video),
    };
    if (has_test_data("lanes"))
        return run_in_scratch_folder(all);
    return run_in_scratch_folder(on_drawings) ? EXIT_FAILURE : skip_without_test_data("lanes");
}
