/* What is left when a recording goes wrong. */
#include "tests/cli/support/video.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SOURCE COPY "scene --size 64x48 "

static size_t count_frames(const char *file)
{
    return run_json("tarsier minmax %s --json", file);
}

static void a_cut_source_leaves_its_frames_and_the_older_file(void **state)
{
    (void)state;
    run_ok(SOURCE "--frames 9 -o - | head -c 30000 >cut.y4m");
    static const char *const types[] = {"y4m", "mp4", "mkv"};
    static const char *const names[] = {"rec", "rec.partial", "rec.partial-2"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        for (size_t k = 0; k < COUNT_OF(names); k++) {
            char line[128];
            char words[128];
            snprintf(line, sizeof line, COPY "cut.y4m -o rec.%s", types[i]);
            snprintf(words, sizeof words, "; the frames so far are in %s.%s\n", names[k], types[i]);
            assert_line_fails(line, 1, words);
            *strchr(words, '\n') = '\0';
            assert_int_equal(count_frames(strrchr(words, ' ')), 6);
        }
    }
    write_literal("old.y4m", "old");
    assert_line_fails("cat cut.y4m | " COPY "- -o old.y4m", 1, "are in old.partial.y4m");
    assert_file_holds("old.y4m", "old");
    assert_line_fails("head -n 1 cut.y4m | " COPY "- -o none.y4m", 1, "holds no frame\n");
    assert_int_equal(count_files("none*") + count_files(".tarsier*"), 0);
}

static void a_source_that_stalls_or_is_missing_leaves_the_frames_before(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int writer = open("pipe", O_RDWR | O_CLOEXEC);
    dprintf(writer, "YUV4MPEG2 W2 H1 Cmono\nFRAME\nabFRAME\ncdFRA");
    assert_line_fails(COPY "pipe --timeout 0.05 -o stalled.y4m", 1, "are in stalled.y4m");
    close(writer);
    assert_int_equal(count_frames("stalled.y4m"), 2);
    assert_line_fails(COPY "stalled.y4m missing.y4m -o first.y4m", 1, "are in first.y4m");
    assert_int_equal(count_frames("first.y4m"), 2);
}

/* 20 blocks hold two frames and a part of the third. */
static void a_full_disk_keeps_what_cannot_be_had_again(void **state)
{
    (void)state;
    assert_line_fails(WITH_SMALL_DISK(20) SOURCE "--fps 200 -o live.y4m", 1,
                      "File too large; the frames so far are in live.y4m");
    assert_int_equal(count_frames("live.y4m"), 2);
}

/* The pipe holds 100 frames at 10 a second and then stalls, so all were written before the kill. */
static void record_until_killed(const char *output)
{
    const int writer = open("frames", O_RDWR | O_CLOEXEC);
    dprintf(writer, "YUV4MPEG2 W16 H16 F10:1 Cmono\n");
    for (int i = 0; i < 100; i++)
        dprintf(writer, "FRAME\n%0256d", i);
    char line[128];
    snprintf(line, sizeof line, "exec " COPY "frames --json -o %s", output);
    const pid_t process = start_line(line);
    bool is_done = false;
    for (int i = 0; i < 6000 && !is_done; i++) {
        usleep(5000);
        char *printed = read_file(".out", NULL);
        is_done = strstr(printed, "\"frame\":99,") != NULL;
        free(printed);
    }
    kill(process, SIGKILL);
    assert_int_equal(finish_line(process)->status, 128 + SIGKILL);
    close(writer);
}

static void a_killed_recording_plays_up_to_its_last_seconds(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"k.mp4", "k.mp4"},     {"k.mp4", "k.partial.mp4"},
                                           {"k.mov", "k.mov"},     {"k.mkv", "k.mkv"},
                                           {"k.webm", "k.webm"},   {"k.avi", "k.avi"},
                                           {"k.mjpeg", "k.mjpeg"}, {"k.y4m", "k.partial.y4m"}};
    assert_int_equal(mkfifo("frames", 0600), 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        record_until_killed(cases[i][0]);
        assert_in_range(strtol(probe(cases[i][1], "nb_read_frames"), NULL, 10), 85, 100);
        assert_in_range(count_frames(cases[i][1]), 85, 100);
    }
    assert_int_equal(count_files(".tarsier*"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_source_leaves_its_frames_and_the_older_file),
        cmocka_unit_test(a_source_that_stalls_or_is_missing_leaves_the_frames_before),
        cmocka_unit_test(a_full_disk_keeps_what_cannot_be_had_again),
        cmocka_unit_test(a_killed_recording_plays_up_to_its_last_seconds),
    };
    return run_with_ffmpeg_module(tests);
}
