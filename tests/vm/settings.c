/* A webcam's settings, through both sources. With an argument, only through libcamera, which is of
 * that version. */
#include "tests/vm/support/webcam_source.h"

#include <math.h>

static void exposure_and_gain_reach_the_device(void **state)
{
    (void)state;
    tsr_camera_params params = wish_for(160, 0);
    params.exposure_us = 9000000;
    params.gain = 2;
    tsr_camera *camera = open_source(source, &params);
    pass_frames(camera, 2);
    assert_int_equal(webcam.exposure_mode, WEBCAM_MANUAL);
    assert_int_equal(webcam.exposure, WEBCAM_MOST_EXPOSURE);
    assert_int_equal(webcam.gain, 3 * WEBCAM_USUAL_GAIN); /* where 0 stands for 0.5 */
    assert_int_equal(tsr_camera_granted(camera)->exposure_us, WEBCAM_MOST_EXPOSURE * 100);
    assert_true(fabsf(tsr_camera_granted(camera)->gain - 2) < 0.01f);
    tsr_camera_close(camera);
}

static void the_default_is_the_largest_size_that_is_fast(void **state)
{
    (void)state;
    tsr_camera_close(open_webcam(640, 0)); /* leaves the device at a slow size */
    assert_int_equal(webcam.fps, 5);
    tsr_camera *camera = open_source(source, NULL);
    assert_right_picture(&take_frame(camera)->image);
    assert_int_equal(tsr_camera_granted(camera)->width, 320);
    assert_true(fabs(tsr_camera_granted(camera)->fps - 30) < 0.01);
    assert_int_equal(webcam.fps, 30);
    tsr_camera_close(camera);
}

static void assert_all_automatic(void)
{
    assert_int_equal(webcam.exposure_mode, WEBCAM_AUTOMATIC);
    assert_int_equal(webcam.gain, WEBCAM_USUAL_GAIN);
    assert_true(webcam.auto_focus && webcam.auto_balance);
}

static void settings_change_while_it_runs_and_go_back(void **state)
{
    (void)state;
    const tsr_camera_params automatic = wish_for(160, 0);
    tsr_camera_params fixed = automatic;
    fixed.exposure_us = 5000;
    fixed.gain = 2;
    fixed.focus_m = 0.2f;
    fixed.white_balance_k = 9000;
    tsr_camera *camera = open_source(source, &automatic);
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    const int starts = webcam.starts;
    for (int round = 0; round < 2; round++) {
        adjust(camera, &automatic);
        pass_frames(camera, 3);
        assert_all_automatic();
        assert_true(!mode->exposure_us && mode->focus_m == 0 && !mode->white_balance_k);

        adjust(camera, &fixed);
        pass_frames(camera, 3);
        assert_true(webcam.exposure_mode == WEBCAM_MANUAL && webcam.exposure == 50);
        assert_int_equal(webcam.gain, 3 * WEBCAM_USUAL_GAIN);
        assert_true(!webcam.auto_focus && webcam.focus == WEBCAM_NEAREST_FOCUS / 2);
        assert_true(!webcam.auto_balance && webcam.kelvin == 6500);
        assert_true(mode->exposure_us == 5000 && mode->focus_m == 0.2f);
        assert_int_equal(mode->white_balance_k, 6500);
    }
    assert_int_equal(webcam.starts, starts);
    tsr_camera_close(camera);
    assert_all_automatic();
}

static void a_lock_keeps_what_the_camera_has_found(void **state)
{
    (void)state;
    tsr_camera_params params = wish_for(160, 0);
    params.focus_m = TSR_CAMERA_LOCK;
    params.white_balance_k = TSR_CAMERA_LOCK;
    tsr_camera *camera = open_source(source, &params);
    assert_true(!webcam.auto_focus && !webcam.auto_balance);
    assert_true(tsr_camera_granted(camera)->focus_m == 1);
    assert_int_equal(tsr_camera_granted(camera)->white_balance_k, WEBCAM_USUAL_KELVIN);
    assert_true(take_frame(camera)->sequence < 20); /* those before the lock are no drops */
    tsr_camera_close(camera);
    assert_all_automatic();
}

static void the_rate_changes_under_a_held_frame(void **state)
{
    (void)state;
    tsr_camera_params params = wish_for(160, 0);
    tsr_camera *camera = open_source(source, &params);
    const tsr_frame *held = take_frame(camera);
    params.fps = 15;
    adjust(camera, &params);
    assert_int_equal(webcam.fps, 15);
    assert_true(fabs(tsr_camera_granted(camera)->fps - 15) < 0.01);
    assert_right_picture(&held->image);
    tsr_camera_release(camera, held);
    pass_frames(camera, 6);
    params.fps = 0;
    adjust(camera, &params);
    assert_int_equal(webcam.fps, 30);
    pass_frames(camera, 6);
    tsr_camera_close(camera);
}

static void mjpeg_is_decoded_as_wished_into_a_kept_buffer(void **state)
{
    (void)state;
    tsr_camera_params params = wish_for(320, 0);
    params.jpeg_format = TSR_GRAY8;
    tsr_camera *camera = open_source(source, &params);
    pass_frames(camera, 1);
    const size_t before = heap_calls();
    pass_frames(camera, 3);
    assert_int_equal(heap_calls(), before);
    assert_int_equal(tsr_camera_granted(camera)->format, TSR_GRAY8);
    params.jpeg_format = TSR_I420;
    adjust(camera, &params);
    const tsr_image *image = &take_frame(camera)->image;
    assert_true(image->format == TSR_I420 && image->color_space == TSR_BT601_FULL);
    tsr_camera_close(camera);
}

static void a_camera_without_flips_is_turned_all_the_same(void **state)
{
    (void)state;
    tsr_camera_params params = wish_for(160, 0);
    params.flip = TSR_CAMERA_FLIP_HV;
    tsr_camera *camera = open_source(source, &params);
    const tsr_frame *frame = take_frame(camera);
    for (int y = 0; y < 120; y++) {
        const uint8_t *row = tsr_row(tsr_iterate(&frame->image), y);
        for (int x = 0; x < 160; x++)
            assert_int_equal(row[2 * x], webcam_luma(159 - x, 119 - y));
    }
    assert_int_equal(frame->dma_buf[0].descriptor, -1);
    tsr_camera_close(camera);
}

/* libcamera cancels a request whose control is refused, as a Pi cancels its own at a time-out. */
static void a_stream_whose_requests_are_cancelled_is_restarted(void **state)
{
    (void)state;
    tsr_camera_params params = wish_for(160, 0);
    tsr_camera *camera = open_source(source, &params);
    for (int round = 1; round <= 2; round++) {
        pass_frames(camera, 2);
        const int starts = webcam.starts;
        webcam.fault = WEBCAM_REFUSES_A_CONTROL;
        params.gain = 1 + 0.5f * (float)round;
        adjust(camera, &params);
        pass_frames(camera, 10);
        assert_int_equal(webcam.starts, starts + 1);
        assert_int_equal(webcam.gain, (1 + round) * WEBCAM_USUAL_GAIN);
    }
    tsr_camera_close(camera);
}

static void a_camera_that_fell_silent_is_free_once_closed(void **state)
{
    (void)state;
    tsr_camera_params params = wish_for(160, 0);
    params.patience_ms = 1000;
    tsr_camera *camera = open_source(source, &params);
    webcam.fault = WEBCAM_SILENT;
    assert_stream_fails(camera, "no frame for 1 s");
    tsr_camera_close(camera);
    webcam.fault = WEBCAM_SOUND;
    camera = open_webcam(160, 0);
    pass_frames(camera, 2);
    tsr_camera_close(camera);
}

static void mjpeg_is_chosen_where_raw_frames_are_slow(void **state)
{
    (void)state;
    static const struct {
        int32_t width;
        tsr_format format;
        double fps, granted_fps;
    } cases[] = {{160, TSR_YUYV, 14, 15}, {320, TSR_YUYV, 5, 5}, {320, TSR_RGB, 0, 30}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_camera_params params = wish_for(cases[i].width, 0);
        params.fps = cases[i].fps;
        tsr_camera *camera = open_source(source, &params);
        assert_int_equal(tsr_camera_granted(camera)->format, cases[i].format);
        assert_true(fabs(tsr_camera_granted(camera)->fps - cases[i].granted_fps) < 0.01);
        tsr_camera_close(camera);
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    const struct CMUnitTest either_way[] = {
        webcam_test(exposure_and_gain_reach_the_device),
        webcam_test(the_default_is_the_largest_size_that_is_fast),
        webcam_test(mjpeg_is_chosen_where_raw_frames_are_slow),
        webcam_test(settings_change_while_it_runs_and_go_back),
        webcam_test(a_lock_keeps_what_the_camera_has_found),
        webcam_test(the_rate_changes_under_a_held_frame),
        webcam_test(mjpeg_is_decoded_as_wished_into_a_kept_buffer),
        webcam_test(a_camera_without_flips_is_turned_all_the_same),
        webcam_test(a_camera_that_fell_silent_is_free_once_closed),
    };
    const struct CMUnitTest libcamera_alone[] = {
        webcam_test(a_stream_whose_requests_are_cancelled_is_restarted),
    };
    plug_webcam(NULL);
    source = WEBCAM_NODE;
    int failures = argc > 1 ? 0 : cmocka_run_group_tests(either_way, NULL, NULL);
    source = "camera";
    failures += cmocka_run_group_tests(either_way, NULL, NULL);
    return failures + cmocka_run_group_tests(libcamera_alone, NULL, unplug_webcam);
}
