/* Streams in and out, and the ways in which they end. */
#include "tests/cli/support/shell.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tarsier/scene.h>
#include <unistd.h>

#define SMALL_SCENE "tarsier corners scene --size 64x48 --max 3"

static void wait_for_a_line(void)
{
    struct stat file = {0};
    for (int i = 0; i < 6000 && stat(".out", &file) == 0 && file.st_size == 0; i++)
        usleep(5000);
    assert_true(file.st_size > 0);
}

static void the_scene_ends_by_itself(void **state)
{
    (void)state;
    assert_int_equal(run_json(SMALL_SCENE " --json"), TSR_SCENE_PERIOD);
    assert_int_equal(run_json(SMALL_SCENE " --json -o one.png"), 1);
    assert_contains(run_ok(SMALL_SCENE " --frames 5"), "5 frames at");
}

static void video_and_numbered_pictures_go_out_and_in(void **state)
{
    (void)state;
    assert_int_equal(run_json(SMALL_SCENE " --frames 3 -o - | tarsier corners - --json"), 3);
    assert_json("/2/frame", "2");
    assert_json("/2/width", "64");
    assert_json("/2/timestamp_ms", "66.666666");

    run_ok(SMALL_SCENE " --frames 3 -o a.y4m && tarsier harris a.y4m -o 'f%%02d.png'");
    assert_int_equal(count_files("f0[012].png"), 3);
    assert_int_equal(run_json("tarsier corners 'f%%02d.png' a.y4m --json"), 6);
    assert_json("/1/input", "\"f01.png\"");
    assert_line_fails("tarsier corners a.y4m -o two.png", 2, "--frames 1");
    assert_int_equal(count_files("two.png"), 0);
}

static void a_cut_stream_fails_after_its_whole_frames(void **state)
{
    (void)state;
    run_ok(SMALL_SCENE " --frames 3 -o a.y4m");
    assert_line_fails("head -c 10000 a.y4m | tarsier corners - --json >lines", 1,
                      "standard input: the video is cut short after 2 whole frames");
    assert_int_equal(run_json("cat lines"), 2);
    assert_line_fails("head -n 1 a.y4m | tarsier corners -", 1, "holds no frame");
}

static void a_picture_comes_through_a_pipe(void **state)
{
    (void)state;
    static const char *const types[] = {"png", "jpg", "ppm", "npy"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        run_ok("p=p.%s; tarsier blur scene -o $p && tarsier blur $p -o file.png &&"
               "cat $p | tarsier blur - -o piped.png && cmp file.png piped.png &&"
               "tarsier blur - -o redirected.png <$p && cmp file.png redirected.png &&"
               "cat $p | tarsier blur /dev/stdin -o /dev/stdout | cmp file.png -",
               types[i]);
    }
    assert_int_equal(run_json("echo P2 1 1 9 9 | tarsier minmax - --json"), 1);
    assert_json("/0/max", "255");
    assert_json("/0/timestamp_ms", "absent");
    assert_line_fails("head -c 999 p.png | tarsier corners -", 1, "input: the file is cut short");
    assert_line_fails("while cat p.jpg; do :; done 2>ended | tarsier corners -", 1,
                      "several pictures");
    assert_line_fails("echo hello | tarsier corners -", 1, "-pix_fmt yuv420p -f yuv4mpegpipe");
}

static void a_closed_pipe_ends_the_run_quietly(void **state)
{
    (void)state;
    static const char *const outputs[] = {"--json", "-o -"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        run_ok("{ " SMALL_SCENE " --frames 2000000000 %s; echo $? >&2; } 2>end | head -c 1",
               outputs[i]);
        assert_file_holds("end", "0\n");
    }
}

static void a_signal_keeps_the_frames_so_far(void **state)
{
    (void)state;
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        unlink("kept.y4m");
        pid_t process = start_line("exec " SMALL_SCENE " --fps 200 --json -o kept.y4m");
        wait_for_a_line();
        kill(process, signals[i]);
        const shell_result *result = finish_line(process);
        assert_int_equal(result->status, 0);
        size_t frames = parse_json_lines(result->out);
        assert_json("/0/dropped", "0");
        assert_int_equal(run_json("tarsier corners kept.y4m --json"), frames);
    }
}

static void a_run_under_nohup_goes_on(void **state)
{
    (void)state;
    pid_t process = start_line("exec nohup " SMALL_SCENE " --fps 50 --frames 8 --json");
    wait_for_a_line();
    kill(process, SIGHUP);
    assert_int_equal(parse_json_lines(finish_line(process)->out), 8);
}

/* The line must arrive while the pipe is still open. */
static void a_stalled_pipe_is_interrupted_or_times_out(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int writer = open("pipe", O_RDWR | O_CLOEXEC);
    dprintf(writer, "YUV4MPEG2 W2 H1 Cmono\nFRAME\nabFRA");
    pid_t process = start_line("exec tarsier corners pipe --json");
    wait_for_a_line();
    kill(process, SIGINT);
    assert_int_equal(finish_line(process)->status, 0);

    dprintf(writer, "YUV4MPEG2 W2 H1 Cmono\n");
    assert_line_fails("tarsier corners pipe --timeout 0.01", 1, "pipe: no frame came in time");
    close(writer);
    assert_line_fails("tarsier corners pipe --timeout 0.01", 1, "raise --timeout");
}

static void a_terminal_shows_rate_latency_and_drops(void **state)
{
    (void)state;
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && unlockpt(terminal) == 0);
    run_json(SMALL_SCENE " --fps 1.9 --frames 2 --json 2>%s", ptsname(terminal));
    char shown[1024] = "";
    /* A terminal hands its text over in pieces, and fails once all is read. */
    FILE *stream = fdopen(terminal, "r");
    assert_non_null(stream);
    assert_true(fread(shown, 1, sizeof shown - 1, stream) > 0);
    assert_contains(shown, "frame 1: ");
    assert_contains(shown, " fps, latency ");
    assert_contains(shown, " dropped");
    fclose(stream);
}

static long memory_kb_after(pid_t process, FILE *results, int frames)
{
    char line[512];
    for (int i = 0; i < frames; i++)
        assert_non_null(fgets(line, sizeof line, results));
    snprintf(line, sizeof line, "/proc/%d/status", (int)process);
    FILE *status = fopen(line, "r");
    assert_non_null(status);
    while (strncmp(line, "RssAnon:", 8) != 0)
        assert_non_null(fgets(line, sizeof line, status));
    fclose(status);
    return strtol(line + 8, NULL, 10);
}

static void a_hundred_thousand_frames_run_in_flat_memory(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("results", 0600), 0);
    /* AddressSanitizer would otherwise keep what is freed, and a stack for each allocation. */
    pid_t process = start_line(
        "export ASAN_OPTIONS=quarantine_size_mb=0:thread_local_quarantine_size_kb=0:"
        "malloc_context_size=0; "
        "exec tarsier corners scene --size 16x12 --max 1 --json --frames 200000 >results");
    FILE *results = fopen("results", "r");
    assert_non_null(results);
    long early_kb = memory_kb_after(process, results, 10000);
    long late_kb = memory_kb_after(process, results, 90000);
    fclose(results);
    assert_int_equal(finish_line(process)->status, 0);
    print_message("%ld KB after 10,000 frames, %ld KB after 100,000\n", early_kb, late_kb);
    assert_in_range(late_kb, 1, early_kb + 256); /* under 3 bytes a frame */
}

static void nothing_that_is_printed_gets_into_an_output(void **state)
{
    (void)state;
    run_ok(SMALL_SCENE " --frames 1 -o a.y4m && tarsier blur a.y4m a.y4m -o plain.y4m");
    run_ok("tarsier blur a.y4m a.y4m --gain 2 -o b.y4m <&- 2>&- && cmp plain.y4m b.y4m");
    assert_line_fails(SMALL_SCENE " --json -o c.y4m >&-", 1, "cannot write to standard output");
    assert_int_equal(count_files("c.y4m"), 0);
}

static void a_closed_pipe_hides_no_failure_of_a_file(void **state)
{
    (void)state;
    run_ok("{ " SMALL_SCENE " --frames 2000000000 --json -o late.y4m; echo $? >&2; } 2>end |"
           "{ head -c 1; mkdir late.y4m; }; rmdir late.y4m");
    assert_file_holds("end",
                      "tarsier: late.y4m: cannot write: Is a directory; what was written is in "
                      "late.partial.y4m\n1\n");
    run_ok("tarsier minmax late.partial.y4m");
    run_ok("mkfifo out.y4m; head -c 1 out.y4m & " SMALL_SCENE " --frames 2000000000 -o out.y4m");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_frames_run_in_flat_memory),
        cmocka_unit_test(the_scene_ends_by_itself),
        cmocka_unit_test(video_and_numbered_pictures_go_out_and_in),
        cmocka_unit_test(a_cut_stream_fails_after_its_whole_frames),
        cmocka_unit_test(a_picture_comes_through_a_pipe),
        cmocka_unit_test(a_closed_pipe_ends_the_run_quietly),
        cmocka_unit_test(a_signal_keeps_the_frames_so_far),
        cmocka_unit_test(a_run_under_nohup_goes_on),
        cmocka_unit_test(a_stalled_pipe_is_interrupted_or_times_out),
        cmocka_unit_test(a_terminal_shows_rate_latency_and_drops),
        cmocka_unit_test(nothing_that_is_printed_gets_into_an_output),
        cmocka_unit_test(a_closed_pipe_hides_no_failure_of_a_file),
    };
    return run_in_scratch_folder(tests);
}
