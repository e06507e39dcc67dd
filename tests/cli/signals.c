/* Ctrl-C and SIGTERM where there is no stream to finish. */
#include "tests/cli/support/shell.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

static const int signals[] = {SIGINT, SIGTERM};

static int open_new_pipe(const char *name)
{
    unlink(name);
    assert_int_equal(mkfifo(name, 0600), 0);
    return open(name, O_RDWR | O_CLOEXEC);
}

static void wait_until_pipe(int descriptor, bool is_empty)
{
    int bytes = 0;
    for (int i = 0;
         i < 6000 && ioctl(descriptor, FIONREAD, &bytes) == 0 && (bytes == 0) != is_empty; i++)
        usleep(5000);
    assert_true((bytes == 0) == is_empty);
}

static void a_signal_while_a_picture_is_read_is_no_success(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const int writer = open_new_pipe("slow.pgm");
        dprintf(writer, "P5 1000 1000 255\n");
        const pid_t process = start_line("exec tarsier blur slow.pgm -o out.png");
        wait_until_pipe(writer, true);
        kill(process, signals[i]);
        assert_int_equal(finish_line(process)->status, 128 + signals[i]);
        close(writer);
    }
    assert_int_equal(count_files("out.png"), 0);
}

/* The draft is written, and the run is held up by results that nobody reads. */
static pid_t start_stuck_run(const char *input, int *reader)
{
    tsr_image noise = image_create(400, 400, TSR_GRAY8);
    image_fill_noise(&noise, &(random_state){1});
    save_picture("noise.pgm", noise);
    run_ok("tarsier blur noise.pgm --box 1 -o noise.y4m");
    write_literal("old.png", "old");
    *reader = open_new_pipe("results");
    char line[256];
    snprintf(line, sizeof line,
             "exec tarsier corners %s --max 0 --min-distance 1 --json -o old.png >results", input);
    const pid_t process = start_line(line);
    wait_until_pipe(*reader, false);
    assert_int_equal(count_files(".tarsier*"), 1);
    return process;
}

static void assert_ended_by(pid_t process, int number, int reader)
{
    kill(process, number);
    assert_int_equal(finish_line(process)->status, 128 + number);
    assert_file_holds("old.png", "old");
    assert_int_equal(count_files(".tarsier*"), 0);
    close(reader);
}

static void a_signal_during_a_picture_leaves_no_draft(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        int reader = -1;
        const pid_t process = start_stuck_run("noise.pgm", &reader);
        assert_ended_by(process, signals[i], reader);
    }
}

static void a_second_interrupt_ends_a_stream_at_once(void **state)
{
    (void)state;
    int reader = -1;
    const pid_t process = start_stuck_run("noise.y4m", &reader);
    kill(process, SIGINT);
    usleep(500000);
    assert_int_equal(count_files(".tarsier*"), 1);
    assert_ended_by(process, SIGINT, reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signal_while_a_picture_is_read_is_no_success),
        cmocka_unit_test(a_signal_during_a_picture_leaves_no_draft),
        cmocka_unit_test(a_second_interrupt_ends_a_stream_at_once),
    };
    return run_in_scratch_folder(tests);
}
