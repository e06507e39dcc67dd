/* Reading and writing Y4M. */
#include "tests/camera/frames.h"
#include "tests/support/samples.h"

#include <stdlib.h>
#include <string.h>
#include <tarsier/video.h>
#include <unistd.h>

static tsr_camera *open_text(const char *text)
{
    write_file("a.Y4M", text, strlen(text));
    return open_source("a.Y4M", NULL);
}

static void every_layout_gives_its_luma_and_chroma(void **state)
{
    (void)state;
    static const struct {
        const char *text, *u, *v;
    } cases[] = {
        {"YUV4MPEG2 W3 H2 F30000:1001 Ip A1:1 C420mpeg2 XYSCSS=420MPEG2\nFRAME\n123456abcd", "ab",
         "cd"},
        {"YUV4MPEG2 H2 W3\nFRAME Ip\n123456abcd", "ab", "cd"},
        {"YUV4MPEG2 W3 H2 C422\nFRAME\n123456aecgAECG", "bf", "BF"},
        {"YUV4MPEG2 W3 H2 C411\nFRAME\n123456acAC", "bb", "BB"},
        {"YUV4MPEG2 W3 H2 C444\nFRAME\n123456acxegzACXEGZ", "dy", "DY"},
        {"YUV4MPEG2 W3 H2 C444alpha\nFRAME\n123456acxegzACXEGZ......", "dy", "DY"},
        {"YUV4MPEG2 W3 H2 Cmono\nFRAME\n123456", NULL, NULL},
        {"YUV4MPEG2 W3 H1 Cmono16\nFRAME\n123456", NULL, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_camera *camera = open_text(cases[i].text);
        const tsr_frame *frame = take_frame(camera);
        assert_memory_equal(frame->image.planes[0].data, "123456", 6);
        assert_int_equal(frame->image.format == TSR_I420, cases[i].u != NULL);
        if (cases[i].u) {
            assert_memory_equal(frame->image.planes[1].data, cases[i].u, 2);
            assert_memory_equal(frame->image.planes[2].data, cases[i].v, 2);
        }
        tsr_camera_release(camera, frame);
        assert_no_frame(camera, TSR_END, "");
        tsr_camera_close(camera);
    }
}

static void deep_grey_keeps_its_values_and_tells_its_white(void **state)
{
    (void)state;
    static const int depths[] = {9, 10, 12, 14, 16};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        char text[64];
        snprintf(text, sizeof text, "YUV4MPEG2 W1 H1 Cmono%d\nFRAME\n\x02\x01", depths[i]);
        tsr_camera *camera = open_text(text);
        const tsr_frame *frame = take_frame(camera);
        assert_int_equal(frame->image.format, TSR_GRAY16);
        assert_int_equal(image_get(&frame->image, 0, 0), 258);
        assert_int_equal(frame->gray16_white + 1, 1 << depths[i]);
        tsr_camera_close(camera);
    }
}

static void limited_grey_is_stretched(void **state)
{
    (void)state;
    tsr_camera *camera =
        open_text("YUV4MPEG2 W5 H1 Cmono XCOLORRANGE=LIMITED\nFRAME\n\x01\x10\x7e\xeb\xff");
    assert_memory_equal(take_frame(camera)->image.planes[0].data, "\0\0\x80\xff\xff", 5);
    tsr_camera_close(camera);
}

static void the_matrix_goes_by_the_mark_or_else_the_height(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        tsr_color_space space;
    } cases[] = {{"YUV4MPEG2 W2000 H576\n", TSR_BT601_LIMITED},
                 {"YUV4MPEG2 W2 H577\n", TSR_BT709_LIMITED},
                 {"YUV4MPEG2 W2 H720 XCOLORRANGE=FULL\n", TSR_BT709_FULL},
                 {"YUV4MPEG2 W2 H720 XMATRIX=BT601\n", TSR_BT601_LIMITED},
                 {"YUV4MPEG2 W2 H2 XMATRIX=BT709\n", TSR_BT709_LIMITED}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_camera *camera = open_text(cases[i].text);
        assert_int_equal(tsr_camera_granted(camera)->color_space, cases[i].space);
        tsr_camera_close(camera);
    }
}

/* Each is a frame of 2x2 with the luma 1234 and the chroma u and v. */
static void gstreamers_frames_are_read_with_or_without_padding(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"420", "12..34..u...v..."},
                                           {"420", "1234uv"},
                                           {"422", "12..34..u...u...v...v..."},
                                           {"444", "12..34..uu..uu..vv..vv.."},
                                           {"444", "1234uuuuvvvv"}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const size_t frames = 1 + i % 2;
        const char *pixels = cases[i / 2][1];
        char text[256];
        int length = sprintf(text, "YUV4MPEG2 C%s W2 H2 Ip F30:1 A1:1\n", cases[i / 2][0]);
        for (size_t k = 0; k < frames; k++)
            length += sprintf(text + length, "FRAME\n%s", pixels);
        tsr_camera *camera = open_text(text);
        for (size_t k = 0; k < frames; k++) {
            const tsr_frame *frame = take_frame(camera);
            for (int n = 0; n < 4; n++)
                assert_int_equal(image_get(&frame->image, n % 2, n / 2), '1' + n);
            assert_memory_equal(frame->image.planes[1].data, "u", 1);
            assert_memory_equal(frame->image.planes[2].data, "v", 1);
            tsr_camera_release(camera, frame);
        }
        assert_no_frame(camera, TSR_END, "");
        tsr_camera_close(camera);
    }
}

static void bad_headers_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *text, *cause;
        tsr_status status;
    } cases[] = {
        {"", "a.y4m: the video is empty", TSR_ERROR_FORMAT},
        {"GIF", "not Y4M", TSR_ERROR_FORMAT},
        {"YUV4MPEG2 W2 H", "cut short", TSR_ERROR_FORMAT},
        {"YUV4MPEG2 W2\n", "the size is 2x0", TSR_ERROR_FORMAT},
        {"YUV4MPEG2 W60000 H60000\n", "past the limit", TSR_ERROR_FORMAT},
        {"YUV4MPEG2 W9000 H9000\nFRAME\n", "cut short", TSR_ERROR_FORMAT},
        {"YUV4MPEG2 W2 H2 C420p10\n", "-pix_fmt yuv420p", TSR_ERROR_UNSUPPORTED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("a.y4m", cases[i].text, strlen(cases[i].text));
        assert_not_opened("a.y4m", NULL, cases[i].status, cases[i].cause);
    }
}

static void a_cut_or_damaged_frame_is_an_error(void **state)
{
    (void)state;
    static const char *const endings[] = {"FRA", "FRAME\n", "FRAME\na", "rubbish"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char text[64];
        snprintf(text, sizeof text, "YUV4MPEG2 W2 H1 Cmono\nFRAME\nab%s", endings[i]);
        tsr_camera *camera = open_text(text);
        tsr_camera_release(camera, take_frame(camera));
        assert_no_frame(camera, TSR_ERROR_FORMAT, i < 3 ? "cut short after 1 whole" : "damaged");
        tsr_camera_close(camera);
    }
}

static void a_slow_pipe_times_out_and_loses_nothing(void **state)
{
    (void)state;
    int ends[2];
    char path[32];
    assert_int_equal(pipe(ends), 0);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    dprintf(ends[1], "YUV4MPEG2 W2 H1 F25:1 Cmono\n");
    tsr_camera *camera = open_source(path, NULL);
    for (int64_t number = 0; number < 2; number++) {
        for (const char *next = "FRAME Ip\nab"; *next; next++) {
            assert_no_frame(camera, TSR_ERROR_TIMEOUT, "in time");
            dprintf(ends[1], "%c", *next);
        }
        const tsr_frame *frame = take_frame(camera);
        assert_memory_equal(frame->image.planes[0].data, "ab", 2);
        assert_int_equal(frame->timestamp_ns, number * 40000000);
        tsr_camera_release(camera, frame);
    }
    close(ends[1]);
    assert_no_frame(camera, TSR_END, "");
    tsr_camera_close(camera);
    close(ends[0]);
}

static tsr_camera *write_and_open(const tsr_image *image, double fps)
{
    tsr_video *video = NULL;
    tsr_error error;
    assert_int_equal(tsr_video_open("b.y4m", fps, &video, &error), TSR_OK);
    assert_int_equal(tsr_video_write(video, image, &error), TSR_OK);
    tsr_image narrower = *image;
    narrower.width--;
    assert_error(tsr_video_write(video, &narrower, &error), TSR_ERROR_INVALID, error,
                 "cannot join");
    tsr_image recolored = *image;
    recolored.color_space = image->color_space == TSR_BT709_FULL ? TSR_BT601_FULL : TSR_BT709_FULL;
    if (image->format == TSR_I420)
        assert_error(tsr_video_write(video, &recolored, &error), TSR_ERROR_INVALID, error,
                     "another color_space");
    assert_int_equal(tsr_video_commit(video, &error), TSR_OK);
    return open_source("b.y4m", NULL);
}

static void written_video_reads_back(void **state)
{
    (void)state;
    random_state random = {3};
    tsr_image image = image_create(7, 5, TSR_I420);
    image_fill_noise(&image, &random);
    static const tsr_color_space spaces[] = {TSR_BT601_LIMITED, TSR_BT601_FULL, TSR_BT709_LIMITED,
                                             TSR_BT709_FULL};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        image.color_space = spaces[i];
        tsr_camera *camera = write_and_open(&image, 30000.0 / 1001);
        const tsr_frame *frame = take_frame(camera);
        assert_images_equal(&frame->image, &image);
        assert_int_equal(frame->image.color_space, spaces[i]);
        tsr_camera_close(camera);
    }
    char *text = read_file("b.y4m", NULL);
    assert_contains(text, " F30000:1001 ");
    free(text);
    image_destroy(&image);
}

static void a_video_without_frames_leaves_the_older_file(void **state)
{
    (void)state;
    write_literal("old.y4m", "old");
    tsr_video *video = NULL;
    tsr_error error;
    assert_int_equal(tsr_video_open("old.y4m", 0, &video, &error), TSR_OK);
    assert_error(tsr_video_commit(video, &error), TSR_ERROR_INVALID, error,
                 "old.y4m: the video has no frame");
    assert_file_holds("old.y4m", "old");
}

static void rgb_becomes_limited_bt601(void **state)
{
    (void)state;
    uint8_t red_red_white[] = {0, 0, 255, 0, 0, 255, 255, 255, 255};
    tsr_image image = tsr_image_wrap(red_red_white, 3, 1, 0, TSR_BGR);
    tsr_camera *camera = write_and_open(&image, 0);
    const uint8_t expected[] = {81, 81, 235, 90, 128, 240, 128};
    assert_memory_equal(take_frame(camera)->image.planes[0].data, expected, sizeof expected);
    tsr_camera_close(camera);
}

static void tall_rgb_becomes_bt709_and_tall_bt601_stays(void **state)
{
    (void)state;
    static uint8_t reds[578][2][3];
    for (int i = 0; i < 2 * 578; i++)
        reds[i / 2][i % 2][0] = 255;
    tsr_image image = tsr_image_wrap(reds, 2, 578, 0, TSR_RGB);
    tsr_camera *camera = write_and_open(&image, 0);
    const tsr_image *red = &take_frame(camera)->image;
    assert_int_equal(red->color_space, TSR_BT709_LIMITED);
    const uint8_t expected[] = {63, 102, 240};
    for (int i = 0; i < 3; i++)
        assert_memory_equal(red->planes[i].data, &expected[i], 1);
    tsr_camera_close(camera);

    image = tsr_image_wrap(reds, 2, 578, 0, TSR_I420);
    camera = write_and_open(&image, 0);
    assert_int_equal(tsr_camera_granted(camera)->color_space, TSR_BT601_LIMITED);
    tsr_camera_close(camera);
}

static void sixteen_bits_read_back(void **state)
{
    (void)state;
    tsr_image image = image_create(7, 5, TSR_GRAY16);
    image_fill_noise(&image, &(random_state){5});
    tsr_camera *camera = write_and_open(&image, 0);
    assert_images_equal(&take_frame(camera)->image, &image);
    tsr_camera_close(camera);
    image_destroy(&image);
}

static void y4m_is_never_written_under_another_types_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"rec.mp4", "libtarsier1-ffmpeg"}, {"rec.ts", "must end in"}, {"rec.png", "must end in"}};
    setenv("TARSIER_MODULES", ".", 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_video *video = NULL;
        tsr_error error;
        assert_error(tsr_video_open(cases[i][0], 0, &video, &error), TSR_ERROR_UNSUPPORTED, error,
                     cases[i][1]);
    }
    assert_int_equal(count_files("rec*"), 0);
}

static void a_cameras_yuv_is_recorded_sample_for_sample(void **state)
{
    (void)state;
    static const tsr_format formats[] = {TSR_NV12, TSR_NV21, TSR_I420, TSR_YUYV};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const int32_t height = formats[i] == TSR_YUYV ? 1 : 5;
        tsr_image image = image_create(35, height, formats[i]);
        image.color_space = (tsr_color_space)i;
        image_fill_noise(&image, &(random_state){i});
        tsr_camera *camera = write_and_open(&image, 0);
        const tsr_image *read = &take_frame(camera)->image;
        assert_int_equal(read->color_space, image.color_space);
        for (int32_t k = 0; k < 3 * 35 * height; k++)
            assert_int_equal(*sample_at(read, k % 3, k / 3 % 35, k / 3 / 35),
                             *sample_at(&image, k % 3, k / 3 % 35, k / 3 / 35));
        tsr_camera_close(camera);
        image_destroy(&image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_its_luma_and_chroma),
        cmocka_unit_test(deep_grey_keeps_its_values_and_tells_its_white),
        cmocka_unit_test(limited_grey_is_stretched),
        cmocka_unit_test(the_matrix_goes_by_the_mark_or_else_the_height),
        cmocka_unit_test(gstreamers_frames_are_read_with_or_without_padding),
        cmocka_unit_test(bad_headers_are_refused),
        cmocka_unit_test(a_cut_or_damaged_frame_is_an_error),
        cmocka_unit_test(a_slow_pipe_times_out_and_loses_nothing),
        cmocka_unit_test(written_video_reads_back),
        cmocka_unit_test(a_video_without_frames_leaves_the_older_file),
        cmocka_unit_test(rgb_becomes_limited_bt601),
        cmocka_unit_test(tall_rgb_becomes_bt709_and_tall_bt601_stays),
        cmocka_unit_test(sixteen_bits_read_back),
        cmocka_unit_test(y4m_is_never_written_under_another_types_name),
        cmocka_unit_test(a_cameras_yuv_is_recorded_sample_for_sample),
    };
    return run_in_scratch_folder(tests);
}
