/* calibrate, on rendered pictures and video. */
#include "core/base/portable_math.h"
#include "tests/cli/support/shell.h"
#include "tests/support/boards.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/lens_file.h>
#include <tarsier/video.h>

enum {
    COLUMNS = 7,
    ROWS = 4,
    FRAMES = 130,
    EMPTY_FRAMES = 3
};

static const tsr_lens lens = {320, 240, TSR_LENS_PINHOLE, 300, 300, 163, 117, {-0.2, 0.05}, 0};

static tsr_context *context;
static board_camera camera;
static random_state noise = {1};

static double number_at(const char *pointer)
{
    return strtod(json_at(pointer), NULL);
}

static tsr_image render(board_scene scene, float blur)
{
    const tsr_image image = image_create(lens.width, lens.height, TSR_GRAY8);
    scene.blur = blur, scene.noise = 2;
    board_render(context, &camera, &scene, &noise, &image);
    return image;
}

static void save_board(const char *prefix, int32_t number, board_scene scene)
{
    char path[32];
    (void)snprintf(path, sizeof path, "%s%d.pgm", prefix, number);
    save_picture(path, render(scene, 0.8f));
}

static bool is_shaken(int32_t frame)
{
    return frame % 10 == 7;
}

/* The board comes into view, and is swept to and fro while it rocks. */
static void save_video(const char *path)
{
    tsr_video *video = NULL;
    assert_int_equal(tsr_video_open(path, 10, &video, NULL), TSR_OK);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        const double t = frame * 0.1;
        const tsr_vector3 place = {frame < EMPTY_FRAMES ? 12 : 4 * tsr_sin(1.7 * t),
                                   3.6 * tsr_sin(0.7 * t), 14 + tsr_cos(t)};
        const tsr_image image = render(board_at(COLUMNS, ROWS, place, 15 * tsr_sin(0.9 * t),
                                                32 * tsr_sin(2.3 * t), 32 * tsr_cos(1.3 * t)),
                                       is_shaken(frame) ? 2.8f : 0.8f);
        assert_int_equal(tsr_video_write(video, &image, NULL), TSR_OK);
        image_destroy(&image);
    }
    assert_int_equal(tsr_video_commit(video, NULL), TSR_OK);
}

static int make_inputs(void **state)
{
    const int failure = enter_scratch_folder(state);
    context = one_thread_context();
    camera = board_camera_create(context, lens);
    random_state random = {8};
    for (int32_t i = 0; i < 10; i++)
        save_board("view", i, board_in_view(context, &lens, COLUMNS, ROWS, 45, 0.45, &random));
    for (int32_t i = 0; i < 12; i++) {
        const tsr_vector3 place = {2 * (i % 4) - 3, 2 * (i % 3) - 2, 14 + i % 5};
        save_board("square", i, board_at(COLUMNS, ROWS, place, 8 * i - 40, 0, 0));
    }
    save_picture("empty.pgm", image_flat(lens.width, lens.height, TSR_GRAY8, 90));
    save_video("moving.y4m");
    board_camera_destroy(&camera);
    tsr_context_destroy(context);
    return failure;
}

static void assert_focal_length(void)
{
    assert_true(fabs(number_at("/0/fx") / lens.fx - 1) < 0.003);
    assert_true(fabs(number_at("/0/fx") - lens.fx) < 4 * number_at("/0/uncertainty/fx"));
}

static void pictures_give_one_result_and_a_lens_file(void **state)
{
    (void)state;
    assert_int_equal(
        run_json(
            "tarsier calibrate view?.pgm empty.pgm --board 7x4 --square 0.02 -o a.yaml --json"),
        1);
    assert_json("/0/views", "10");
    assert_json("/0/distortion/5", "absent");
    assert_json("/0/boards/9/used", "true");
    assert_json("/0/boards/10/found", "false");
    assert_focal_length();
    assert_true(number_at("/0/rms") < 0.05 && number_at("/0/boards/0/rms") > 0);
    assert_true(fabs(number_at("/0/boards/0/translation/2") - 0.25) < 0.1);

    tsr_lens saved;
    assert_int_equal(tsr_lens_load("a.yaml", NULL, &saved, NULL, NULL), TSR_OK);
    assert_true(fabs(saved.cx - number_at("/0/cx")) < 1e-6 &&
                fabs(saved.distortion[1] - number_at("/0/distortion/1")) < 1e-6);
    assert_string_equal(run_ok("grep -o '^[a-z_]*' a.yaml | xargs"),
                        "image_width image_height camera_name camera_matrix distortion_model "
                        "distortion_coefficients rectification_matrix projection_matrix\n");
}

static void a_bad_view_is_named(void **state)
{
    (void)state;
    tsr_image bent = load_picture("view3.pgm");
    for (int32_t y = 0; y < bent.height; y++) {
        uint8_t *row = tsr_row(tsr_iterate(&bent), y);
        memmove(row + y / 20 % 2 * 2, row, (size_t)bent.width - 2);
    }
    assert_int_equal(tsr_image_save("bent.pgm", &bent, NULL), TSR_OK);
    tsr_image_free(&bent);
    const char *printed = run_ok("tarsier calibrate view?.pgm bent.pgm empty.pgm --board 7x4");
    assert_contains(printed, "bent.pgm (left out)");
    assert_contains(printed, "no board  empty.pgm");
    assert_contains(printed, "from 10 of 11 views");
}

static void a_stream_ends_by_itself_with_sharp_views(void **state)
{
    (void)state;
    assert_int_equal(run_json("tarsier calibrate - --board 7x4 --json <moving.y4m"), 1);
    assert_json("/0/complete", "true");
    assert_true(number_at("/0/frames") < FRAMES && number_at("/0/views") >= 12);
    assert_focal_length();
    for (int32_t i = 0; i < number_at("/0/views"); i++) {
        char pointer[32];
        (void)snprintf(pointer, sizeof pointer, "/0/boards/%d/frame", i);
        assert_false(is_shaken((int32_t)number_at(pointer)));
    }
}

static void a_stream_says_what_is_missing(void **state)
{
    (void)state;
    const char *printed = run_ok("tarsier calibrate moving.y4m --board 7x4 2>&1");
    assert_contains(printed, "0 views; missing: 25 of 25 parts of the picture, tilts to the left, "
                             "right, top, bottom; show the whole board");
    assert_contains(printed, "side away\n");
    assert_contains(printed, "; move to the ");
    assert_contains(printed, "; done\n");
    assert_null(strstr(printed, "tarsier:"));
    assert_contains(run_ok("tarsier calibrate moving.y4m --board 7x4 --frames 20 "
                           "--output-overlay seen%%02d.ppm 2>&1"),
                    "the stream ended while the views still missed");
    assert_int_equal(count_files("seen??.ppm"), 20);
}

static void a_refusal_says_what_to_do_and_keeps_the_older_file(void **state)
{
    (void)state;
    write_literal("old.yaml", "old");
    assert_line_fails("tarsier calibrate square*.pgm --board 7x4 -o old.yaml", 1, "tilt the board");
    assert_line_fails("tarsier calibrate view[12].pgm --board 7x4 -o old.yaml", 1, "at least 3");
    assert_line_fails("tarsier calibrate view?.pgm --board 8x5 -o old.yaml", 1, "one of 7x4 was");
    assert_line_fails("tarsier calibrate scene --frames 2 -o old.yaml", 1, "board of 9x6");
    run_ok("tarsier print --board 7x4 --square 0.003 -o other.png");
    assert_line_fails("tarsier calibrate view?.pgm other.png --board 7x4", 1, "are 320x240");
    assert_file_holds("old.yaml", "old");
    assert_int_equal(count_files(".old*"), 0);
}

static void wrong_options_are_refused_before_any_frame(void **state)
{
    (void)state;
    assert_line_fails("tarsier calibrate scene --board 9", 2, "--board");
    assert_line_fails("tarsier calibrate scene --square 0", 2, "--square");
    assert_line_fails("tarsier calibrate scene --focus auto", 2, "--focus auto");
    assert_line_fails("tarsier calibrate -o view?.pgm", 2, "the lens file");
    assert_line_fails("tarsier calibrate scene -o -", 2, "give it a file");
    assert_line_fails("tarsier calibrate scene -o lens.JSON", 2, "is YAML");
    assert_line_fails("tarsier calibrate scene -o nowhere/a.yaml", 1, "nowhere");
    assert_line_fails("tarsier calibrate $(yes scene | head -n 1001)", 2, "up to 1000");
    assert_line_fails("tarsier calibrate moving.y4m --output-overlay moving.y4m", 2, "destroy");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_give_one_result_and_a_lens_file),
        cmocka_unit_test(a_bad_view_is_named),
        cmocka_unit_test(a_stream_ends_by_itself_with_sharp_views),
        cmocka_unit_test(a_stream_says_what_is_missing),
        cmocka_unit_test(a_refusal_says_what_to_do_and_keeps_the_older_file),
        cmocka_unit_test(wrong_options_are_refused_before_any_frame),
    };
    return cmocka_run_group_tests(tests, make_inputs, leave_scratch_folder);
}
