/* The real command and the example, with real cameras. */
#include "tests/vm/support/board.h"
#include "tests/vm/support/pictures.h"
#include "tests/vm/support/usb_camera.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TARSIER "/installed/bin/tarsier "

/* The list in a line of JSON, for free(). */
static char *corners_of(const char *line)
{
    const char *start = strstr(line, "\"corners\":");
    assert_non_null(start);
    return strndup(start, strcspn(start, "]"));
}

static char *corners_from_file(int picture)
{
    tsr_image luma =
        decode_picture(encode_picture(picture, VIRTUAL_WIDTH, VIRTUAL_HEIGHT), TSR_GRAY8);
    FILE *file = fopen("luma.y4m", "we");
    assert_non_null(file);
    /* The virtual camera says that its range is limited. */
    fputs("YUV4MPEG2 W320 H240 F30:1 C420jpeg XCOLORRANGE=LIMITED\nFRAME\n", file);
    const int pixels = VIRTUAL_WIDTH * VIRTUAL_HEIGHT;
    for (int i = 0; i < pixels * 3 / 2; i++)
        fputc(i < pixels ? ((uint8_t *)luma.planes[0].data)[i] : 128, file);
    assert_int_equal(fclose(file), 0);
    tsr_image_free(&luma);
    return corners_of(assert_command(TARSIER "corners luma.y4m --json", 0, "\"score\""));
}

static void libcamera_gives_the_corners_of_the_same_luma_in_a_file(void **state)
{
    (void)state;
    char *known[VIRTUAL_PICTURES];
    for (int i = 0; i < VIRTUAL_PICTURES; i++)
        known[i] = corners_from_file(i);
    assert_string_not_equal(known[0], known[1]);

    const char *line = assert_command(TARSIER "corners camera --fps 10 --frames 24 --json", 0, "");
    int lines = 0, seen[VIRTUAL_PICTURES] = {0};
    unsigned places = 0;
    for (; *line; line += strcspn(line, "\n") + 1, lines++) {
        assert_int_equal(line[0], '{'); /* libcamera's log stays out */
        long dropped = strtol(strstr(line, "\"dropped\":") + strlen("\"dropped\":"), NULL, 10);
        char *corners = corners_of(line);
        int picture = 0;
        while (picture < VIRTUAL_PICTURES - 1 && strcmp(corners, known[picture]) != 0)
            picture++;
        assert_string_equal(corners, known[picture]);
        follow_pictures(&places, picture, (uint64_t)dropped);
        free(corners);
        seen[picture]++;
    }
    assert_int_equal(lines, 24);
    for (int i = 0; i < VIRTUAL_PICTURES; i++) {
        assert_true(seen[i] > 0);
        free(known[i]);
    }
}

static void info_lists_both_kinds(void **state)
{
    (void)state;
    const char *printed = assert_command(TARSIER "info", 0, "Known pictures");
    assert_contains(printed, "camera:1");
    assert_contains(printed, MULTI_PLANAR);
}

static void an_interrupt_or_a_closed_pipe_ends_the_stream_cleanly(void **state)
{
    (void)state;
    assert_command("(until [ -s lines ]; do sleep 0.1; done; kill -INT $$) & "
                   "exec " TARSIER "corners camera --json -o marked.y4m >lines",
                   0, "");
    tsr_camera *video = open_source("marked.y4m", NULL);
    assert_int_equal(take_frame(video)->image.width, VIRTUAL_WIDTH);
    tsr_camera_close(video);
    assert_command("set -o pipefail; " TARSIER "corners camera --json | head -n 1", 0, "corners");
}

static void the_example_runs_with_static_and_with_shared_libraries(void **state)
{
    (void)state;
    assert_command("/build/bin/camera_corners " SINGLE_PLANAR " | head -n 1", 0, " corners");
    assert_command("LD_LIBRARY_PATH=/installed/lib /build/bin/vm_shared_example | head -n 1", 0,
                   "strongest at");
}

static void what_was_granted_is_reported(void **state)
{
    (void)state;
    assert_command(TARSIER "corners " WEBCAM_NODE
                           " --frames 2 --size 170x130 --fps 14 --exposure 1234 --gain 9",
                   0, "(160x120 yuyv, 15 fps, exposure 1200 us, gain 2.5)");
    assert_command(TARSIER "corners camera --frames 1 --size 160x120 --exposure 5000 --json", 0,
                   "\"exposure_us\":5000");
    assert_command(TARSIER "corners " SINGLE_PLANAR " --frames 1 --exposure 5000", 0,
                   "has no exposure to set");
    assert_command(TARSIER "corners camera --frames 1 --focus 0.5 --white-balance 3000", 0,
                   "30 fps, focus 0.5 m, white balance 3000 K)");
    assert_command(TARSIER "corners " WEBCAM_NODE
                           " --frames 1 --focus infinity --white-balance lock --json",
                   0, "\"white_balance_k\":4600");
    assert_command(TARSIER "corners camera --frames 1 --sensor-mode 640x480", 0,
                   "has no sensor mode to set");
}

static void mjpeg_is_decoded_no_further_than_the_command_needs(void **state)
{
    (void)state;
    assert_command(TARSIER "corners camera --frames 1", 0, "(320x240 gray8, 30 fps)");
    assert_command(TARSIER "corners camera -o marked.png", 0, "(320x240 i420, 30 fps)");
    assert_command(TARSIER "blur camera --frames 1", 0, "(320x240 rgb, 30 fps)");
}

static void a_failure_while_frames_come_ends_cleanly(void **state)
{
    (void)state;
    assert_command(TARSIER "corners camera --roi 0,0,999,999 --exposure 5000", 2,
                   "reaches outside");
    assert_int_equal(webcam.exposure_mode, WEBCAM_AUTOMATIC);
}

static void a_camera_that_another_process_has_is_busy(void **state)
{
    (void)state;
    tsr_camera *camera = open_source(WEBCAM_NODE, NULL);
    assert_command(TARSIER "corners camera", 1, "busy; close the program");
    assert_command(TARSIER "corners " WEBCAM_NODE, 1, "busy; close the program");
    tsr_camera_close(camera);
    assert_command(TARSIER "corners camera --json | (head -n 1 >/dev/null; " TARSIER
                           "corners camera)",
                   1, "busy; close the program");
}

static void a_stranger_is_told_which_group_to_join(void **state)
{
    (void)state;
    act_as_stranger(true);
    assert_command(TARSIER "corners camera", 1, "usermod -aG video");
    assert_command(TARSIER "corners " WEBCAM_NODE, 1, "usermod -aG video");
    act_as_stranger(false);
}

static void a_silent_or_unplugged_camera_fails_the_command(void **state)
{
    (void)state;
    webcam.fault = WEBCAM_SILENT;
    assert_command(TARSIER "corners camera --timeout 1", 1, "check");
    webcam.fault = WEBCAM_SOUND;
    const char *printed = assert_command(
        "set -o pipefail; " TARSIER "corners camera --json --max 1 -o rec.y4m | (head -n 1; "
        "echo 1 >$(dirname $(realpath /sys/class/video4linux/video2/device))/remove; cat)",
        1, "the frames so far are in rec.y4m");
    assert_contains(printed, "check its cable");
    assert_command(TARSIER "corners rec.y4m", 0, "corners");
}

static void no_camera_is_explained(void **state)
{
    (void)state;
    assert_contains(assert_command(TARSIER "corners camera", 1, "libcamera finds no camera"),
                    "or try the source " SINGLE_PLANAR);
    assert_command(TARSIER "info", 0, "libcamera finds no camera");
}

/* The build tree has only the module for the sysroot's libcamera, which is not the board's. */
static void the_build_tree_finds_its_module(void **state)
{
    (void)state;
    assert_command("LD_LIBRARY_PATH=/older "
                   "/build/bin/tarsier corners camera --frames 1",
                   0, "corners");
}

static void without_a_module_that_fits_the_rest_works(void **state)
{
    (void)state;
    const char *printed =
        assert_command("/build/bin/tarsier corners camera", 1, "libcamera.so.0.0.3");
    assert_contains(printed, "then /build/lib/tarsier/build-libcamera-module");
    assert_command("TARSIER_MODULES=. " TARSIER "corners camera", 1, "has no libcamera module");
    assert_command("cp " TARSIER "alone && ./alone corners camera", 1,
                   "copy the build's lib/tarsier");
    assert_command("./alone info && ./alone corners " MULTI_PLANAR " --frames 2", 0, "2 frames");
}

int main(void)
{
    const struct CMUnitTest with_virtual_cameras[] = {
        cmocka_unit_test(libcamera_gives_the_corners_of_the_same_luma_in_a_file),
        cmocka_unit_test(info_lists_both_kinds),
        cmocka_unit_test(an_interrupt_or_a_closed_pipe_ends_the_stream_cleanly),
        cmocka_unit_test(the_example_runs_with_static_and_with_shared_libraries),
    };
    const struct CMUnitTest with_a_webcam[] = {
        cmocka_unit_test(what_was_granted_is_reported),
        cmocka_unit_test(mjpeg_is_decoded_no_further_than_the_command_needs),
        cmocka_unit_test(a_failure_while_frames_come_ends_cleanly),
        cmocka_unit_test(a_camera_that_another_process_has_is_busy),
        cmocka_unit_test(a_stranger_is_told_which_group_to_join),
        cmocka_unit_test(the_build_tree_finds_its_module),
        cmocka_unit_test(a_silent_or_unplugged_camera_fails_the_command),
    };
    const struct CMUnitTest with_neither[] = {
        cmocka_unit_test(no_camera_is_explained),
        cmocka_unit_test(without_a_module_that_fits_the_rest_works),
    };
    unsetenv("TARSIER_MODULES");
    int failures =
        cmocka_run_group_tests(with_virtual_cameras, add_virtual_cameras, remove_virtual_cameras);
    failures += cmocka_run_group_tests(with_a_webcam, plug_webcam, unplug_webcam);
    return failures + run_in_scratch_folder(with_neither);
}
