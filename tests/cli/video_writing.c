/* Compressed video from the FFmpeg module, as the ffmpeg program sees it. */
#include "tests/cli/support/video.h"

#include <string.h>

static const char *const types[] = {"mp4", "mov", "mkv", "webm", "avi", "mjpeg"};

static void assert_shown(const char *file, int32_t width, int32_t height)
{
    run_ok(FFMPEG "-i %s -sws_flags accurate_rnd+full_chroma_int -frames:v 1 shown.png", file);
    assert_quarters("shown.png", width, height, "0123", file);
}

static void each_type_keeps_colours_size_and_frames(void **state)
{
    (void)state;
    static const int32_t sizes[][2] = {{64, 48}, {65, 49}, {64, 720}};
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        save_quarters("q.png", sizes[k][0], sizes[k][1]);
        for (size_t i = 0; i < COUNT_OF(types); i++) {
            char file[16];
            snprintf(file, sizeof file, "a.%s", types[i]);
            run_ok(COPY "q.png q.png q.png -o %s", file);
            assert_shown(file, sizes[k][0], sizes[k][1]);
            assert_int_equal(run_json(COPY "%s -o 'read%%d.png' --json", file), 3);
            assert_quarters("read2.png", sizes[k][0], sizes[k][1], "0123", file);
        }
    }
    assert_string_equal(probe("a.mp4", "codec_name,pix_fmt,color_range,color_space,nb_read_frames"),
                        "h264,yuv420p,tv,bt709,3\n");
    assert_int_equal(count_files("*partial*"), 0);
}

static void write_one_frame(const char *file, const tsr_image *image)
{
    tsr_video *video = NULL;
    tsr_error error;
    if (tsr_video_open(file, 0, &video, &error) != TSR_OK ||
        tsr_video_write(video, image, &error) != TSR_OK ||
        tsr_video_commit(video, &error) != TSR_OK)
        fail_msg("%s", error.text);
}

static void a_program_writes_any_cameras_frames(void **state)
{
    (void)state;
    static const struct {
        tsr_format format;
        tsr_color_space space;
        const char *name, *scale;
    } cases[] = {{TSR_BGR, 0, "bgr24", "bt601"},
                 {TSR_RGBA, 0, "rgba", "bt601"},
                 {TSR_BGRA, 0, "bgra", "bt601"},
                 {TSR_I420, TSR_BT601_FULL, "yuv420p", "bt601:out_range=pc"},
                 {TSR_I420, TSR_BT709_LIMITED, "yuv420p", "bt709"},
                 {TSR_NV12, TSR_BT709_FULL, "nv12", "bt709:out_range=pc"},
                 {TSR_NV21, TSR_BT601_LIMITED, "nv21", "bt601"},
                 {TSR_YUYV, TSR_BT709_LIMITED, "yuyv422", "bt709"},
                 {TSR_UYVY, TSR_BT601_LIMITED, "uyvy422", "bt601"}};
    save_quarters("q.png", 64, 48);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_ok(FFMPEG "-i q.png -vf scale=out_color_matrix=%s -pix_fmt %s -f rawvideo raw",
               cases[i].scale, cases[i].name);
        char *pixels = read_file("raw", NULL);
        tsr_image image = tsr_image_wrap(pixels, 64, 48, 0, cases[i].format);
        image.color_space = cases[i].space;
        char file[32];
        snprintf(file, sizeof file, "%s.%s", cases[i].name, i % 2 ? "mp4" : "avi");
        write_one_frame(file, &image);
        assert_shown(file, 64, 48);
        free(pixels);
    }
}

static void grey_keeps_black_and_white_and_deep_grey_is_refused(void **state)
{
    (void)state;
    for (int level = 0; level <= 255; level += 255) {
        const tsr_image flat = image_flat(16, 16, TSR_GRAY8, level);
        write_one_frame("gray.mp4", &flat);
        image_destroy(&flat);
        assert_string_equal(run_ok(FFMPEG "-i gray.mp4 -f rawvideo - | od -An -N1 -tu1"),
                            level ? " 235\n" : "  16\n");
    }
    const tsr_image deep = image_flat(16, 16, TSR_GRAY16, 1000);
    tsr_video *video = NULL;
    tsr_error error;
    assert_int_equal(tsr_video_open("deep.mp4", 0, &video, &error), TSR_OK);
    assert_error(tsr_video_write(video, &deep, &error), TSR_ERROR_UNSUPPORTED, error, ".y4m");
    assert_error(tsr_video_commit(video, &error), TSR_ERROR_INVALID, error, "no frame");
    assert_int_equal(count_files("deep.*"), 0);
    image_destroy(&deep);
}

static void uneven_times_go_from_input_to_output(void **state)
{
    (void)state;
    run_ok(FFMPEG
           "-f lavfi -i testsrc2=s=64x48:r=25:d=1 -vf \"select='lt(n,3)+eq(n,20)'\" -vsync vfr "
           "gaps.mkv");
    for (size_t i = 0; strcmp(types[i], "mjpeg") != 0; i++) {
        run_ok(COPY "gaps.mkv gaps.mkv -o times.%s", types[i]);
        assert_int_equal(run_json("tarsier minmax times.%s --json", types[i]), 8);
        assert_json("/2/timestamp_ms", "80.000000");
        assert_json("/3/timestamp_ms", "800.000000");
        assert_json("/4/timestamp_ms", "840.000000");
        assert_json("/7/timestamp_ms", "1640.000000");
    }
}

static void any_rate_is_kept(void **state)
{
    (void)state;
    static const char *const rates[] = {"30000/1001", "1/10", "240/1"};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        run_ok(COPY "q.png q.png q.png --fps %s -o rate.mp4", rates[i]);
        assert_contains(probe("rate.mp4", "avg_frame_rate"), rates[i]);
    }
    assert_int_equal(run_json(COPY "q.png q.png q.png --fps 100000 -o fast.mkv >&2;"
                                   "tarsier minmax fast.mkv --json"),
                     3);
}

static void a_named_pipe_gets_the_type_of_its_name(void **state)
{
    (void)state;
    run_ok("mkfifo pipe.mp4; cat pipe.mp4 >piped.mp4 & " COPY
           "scene --size 64x48 --frames 40 -o pipe.mp4; wait");
    assert_string_equal(probe("piped.mp4", "codec_name,nb_read_frames"), "h264,40\n");
}

static void failures_name_their_cause(void **state)
{
    (void)state;
    write_literal("old.mp4", "old");
    assert_line_fails(WITH_SMALL_DISK(4) COPY "scene --size 160x120 -o old.mp4", 1,
                      "old.mp4: cannot write: File too large");
    assert_line_fails(COPY "scene --size 65535x2 --frames 1 -o old.avi", 1, "above 65500");
    assert_file_holds("old.mp4", "old");
    assert_int_equal(count_files("old.*"), 1);
    /* The frames of the first second are written only when the video is finished. */
    assert_line_fails(WITH_SMALL_DISK(4) COPY "scene --size 160x120 --frames 20 -o old.mp4", 1,
                      "File too large; the frames so far are in old.partial.mp4");
    assert_file_holds("old.mp4", "old");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_keeps_colours_size_and_frames),
        cmocka_unit_test(a_program_writes_any_cameras_frames),
        cmocka_unit_test(grey_keeps_black_and_white_and_deep_grey_is_refused),
        cmocka_unit_test(uneven_times_go_from_input_to_output),
        cmocka_unit_test(any_rate_is_kept),
        cmocka_unit_test(a_named_pipe_gets_the_type_of_its_name),
        cmocka_unit_test(failures_name_their_cause),
    };
    return run_with_ffmpeg_module(tests);
}
