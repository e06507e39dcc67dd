/* The memory that --json takes for long lists. */
#include "tests/cli/support/shell.h"

#include <sys/resource.h>
#include <sys/wait.h>

static long peak_kilobytes(const char *arguments, const char *json)
{
    char line[256];
    snprintf(line, sizeof line,
             "ASAN_OPTIONS=quarantine_size_mb=1 tarsier %s --threads 1 %s >/dev/null", arguments,
             json);
    int status = 0;
    struct rusage usage;
    const pid_t process = start_line(line);
    assert_int_equal(wait4(process, &status, 0, &usage), process);
    assert_int_equal(status, 0);
    return usage.ru_maxrss;
}

static void json_needs_less_than_twice_the_memory(void **state)
{
    (void)state;
    enum {
        SIDE = 600
    };
    const tsr_image dots = image_flat(SIDE, SIDE, TSR_GRAY8, 0);
    random_state random = {1};
    for (int32_t y = 0; y < SIDE; y += 2)
        for (int32_t x = 0; x < SIDE; x += 2)
            image_set(&dots, x, y, random_between(&random, 128, 255));
    save_picture("dots.pgm", dots);
    static const char *const runs[] = {"minmax dots.pgm --locations 200000",
                                       "blobs dots.pgm --max 0",
                                       "corners dots.pgm --score fast --max 0"};
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        assert_in_range(peak_kilobytes(runs[i], "--json"), 1, 2 * peak_kilobytes(runs[i], ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_needs_less_than_twice_the_memory),
    };
    return run_in_scratch_folder(tests);
}
