/* Video files and pictures that the FFmpeg module reads. The ffmpeg program makes them. */
#include "tests/cli/support/video.h"

#include <arpa/inet.h>
#include <errno.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <unistd.h>

#define MOVING FFMPEG "-f lavfi -i testsrc2=s=96x64:r=25:d=2 "
#define AS(matrix, range) \
    "-vf scale=out_color_matrix=" matrix ":out_range=" range ":flags=accurate_rnd"

static void assert_read_as(const char *file, int32_t width, int32_t height, const char *order)
{
    run_ok(COPY "%s --frames 1 -o read.png", file);
    assert_quarters("read.png", width, height, order, file);
}

static void each_container_gives_every_frame_and_its_time(void **state)
{
    (void)state;
    static const char *const files[] = {"a.mp4", "a.mov",   "a.mkv",  "a.webm",
                                        "a.avi", "a.mjpeg", "a.h264", "a.ts"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        run_ok(MOVING "-frames:v 7 %s", files[i]);
        assert_int_equal(run_json("tarsier minmax %s --json", files[i]), 7);
        assert_json("/0/timestamp_ms", "0.000000");
        assert_json("/6/timestamp_ms", "240.000000");
    }
    run_ok(MOVING "-frames:v 2 two.mjpeg && cp a.mkv nameless && tarsier blur a.mp4 -o - >y4m");
    assert_int_equal(run_json("tarsier minmax nameless y4m two.mjpeg --fps 10 --json"), 16);
    assert_json("/15/timestamp_ms", "100.000000");
}

static void colours_follow_the_files_marks(void **state)
{
    (void)state;
    static const struct {
        int32_t width, height;
        const char *options, *file;
    } cases[] = {
        {64, 48, AS("bt709", "tv") " -colorspace bt709 -pix_fmt yuv420p", "709.mp4"},
        {64, 720, AS("bt601", "tv") " -colorspace smpte170m -pix_fmt yuv420p", "tall601.mp4"},
        {64, 720, AS("bt709", "tv") " -pix_fmt yuv420p", "tall-unmarked.mp4"},
        {64, 48, AS("bt601", "tv") " -pix_fmt yuv420p", "unmarked.mp4"},
        {64, 48, AS("bt709", "pc") " -colorspace bt709 -color_range pc -pix_fmt yuv420p",
         "full.mp4"},
        {64, 48, AS("bt709", "tv") " -colorspace bt709 -pix_fmt yuv420p10le", "10bit.mp4"},
        {64, 48, AS("bt709", "pc") " -colorspace bt709 -color_range pc -pix_fmt yuv422p10le",
         "10bit-full.mkv"},
        {64, 48, AS("bt2020", "tv") " -colorspace bt2020nc -pix_fmt yuv420p10le", "2020.mp4"},
        {65, 49, AS("bt709", "tv") " -colorspace bt709 -pix_fmt yuv444p", "odd444.mkv"},
        {65, 49, "-pix_fmt yuv420p -b:v 0", "odd420.webm"},
        {64, 720, "-pix_fmt yuvj422p -q 2", "tall.mjpeg"},
        {65, 49, "-c:v rawvideo -pix_fmt bgr24", "bottom-up.avi"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_quarters("q.png", cases[i].width, cases[i].height);
        run_ok(FFMPEG "-i q.png -crf 5 %s %s", cases[i].options, cases[i].file);
        assert_read_as(cases[i].file, cases[i].width, cases[i].height, "0123");
    }
}

/* Sets the matrix in the header of an MP4's track, as a phone does. */
static void set_display_matrix(const char *path, const int32_t matrix[4])
{
    size_t count = 0;
    char *content = read_file(path, &count);
    char *header = memmem(content, count, "tkhd", 4);
    assert_non_null(header);
    for (int i = 0; i < 4; i++) {
        const uint32_t stored = htonl((uint32_t)(matrix[i] * 65536));
        memcpy(header + 44 + 12 * (i / 2) + 4 * (i % 2), &stored, sizeof stored);
    }
    write_file(path, content, count);
    free(content);
}

static void turned_and_mirrored_video_comes_upright(void **state)
{
    (void)state;
    static const struct {
        int32_t matrix[4];
        const char *order;
    } cases[] = {{{0, 1, -1, 0}, "2031"}, {{-1, 0, 0, -1}, "3210"}, {{0, -1, 1, 0}, "1302"},
                 {{-1, 0, 0, 1}, "1032"}, {{1, 0, 0, -1}, "2301"},  {{0, 1, 1, 0}, "0213"},
                 {{0, -1, -1, 0}, "3120"}};
    save_quarters("q.png", 65, 49);
    run_ok(FFMPEG "-i q.png -crf 5 yuv.mp4 -c:v png rgb.mov");
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const char *file = i % 2 ? "rgb.mov" : "yuv.mp4";
        const int32_t *matrix = cases[i / 2].matrix;
        const int32_t width = matrix[0] ? 65 : 49;
        set_display_matrix(file, matrix);
        assert_read_as(file, width, 65 + 49 - width, cases[i / 2].order);
    }
    set_display_matrix("yuv.mp4", cases[0].matrix);
    run_ok(FFMPEG "-i yuv.mp4 shown.png");
    assert_quarters("shown.png", 49, 65, cases[0].order, "as ffmpeg shows it");
}

static void grey_keeps_its_depth_and_meaning(void **state)
{
    (void)state;
    run_ok("printf 'YUV4MPEG2 W2 H1 F1:1 Cmono10\\nFRAME\\n\\1\\1\\377\\3' | " FFMPEG
           "-i - -c:v ffv1 deep.mkv && printf 'YUV4MPEG2 W2 H1 F1:1 Cmono XCOLORRANGE=LIMITED\\n"
           "FRAME\\n\\20\\353' | " FFMPEG "-i - -c:v ffv1 -color_range tv limited.mkv");
    run_ok("echo P2 2 1 65535 29500 30930 >thermal.pgm; " FFMPEG "-i thermal.pgm thermal.tif");
    run_json("tarsier minmax deep.mkv limited.mkv thermal.tif --json");
    static const char *const expected[][2] = {{"/0/min", "257"},   {"/0/max", "1023"},
                                              {"/1/min", "0"},     {"/1/max", "255"},
                                              {"/2/min", "29500"}, {"/2/max", "30930"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_json(expected[i][0], expected[i][1]);
}

static void other_pictures_are_stills(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "a.bmp"},
        {"-pix_fmt rgb24", "a.tif"},
        {"-pix_fmt rgb48le", "deep.tif"},
        {"-pix_fmt rgba", "alpha.tif"},
        {"-lossless 1 -pix_fmt bgra", "a.webp"},
        {"-quality 100 -pix_fmt bgra", "lossy.webp"},
        {"-f webp -lossless 1 -pix_fmt bgra", "webp.jpg"},
        {"-vf 'split[a][b];[a]palettegen=reserve_transparent=0[p];[b][p]paletteuse'",
         "palette.bmp"}};
    save_quarters("q.png", 65, 49);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_ok(FFMPEG "-i q.png %s %s", cases[i][0], cases[i][1]);
        assert_int_equal(run_json(COPY "%s -o read.png --json", cases[i][1]), 1);
        assert_json("/0/timestamp_ms", "absent");
        assert_quarters("read.png", 65, 49, "0123", cases[i][1]);
    }
    assert_line_fails("tarsier corners a.bmp --max-pixels 3184", 1, "65x49 is past the limit");
    assert_line_fails("head -c 5000 a.bmp >cut.bmp; tarsier corners cut.bmp", 1, "cut short");
}

static void a_tiff_comes_upright(void **state)
{
    (void)state;
    static const char *const orders[] = {"0123", "1032", "3210", "2301",
                                         "0213", "2031", "3120", "1302"};
    save_quarters("q.png", 65, 49);
    run_ok(FFMPEG "-i q.png -pix_fmt rgb48le turned.tif");
    size_t count = 0;
    char *content = read_file("turned.tif", &count);
    char *entry = memmem(content, count, "\x15\1\3\0\1\0\0\0", 8); /* the count of channels */
    assert_non_null(entry);
    entry[0] = 0x12; /* which FFmpeg can do without, is now the orientation */
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        entry[8] = (char)(i + 1);
        write_file("turned.tif", content, count);
        assert_read_as("turned.tif", i < 4 ? 65 : 49, i < 4 ? 49 : 65, orders[i]);
    }
    free(content);
}

static void twelve_bit_colour_reads_as_from_a_png(void **state)
{
    (void)state;
    save_quarters("q.png", 64, 48);
    run_ok(FFMPEG "-i q.png -vf format=rgb48le,lutrgb=r=val/16:g=val/16:b=val/16 -pix_fmt rgb48be "
                  "d.png && " FFMPEG "-i d.png -pix_fmt rgb48le d0.tif && " COPY
                  "d.png -o png.ppm && " COPY "d0.tif -o tif.ppm &&" COPY
                  "d%%d.tif -o numbered.ppm && cmp png.ppm tif.ppm && cmp png.ppm numbered.ppm");
    assert_int_equal(run_json("cp d0.tif d1.tif; tarsier minmax d%%d.tif --json"), 2);
    assert_line_fails(MOVING "-f avi d2.tif; tarsier minmax d%d.tif", 1, "d2.tif: a video, where");
}

/* Changes bytes at an offset from a place in a TIFF's directory. */
static void assert_tiff_refused(const char *tag, ptrdiff_t offset, const char *bytes,
                                const char *cause)
{
    size_t count = 0;
    char *content = read_file("sound.tif", &count);
    char *place = tag ? memmem(content, count, tag, 4) : content + count;
    assert_non_null(place);
    for (size_t i = 0; bytes[i]; i++)
        (place + offset)[i] = bytes[i];
    write_file("odd.tif", content, count);
    free(content);
    assert_line_fails("tarsier corners odd.tif", 1, cause);
}

static void a_tiff_that_would_be_read_wrongly_is_refused(void **state)
{
    (void)state;
    run_ok(MOVING "-frames:v 1 -pix_fmt gray -compression_algo raw sound.tif");
    assert_tiff_refused(NULL, -4, "\x08", "several pages");
    assert_tiff_refused("\x03\1\3\0", 8, "\x07", "compressed as JPEG");
    assert_tiff_refused("\x03\1\3\0", 8, "\x08", "damaged"); /* it is not deflated */
    assert_tiff_refused("\x28\1\3\0", 0, "\x53", "signed values");
}

static void a_cut_file_fails_after_its_whole_frames(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"-movflags faststart", "mp4"}, {"", "mkv"}, {"", "webm"}, {"", "avi"}, {"", "mjpeg"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_ok("rm -f cut.*; f=whole.%s; " MOVING
               "%s $f && head -c $(($(wc -c <$f) * 3 / 4)) $f >cut.%s",
               cases[i][1], cases[i][0], cases[i][1]);
        assert_line_fails("tarsier minmax cut.* --json >lines", 1, "or cut short after");
        assert_in_range(run_json("cat lines"), 20, 45);
    }
    run_ok(
        "head -c $(ffprobe -v error -show_entries packet=pos -of csv=p=0 whole.mp4 | sed -n 30p) "
        "whole.mp4 >between.mp4");
    assert_line_fails("tarsier minmax between.mp4", 1, "cut short after 29 whole frames");
    run_ok(MOVING "plain.mp4 && head -c 9000 plain.mp4 >no-index.mp4");
    assert_line_fails("tarsier minmax no-index.mp4", 1, "cut short (moov atom not found)");
}

static void damage_is_an_error_and_not_a_patched_frame(void **state)
{
    (void)state;
    static const char *const types[] = {"mp4", "avi", "ts"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        run_ok("rm -f bad.*; f=bad.%s; " MOVING "$f && dd if=/dev/zero of=$f bs=1 count=1500 "
               "seek=$(($(wc -c <$f) / 2)) conv=notrunc",
               types[i]);
        assert_line_fails("tarsier minmax bad.*", 1, "the video is damaged");
    }
    assert_line_fails(FFMPEG "-f lavfi -i sine=d=0.1 sound.mp4; tarsier minmax sound.mp4", 1,
                      "holds no video");
    assert_line_fails("echo hello there >text.mp4; tarsier minmax text.mp4", 1, "not a PNG, JPEG");
    assert_line_fails(MOVING "big.mp4; tarsier minmax big.mp4 --max-pixels 6143", 1,
                      "96x64 is past the limit");
}

static void footage_that_starts_between_key_frames_is_read(void **state)
{
    (void)state;
    run_ok(MOVING "-c:v libx264 -g 10 -bf 0 -sc_threshold 0 gop.mp4 && " FFMPEG
                  "-ss 0.2 -i gop.mp4 -c copy trimmed.mp4 && " FFMPEG
                  "-i gop.mp4 -ss 0.2 -c copy -copyinkf joined.ts");
    assert_int_equal(run_json("tarsier minmax trimmed.mp4 --json"), 45);
    assert_int_equal(run_json("tarsier minmax joined.ts --json"), 40);
}

static int listen_on_loopback(int *port)
{
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    assert_true(listener >= 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, length), 0);
    assert_int_equal(listen(listener, 8), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &length), 0);
    *port = ntohs(address.sin_port);
    return listener;
}

#define PLAYLIST(entry) \
    "printf '#EXTM3U\\n#EXT-X-TARGETDURATION:2\\n#EXTINF:2,\\n" entry "\\n#EXT-X-ENDLIST\\n' "

static void a_file_is_only_ever_a_file(void **state)
{
    (void)state;
    int port = 0;
    const int listener = listen_on_loopback(&port);
    run_ok(MOVING "other.ts -frames:v 3 own.mp4");
    const int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    assert_true(inotify_add_watch(watch, "other.ts", IN_OPEN) >= 0);

    run_ok(PLAYLIST("other.ts") ">local.mp4; " PLAYLIST(
               "http://127.0.0.1:%d/a.ts") ">remote.mp4;"
                                           "printf 'ffconcat version 1.0\\nfile other.ts\\n' "
                                           ">script.mp4",
           port);
    assert_line_fails("tarsier minmax local.mp4", 1, "that Tarsier reads");
    assert_line_fails("tarsier minmax remote.mp4", 1, "that Tarsier reads");
    assert_line_fails("tarsier minmax script.mp4", 1, "that Tarsier reads");
    assert_line_fails("tarsier minmax concat:other.ts", 1, "No such file");

    char url[64];
    snprintf(url, sizeof url, "http://127.0.0.1:%d/a.mp4", port);
    const char *const names[] = {"concat:other.ts", "file:other.ts", "pipe:0", url};
    run_ok("mkdir -p http:/127.0.0.1:%d", port);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(
            run_json("cp own.mp4 %s; timeout 20 tarsier minmax %s --json", names[i], names[i]), 3);
    run_ok("rm %s; timeout 20 " COPY "own.mp4 -o %s && test -s %s", url, url, url);

    char events[256];
    assert_true(accept(listener, NULL, NULL) < 0 && errno == EAGAIN);
    assert_true(read(watch, events, sizeof events) < 0 && errno == EAGAIN);
    run_ok(FFMPEG "-i script.mp4 -f null -"); /* which shows that the watch works */
    assert_true(read(watch, events, sizeof events) > 0);
    close(watch);
    close(listener);
}

static void without_the_module_the_rest_works(void **state)
{
    (void)state;
    run_ok(MOVING "-frames:v 2 a.mp4 && mkdir broken && echo no >broken/ffmpeg-1.so");
    run_ok("export TARSIER_MODULES=.; " COPY "scene --frames 2 -o a.y4m && " COPY
           "a.y4m --frames 1 -o a.png && tarsier corners a.png");
    assert_line_fails("TARSIER_MODULES=. tarsier corners a.mp4", 1,
                      "no FFmpeg module; install the package libtarsier1-ffmpeg");
    assert_line_fails("TARSIER_MODULES=none tarsier corners a.png -o b.mkv", 1, "libavformat-dev");
    assert_line_fails("TARSIER_MODULES=broken tarsier corners a.mp4", 1, "FFmpeg is missing");
    assert_int_equal(count_files("b.*"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_container_gives_every_frame_and_its_time),
        cmocka_unit_test(colours_follow_the_files_marks),
        cmocka_unit_test(turned_and_mirrored_video_comes_upright),
        cmocka_unit_test(grey_keeps_its_depth_and_meaning),
        cmocka_unit_test(other_pictures_are_stills),
        cmocka_unit_test(a_tiff_comes_upright),
        cmocka_unit_test(twelve_bit_colour_reads_as_from_a_png),
        cmocka_unit_test(a_tiff_that_would_be_read_wrongly_is_refused),
        cmocka_unit_test(a_cut_file_fails_after_its_whole_frames),
        cmocka_unit_test(damage_is_an_error_and_not_a_patched_frame),
        cmocka_unit_test(footage_that_starts_between_key_frames_is_read),
        cmocka_unit_test(a_file_is_only_ever_a_file),
        cmocka_unit_test(without_the_module_the_rest_works),
    };
    return run_with_ffmpeg_module(tests);
}
