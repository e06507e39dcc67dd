/* Both sources against a USB webcam behind the kernel's uvcvideo driver. With an argument,
 * only libcamera, which is of that version. */
#include "tests/vm/support/webcam_source.h"

#include <string.h>
#include <unistd.h>

static void raw_frames_and_mjpeg_are_right(void **state)
{
    (void)state;
    tsr_camera *camera = open_webcam(160, 0);
    const tsr_frame *frame = take_frame(camera);
    assert_int_equal(frame->image.width, 160);
    assert_right_picture(&frame->image);
    assert_dma_bufs_hold(frame);
    tsr_camera_close(camera);

    camera = open_webcam(320, TSR_RGB);
    frame = take_frame(camera);
    assert_int_equal(frame->image.format, TSR_RGB);
    assert_right_picture(&frame->image);
    assert_int_equal(frame->dma_buf[0].descriptor, -1);
    tsr_camera_close(camera);
}

static void damaged_frames_are_dropped_and_counted(void **state)
{
    (void)state;
    for (int round = 0; round < 4; round++) {
        webcam.fault = round % 2 ? WEBCAM_CUTS_ODD_FRAMES : WEBCAM_FLAGS_ODD_FRAMES;
        tsr_camera *camera = round / 2 ? open_webcam(320, TSR_RGB) : open_webcam(160, TSR_YUYV);
        for (int i = 0; i < 4; i++) {
            const tsr_frame *frame = take_frame(camera);
            assert_right_picture(&frame->image);
            assert_true(i == 0 || frame->dropped % 2 == 1);
            tsr_camera_release(camera, frame);
        }
        tsr_camera_close(camera);
    }
}

static void a_camera_with_only_damaged_frames_fails(void **state)
{
    (void)state;
    webcam.fault = WEBCAM_CUTS_ALL_FRAMES;
    tsr_camera_params params = wish_for(320, TSR_RGB);
    params.patience_ms = 2000;
    tsr_camera *camera = open_source(source, &params);
    assert_stream_fails(camera, "only damaged frames");
    tsr_camera_close(camera);
}

static void a_busy_or_forbidden_camera_is_explained(void **state)
{
    (void)state;
    tsr_camera *other = open_source(WEBCAM_NODE, NULL);
    assert_not_opened(source, NULL, TSR_ERROR_DEVICE, "busy; close the program");
    pass_frames(other, 2);
    tsr_camera_close(other);
    act_as_stranger(true);
    assert_not_opened(source, NULL, TSR_ERROR_DEVICE, "usermod -aG video");
    act_as_stranger(false);
}

static void a_held_frame_outlives_unplugging(void **state)
{
    tsr_camera *camera = open_webcam(160, 0);
    const tsr_frame *held = take_frame(camera);
    unplug_webcam(state);
    assert_right_picture(&held->image);
    tsr_camera_release(camera, held);
    assert_stream_fails(camera, "check its cable");
    tsr_camera_close(camera);
    assert_not_opened(source, NULL, TSR_ERROR_DEVICE, "camera");
}

static void a_camera_that_comes_back_can_be_opened(void **state)
{
    (void)state;
    tsr_camera *camera = NULL;
    /* libcamera, still running for the lost camera, takes a moment to notice the new one. */
    for (int tries = 0; tsr_camera_open(source, NULL, &camera, NULL) != TSR_OK; tries++) {
        assert_true(tries < 100);
        usleep(100000);
    }
    pass_frames(camera, 2);
    tsr_camera_close(camera);
}

/* Where stopping it would abort the process. */
static void a_camera_that_vanished_unnoticed_can_be_closed(void **state)
{
    tsr_camera *camera = open_webcam(160, 0);
    pass_frames(camera, 1);
    webcam.fault = WEBCAM_SILENT;
    assert_command("kill -STOP $(pidof systemd-udevd)", 0, "");
    unplug_webcam(state);
    tsr_camera_close(camera);
    assert_command("kill -CONT $(pidof systemd-udevd)", 0, "");
}

static void the_metadata_node_is_no_camera(void **state)
{
    (void)state;
    assert_not_opened("/dev/video3", NULL, TSR_ERROR_DEVICE, "captures no video");
    tsr_camera_info info = TSR_CAMERA_INFO_INIT;
    for (int32_t i = 0; tsr_describe_camera(i, &info) == TSR_OK; i++)
        assert_string_not_equal(info.name, "/dev/video3");
}

static int test_source(const char *name, bool plug_again)
{
    const struct CMUnitTest until_unplugged[] = {
        webcam_test(raw_frames_and_mjpeg_are_right),
        webcam_test(damaged_frames_are_dropped_and_counted),
        webcam_test(a_camera_with_only_damaged_frames_fails),
        webcam_test(the_metadata_node_is_no_camera),
        webcam_test(a_busy_or_forbidden_camera_is_explained),
        webcam_test(a_held_frame_outlives_unplugging),
    };
    const struct CMUnitTest plugged_again[] = {
        webcam_test(a_camera_that_comes_back_can_be_opened),
        webcam_test(a_camera_that_vanished_unnoticed_can_be_closed),
    };
    source = name;
    print_message("As the source %s\n", name);
    int failures = cmocka_run_group_tests(until_unplugged, plug_webcam, unplug_webcam);
    if (plug_again)
        failures += cmocka_run_group_tests(plugged_again, plug_webcam, unplug_webcam);
    return failures;
}

int main(int argc, char **argv)
{
    /* libcamera 0.0.3 can crash in its own udev code when a camera arrives while it runs. */
    if (argc > 1)
        return test_source("camera", strcmp(argv[1], "0.0.3") != 0);

    return test_source(WEBCAM_NODE, true) + test_source("camera", true);
}
