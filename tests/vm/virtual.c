/* The libcamera source against libcamera's virtual pipeline. */
#include "tests/vm/support/board.h"
#include "tests/vm/support/pictures.h"

#include <math.h>
#include <stdlib.h>

static tsr_camera *open_pictures(double fps)
{
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.fps = fps;
    return open_source("camera", &params);
}

static void frames_are_the_known_pictures_in_order(void **state)
{
    (void)state;
    tsr_image known[VIRTUAL_PICTURES];
    for (int i = 0; i < VIRTUAL_PICTURES; i++)
        known[i] = decode_picture(encode_picture(i, VIRTUAL_WIDTH, VIRTUAL_HEIGHT), TSR_GRAY8);
    tsr_camera *camera = open_pictures(30);
    unsigned places = 0;
    for (int i = 0; i < 30; i++) {
        const tsr_frame *frame = take_frame(camera);
        tsr_image luma;
        assert_int_equal(tsr_image_luma(&frame->image, &luma, NULL), TSR_OK);
        int picture = 0;
        while (picture < VIRTUAL_PICTURES && !same_pixels(&luma, &known[picture]))
            picture++;
        follow_pictures(&places, picture, frame->dropped);
        assert_dma_bufs_hold(frame);
        tsr_camera_release(camera, frame);
    }
    tsr_camera_close(camera);
    for (int i = 0; i < VIRTUAL_PICTURES; i++)
        tsr_image_free(&known[i]);
}

static void wishes_get_what_comes_nearest(void **state)
{
    (void)state;
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.width = 1000;
    params.height = 1000;
    params.format = TSR_YUYV;
    params.fps = 1000;
    params.exposure_us = 1000;
    params.gain = 2;
    tsr_camera *camera = open_source("camera:0", &params);
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    assert_string_equal(mode->kind, "libcamera");
    assert_true(mode->is_live);
    assert_int_equal(mode->width, VIRTUAL_WIDTH);
    assert_int_equal(mode->height, VIRTUAL_HEIGHT);
    assert_int_equal(mode->format, TSR_NV12);
    assert_true(fabs(mode->fps - 60) < 0.1);
    assert_true(mode->exposure_us == 0 && mode->gain == 0); /* it has no such controls */
    tsr_camera_close(camera);
}

static void a_slow_reader_gets_the_newest_frame(void **state)
{
    (void)state;
    tsr_camera *camera = open_pictures(30);
    assert_slow_reader_gets_newest(camera);
    tsr_camera_close(camera);
}

/* The pipeline stands still with the process, so its own count has no gap. */
static void drops_that_only_the_timestamps_show_are_counted(void **state)
{
    (void)state;
    tsr_camera *camera = open_pictures(10);
    const tsr_frame *frame = take_frame(camera);
    const tsr_frame first = *frame;
    tsr_camera_release(camera, frame);
    assert_command("kill -STOP $PPID; sleep 2; kill -CONT $PPID", 0, "");
    pass_frames(camera, 5);
    frame = take_frame(camera);
    const double periods = (double)(frame->timestamp_ns - first.timestamp_ns) / 1e8;
    assert_true(periods > 20 && fabs((double)(frame->sequence - first.sequence) - periods) < 3);
    tsr_camera_close(camera);
}

static void the_rate_changes_while_it_runs(void **state)
{
    (void)state;
    tsr_camera *camera = open_pictures(30);
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    for (int round = 0; round < 2; round++) {
        params.fps = round ? 0 : 10;
        adjust(camera, &params);
        pass_frames(camera, 8); /* each brings the rate that the pipeline reports */
        assert_true(fabs(tsr_camera_granted(camera)->fps - (round ? 30 : 10)) < 0.1);
    }
    tsr_camera_close(camera);
}

static void cameras_run_side_by_side_while_they_are_listed(void **state)
{
    (void)state;
    tsr_camera *first = open_pictures(30);
    tsr_camera *second = open_source(find_source("Bars"), NULL);
    assert_string_equal(find_source("Known pictures"), "camera:0");
    assert_not_opened("camera", NULL, TSR_ERROR_DEVICE, "busy; close the program");
    assert_int_equal(take_frame(second)->image.width, 400);
    pass_frames(first, 3);
    tsr_camera_close(second);
    pass_frames(first, 3);
    tsr_camera_close(first);
}

static void closing_at_any_moment_leaves_nothing_open(void **state)
{
    (void)state;
    tsr_camera_close(open_pictures(60));
    int open_files = count_open_files();
    for (int frames = 0; frames < 6; frames++) {
        tsr_camera *camera = open_pictures(60);
        pass_frames(camera, frames / 2);
        if (frames % 2)
            take_frame(camera);
        tsr_camera_close(camera);
    }
    assert_int_equal(count_open_files(), open_files);
}

static tsr_camera *left_open;

static void close_what_is_left_open(void)
{
    tsr_camera_close(left_open);
}

/* The handler is older than libcamera's static objects, so it runs when they are gone. */
static void a_camera_can_be_closed_at_exit(void **state)
{
    (void)state;
    left_open = open_pictures(5);
    pass_frames(left_open, 1);
}

static void wrong_names_are_explained(void **state)
{
    (void)state;
    assert_not_opened("camera:2", NULL, TSR_ERROR_DEVICE, "camera:2: there is no such camera");
    static const char *const names[] = {"camera:", "camera:-1", "camera:1x", "camera:4294967296"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_not_opened(names[i], NULL, TSR_ERROR_INVALID, "camera:N");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_the_known_pictures_in_order),
        cmocka_unit_test(wishes_get_what_comes_nearest),
        cmocka_unit_test(a_slow_reader_gets_the_newest_frame),
        cmocka_unit_test(drops_that_only_the_timestamps_show_are_counted),
        cmocka_unit_test(the_rate_changes_while_it_runs),
        cmocka_unit_test(cameras_run_side_by_side_while_they_are_listed),
        cmocka_unit_test(closing_at_any_moment_leaves_nothing_open),
        cmocka_unit_test(wrong_names_are_explained),
        cmocka_unit_test(a_camera_can_be_closed_at_exit),
    };
    atexit(close_what_is_left_open);
    return cmocka_run_group_tests(tests, add_virtual_cameras, remove_virtual_cameras);
}
