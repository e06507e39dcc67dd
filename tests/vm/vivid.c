/* The V4L2 source against the kernel's vivid driver. */
#include "tests/support/threads.h"
#include "tests/vm/support/board.h"
#include "tests/vm/support/pictures.h"

#include <fcntl.h>
#include <linux/videodev2.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    UPRIGHT_BARS = 0, /* vivid's patterns: at 75% and at 100% */
    LYING_BARS = 3
};

static const char *const nodes[] = {SINGLE_PLANAR, MULTI_PLANAR};

/* Sets a format as v4l2-ctl would, with a stride of its own for each plane. Gives the strides that
 * the driver took. */
static void preset_format(const char *node, const char code[4], uint32_t strides[3])
{
    bool multiplanar = strcmp(node, MULTI_PLANAR) == 0;
    struct v4l2_format format = {.type = multiplanar ? V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE
                                                     : V4L2_BUF_TYPE_VIDEO_CAPTURE};
    format.fmt.pix.width = WIDTH;
    format.fmt.pix.height = HEIGHT;
    memcpy(&format.fmt.pix.pixelformat, code, 4);
    if (!multiplanar)
        format.fmt.pix.bytesperline = strides[0];
    for (int p = 0; multiplanar && p < 3; p++)
        format.fmt.pix_mp.plane_fmt[p].bytesperline = strides[p];
    int device = open(node, O_RDWR | O_CLOEXEC);
    assert_int_equal(ioctl(device, VIDIOC_S_FMT, &format), 0);
    close(device);
    assert_memory_equal(&format.fmt.pix.pixelformat, code, 4);
    strides[0] = format.fmt.pix.bytesperline;
    strides[1] = strides[2] = 0;
    for (int p = 0; multiplanar && p < format.fmt.pix_mp.num_planes; p++)
        strides[p] = format.fmt.pix_mp.plane_fmt[p].bytesperline;
}

static int reset_vivid(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        set_vivid(nodes[i], "OSD Text Mode", 2); /* none */
        set_vivid(nodes[i], "Test Pattern", UPRIGHT_BARS);
        set_vivid(nodes[i], "Percentage of Dropped Buffers", 0);
        set_vivid(nodes[i], "Y'CbCr Encoding", V4L2_YCBCR_ENC_DEFAULT);
        set_vivid(nodes[i], "Quantization", V4L2_QUANTIZATION_DEFAULT);
        set_vivid(nodes[i], "Wrap Sequence Number", false);
        preset_format(nodes[i], "YUYV", (uint32_t[3]){0});
    }
    return 0;
}

static tsr_camera *open_at(const char *node, double fps)
{
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.fps = fps;
    return open_source(node, &params);
}

/* Follows the middle of each bar but the black one along its whole length, so a wrong stride,
 * offset, order of planes or colour space shows. */
static void assert_bars(const tsr_image *image, int pattern, const char *what)
{
    static const char *const bars[] = {"111", "110", "011", "010", "101", "100", "001"};
    bool upright = pattern == UPRIGHT_BARS;
    tsr_image rgb = to_rgb(image);
    for (int bar = 0; bar < 7; bar++) {
        for (int along = 0; along < (upright ? rgb.height : rgb.width); along++) {
            int x = upright ? (2 * bar + 1) * rgb.width / 16 : along;
            int y = upright ? along : (2 * bar + 1) * rgb.height / 16;
            const uint8_t *pixel = (const uint8_t *)tsr_row(tsr_iterate(&rgb), y) + 3 * x;
            for (int c = 0; c < 3; c++)
                if (abs(pixel[c] - (bars[bar][c] - '0') * (upright ? 191 : 255)) > 4)
                    fail_msg("%s: bar %d has %d,%d,%d at %d,%d", what, bar, pixel[0], pixel[1],
                             pixel[2], x, y);
        }
    }
    tsr_image_free(&rgb);
}

static void check_format(const char *node, const char *code, tsr_format format, int pattern)
{
    /* The lying bars come with padding, which differs between the planes. */
    uint32_t strides[3] = {0};
    if (pattern == LYING_BARS)
        memcpy(strides, (uint32_t[3]){1344, 448, 512}, sizeof strides);
    preset_format(node, code, strides);
    tsr_camera *camera = open_source(node, NULL);
    const tsr_frame *frame = take_frame(camera);
    assert_int_equal(frame->image.format, format);
    assert_int_equal(frame->image.width, WIDTH);
    assert_int_equal(frame->image.planes[0].stride, strides[0]);
    assert_true(pattern != LYING_BARS || strides[0] == 1344);
    assert_bars(&frame->image, pattern, code);
    assert_dma_bufs_hold(frame);
    tsr_camera_close(camera);
}

static void every_format_shows_the_bars_with_and_without_padding(void **state)
{
    (void)state;
    static const struct {
        const char *code;
        tsr_format format;
    } formats[] = {{"NV12", TSR_NV12}, {"NV21", TSR_NV21}, {"YU12", TSR_I420}, {"YV12", TSR_I420},
                   {"YUYV", TSR_YUYV}, {"UYVY", TSR_UYVY}, {"RGB3", TSR_RGB},  {"BGR3", TSR_BGR},
                   {"AB24", TSR_RGBA}, {"XB24", TSR_RGBA}, {"AR24", TSR_BGRA}, {"XR24", TSR_BGRA},
                   {"NM12", TSR_NV12}, {"NM21", TSR_NV21}, {"YM12", TSR_I420}, {"YM21", TSR_I420}};
    for (int pattern = UPRIGHT_BARS; pattern <= LYING_BARS; pattern += LYING_BARS) {
        set_vivid(SINGLE_PLANAR, "Test Pattern", pattern);
        set_vivid(MULTI_PLANAR, "Test Pattern", pattern);
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            if (formats[i].code[1] != 'M')
                check_format(SINGLE_PLANAR, formats[i].code, formats[i].format, pattern);
            check_format(MULTI_PLANAR, formats[i].code, formats[i].format, pattern);
        }
    }
}

static void grey_is_brightest_in_the_white_bar(void **state)
{
    (void)state;
    for (tsr_format format = TSR_GRAY8; format <= TSR_GRAY16; format++) {
        tsr_camera_params params = TSR_CAMERA_DEFAULTS;
        params.format = format;
        tsr_camera *camera = open_source(SINGLE_PLANAR, &params);
        const tsr_image *image = &take_frame(camera)->image;
        assert_int_equal(image->format, format);
        const uint8_t *row = tsr_row(tsr_iterate(image), HEIGHT - 1);
        int bytes = format == TSR_GRAY16 ? 2 : 1;
        const uint8_t *high_byte = row + WIDTH / 16 * bytes + bytes - 1;
        for (int bar = 0; bar < 7; bar++, high_byte += WIDTH / 8 * bytes)
            assert_true(high_byte[0] > high_byte[WIDTH / 8 * bytes]);
        tsr_camera_close(camera);
    }
}

static void deep_grey_comes_with_its_white(void **state)
{
    (void)state;
    static const struct {
        const char *code;
        int white;
    } formats[] = {{"Y10 ", 1023}, {"Y12 ", 4095}, {"Y16 ", 65535}}; /* vivid has no Y14 */
    set_vivid(SINGLE_PLANAR, "Quantization", V4L2_QUANTIZATION_FULL_RANGE);
    set_vivid(SINGLE_PLANAR, "Test Pattern", LYING_BARS);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        preset_format(SINGLE_PLANAR, formats[i].code, (uint32_t[3]){0});
        tsr_camera *camera = open_source(SINGLE_PLANAR, NULL);
        const tsr_frame *frame = take_frame(camera);
        const int white = formats[i].white;
        assert_int_equal(frame->image.format, TSR_GRAY16);
        assert_int_equal(frame->gray16_white, white);
        const uint16_t *top = tsr_row(tsr_iterate(&frame->image), 0);
        assert_in_range(top[WIDTH - 1], white * 9 / 10, white);
        tsr_camera_close(camera);
    }
}

/* Whether the white bar is the last, and not the first. */
static bool is_reversed(const tsr_frame *frame)
{
    const uint8_t *first = tsr_row(tsr_iterate(&frame->image), 0);
    const uint8_t *last = tsr_row(tsr_iterate(&frame->image), HEIGHT - 1);
    assert_true(abs(first[0] - last[2 * (WIDTH - 1)]) > 100);
    return first[0] < last[2 * (WIDTH - 1)];
}

static void the_driver_flips_at_first_and_a_copy_later(void **state)
{
    (void)state;
    for (tsr_camera_flip flip = TSR_CAMERA_FLIP_H; flip <= TSR_CAMERA_FLIP_V; flip++) {
        set_vivid(SINGLE_PLANAR, "Test Pattern",
                  flip == TSR_CAMERA_FLIP_H ? UPRIGHT_BARS : LYING_BARS);
        tsr_camera_params params = TSR_CAMERA_DEFAULTS;
        params.flip = flip;
        tsr_camera *camera = open_source(SINGLE_PLANAR, &params);
        const tsr_frame *frame = take_frame(camera);
        assert_true(is_reversed(frame));
        assert_dma_bufs_hold(frame);
        tsr_camera_release(camera, frame);
        adjust(camera, NULL);
        assert_false(is_reversed(take_frame(camera)));
        tsr_camera_close(camera);

        camera = open_source(SINGLE_PLANAR, NULL);
        assert_false(is_reversed(take_frame(camera)));
        tsr_camera_close(camera);
    }
}

static void the_colour_space_is_the_drivers(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        for (tsr_color_space space = TSR_BT601_LIMITED; space <= TSR_BT709_FULL; space++) {
            bool full = space == TSR_BT601_FULL || space == TSR_BT709_FULL;
            set_vivid(nodes[i], "Y'CbCr Encoding",
                      space >= TSR_BT709_LIMITED ? V4L2_YCBCR_ENC_709 : V4L2_YCBCR_ENC_601);
            set_vivid(nodes[i], "Quantization",
                      full ? V4L2_QUANTIZATION_FULL_RANGE : V4L2_QUANTIZATION_LIM_RANGE);
            tsr_camera *camera = open_source(nodes[i], NULL);
            const tsr_frame *frame = take_frame(camera);
            assert_int_equal(frame->image.color_space, space);
            assert_bars(&frame->image, UPRIGHT_BARS, nodes[i]);
            tsr_camera_close(camera);
        }
    }
}

static void wishes_get_what_comes_nearest(void **state)
{
    (void)state;
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.width = 630;
    params.height = 350;
    params.fps = 15;
    params.exposure_us = 1000;
    params.gain = 100;
    tsr_camera *camera = open_source(MULTI_PLANAR, &params);
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    assert_string_equal(mode->kind, "v4l2");
    assert_true(mode->is_live);
    assert_int_equal(mode->width, 640);
    assert_int_equal(mode->height, 360);
    assert_int_equal(mode->format, TSR_NV12);
    assert_true(mode->fps == 15);
    assert_int_equal(mode->exposure_us, 0); /* vivid has no such control */
    assert_true(mode->gain == 1.775f);      /* 255, where 100 is 1 and 0 is 0.5 */
    assert_bars(&take_frame(camera)->image, UPRIGHT_BARS, "640x360");
    tsr_camera_close(camera);

    params = (tsr_camera_params)TSR_CAMERA_DEFAULTS;
    params.max_pixels = 1000;
    assert_not_opened(MULTI_PLANAR, &params, TSR_ERROR_FORMAT, "past the limit");
}

static void frames_take_no_memory_and_closing_leaves_nothing_open(void **state)
{
    (void)state;
    int open_files = count_open_files();
    tsr_camera *camera = open_at(MULTI_PLANAR, 30);
    size_t before = heap_calls();
    pass_frames(camera, 10);
    assert_int_equal(heap_calls(), before);
    tsr_camera_close(camera);
    assert_int_equal(count_open_files(), open_files);
}

static void a_slow_reader_gets_the_newest_frame(void **state)
{
    (void)state;
    tsr_camera *camera = open_at(SINGLE_PLANAR, 30);
    assert_slow_reader_gets_newest(camera);
    tsr_camera_close(camera);
}

static void dropped_buffers_are_counted(void **state)
{
    (void)state;
    set_vivid(SINGLE_PLANAR, "Percentage of Dropped Buffers", 70);
    tsr_camera *camera = open_at(SINGLE_PLANAR, 60);
    assert_true(pass_frames(camera, 30) >= 15); /* about 68 */
    tsr_camera_close(camera);
}

static void the_drivers_count_may_wrap(void **state)
{
    (void)state;
    set_vivid(SINGLE_PLANAR, "Wrap Sequence Number", true); /* starts 128 frames before that */
    tsr_camera *camera = open_at(SINGLE_PLANAR, 60);
    assert_true(pass_frames(camera, 140) < 10000);
    assert_in_range(take_frame(camera)->sequence, 140, 10140);
    tsr_camera_close(camera);
}

static void a_buffer_flagged_as_an_error_is_dropped(void **state)
{
    (void)state;
    tsr_camera *camera = open_at(SINGLE_PLANAR, 5);
    const tsr_frame *frame = take_frame(camera);
    set_vivid(SINGLE_PLANAR, "Inject V4L2_BUF_FLAG_ERROR", true);
    uint64_t first = frame->sequence;
    tsr_camera_release(camera, frame);
    pass_frames(camera, 3);
    assert_true(take_frame(camera)->sequence > first + 4);
    tsr_camera_close(camera);
}

static void on_alarm(int number)
{
    (void)number;
}

static void a_wait_ends_at_its_time_out_at_a_signal_and_with_patience(void **state)
{
    (void)state;
    set_vivid(SINGLE_PLANAR, "Percentage of Dropped Buffers", 100);
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.patience_ms = 3000;
    tsr_camera *camera = open_source(SINGLE_PLANAR, &params);
    assert_no_frame(camera, TSR_ERROR_TIMEOUT, "no frame came in time");

    const tsr_frame *frame = NULL;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
    ualarm(300000, 300000);
    assert_int_equal(tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, NULL), TSR_ERROR_TIMEOUT);
    ualarm(0, 0);

    assert_stream_fails(camera, "no frame for 3 s; check its cable");
    set_vivid(SINGLE_PLANAR, "Percentage of Dropped Buffers", 0);
    usleep(1000000);
    pass_frames(camera, 2);
    tsr_camera_close(camera);
}

static void a_failed_start_is_reported_and_leaves_the_device_usable(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"Inject VIDIOC_REQBUFS Error", "cannot get buffers"},
        {"Inject VIDIOC_QBUF Error", "cannot get buffers"},
        {"Inject VIDIOC_STREAMON Error", "cannot start the stream"}};
    int open_files = count_open_files();
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        set_vivid(MULTI_PLANAR, faults[i][0], true);
        assert_not_opened(MULTI_PLANAR, NULL, TSR_ERROR_DEVICE, faults[i][1]);
        assert_int_equal(count_open_files(), open_files);
        tsr_camera *camera = open_source(MULTI_PLANAR, NULL);
        pass_frames(camera, 1);
        tsr_camera_close(camera);
    }
}

static void a_stream_that_breaks_says_so_from_then_on(void **state)
{
    (void)state;
    static const char *const faults[][2] = {{"Inject Fatal Streaming Error", "has failed"},
                                            {"Inject VIDIOC_QBUF Error", "cannot get a frame"},
                                            {"Disconnect", "unplugged; check its cable"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        tsr_camera *camera = open_at(SINGLE_PLANAR, 30);
        const tsr_frame *held = take_frame(camera);
        set_vivid(SINGLE_PLANAR, faults[i][0], true);
        assert_bars(&held->image, UPRIGHT_BARS, faults[i][0]);
        tsr_camera_release(camera, held);
        assert_stream_fails(camera, faults[i][1]);
        assert_no_frame(camera, TSR_ERROR_DEVICE, faults[i][1]);
        tsr_camera_close(camera);
    }
}

static void a_refused_thread_leaves_nothing_open_and_the_device_usable(void **state)
{
    (void)state;
    const int files = count_open_files();
    refuse_thread_after(0);
    assert_not_opened(SINGLE_PLANAR, NULL, TSR_ERROR_DEVICE, "cannot start the stream");
    assert_int_equal(count_open_files(), files);
    tsr_camera *camera = open_at(SINGLE_PLANAR, 30);
    pass_frames(camera, 1);
    tsr_camera_close(camera);
    assert_int_equal(unjoined_threads(), 0);
}

static void a_busy_device_is_left_alone(void **state)
{
    (void)state;
    tsr_camera *camera = open_at(SINGLE_PLANAR, 30);
    assert_not_opened(SINGLE_PLANAR, NULL, TSR_ERROR_DEVICE, "busy; close the program");
    pass_frames(camera, 5);
    tsr_camera_close(camera);
}

static void devices_are_listed_and_bad_ones_explained(void **state)
{
    (void)state;
    assert_string_equal(find_source("vivid"), SINGLE_PLANAR);
    assert_not_opened("/dev/video9", NULL, TSR_ERROR_DEVICE,
                      "/dev/video9: there is no such camera");
    assert_int_equal(symlink(MULTI_PLANAR, "by-another-name"), 0);
    tsr_camera_close(open_source("by-another-name", NULL));

    act_as_stranger(true);
    assert_string_equal(find_source("no permission"), SINGLE_PLANAR);
    assert_not_opened(SINGLE_PLANAR, NULL, TSR_ERROR_DEVICE, "usermod -aG video");
    act_as_stranger(false);
}

int main(void)
{
#define vivid_test(name) cmocka_unit_test_setup(name, reset_vivid)
    const struct CMUnitTest tests[] = {
        vivid_test(every_format_shows_the_bars_with_and_without_padding),
        vivid_test(grey_is_brightest_in_the_white_bar),
        vivid_test(deep_grey_comes_with_its_white),
        vivid_test(the_driver_flips_at_first_and_a_copy_later),
        vivid_test(the_colour_space_is_the_drivers),
        vivid_test(wishes_get_what_comes_nearest),
        vivid_test(frames_take_no_memory_and_closing_leaves_nothing_open),
        vivid_test(a_slow_reader_gets_the_newest_frame),
        vivid_test(dropped_buffers_are_counted),
        vivid_test(the_drivers_count_may_wrap),
        vivid_test(a_buffer_flagged_as_an_error_is_dropped),
        vivid_test(a_wait_ends_at_its_time_out_at_a_signal_and_with_patience),
        vivid_test(a_failed_start_is_reported_and_leaves_the_device_usable),
        vivid_test(a_stream_that_breaks_says_so_from_then_on),
        vivid_test(a_refused_thread_leaves_nothing_open_and_the_device_usable),
        vivid_test(a_busy_device_is_left_alone),
        vivid_test(devices_are_listed_and_bad_ones_explained),
    };
    return run_in_scratch_folder(tests);
}
