/* The cache of binaries and of tuned work-groups. */
#include "tests/opencl/rig.h"

#include <fcntl.h>
#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER_PATTERN "cache-test-XXXXXX"
static char folder[sizeof FOLDER_PATTERN];
static tsr_image frame;

static glob_t list_entries(void)
{
    char pattern[64];
    (void)snprintf(pattern, sizeof pattern, "%s/*", folder);
    glob_t found = {0};
    (void)glob(pattern, 0, NULL, &found);
    return found;
}

static size_t entry_count(void)
{
    glob_t found = list_entries();
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

/* The folder's name is free, but the library has to create it. */
static int set_up(void **state)
{
    (void)snprintf(folder, sizeof folder, FOLDER_PATTERN);
    if (!mkdtemp(folder) || rmdir(folder) != 0)
        return -1;
    frame = noise_image(70, 20, TSR_GRAY8);
    return setenv("TARSIER_CACHE_DIR", folder, 1) | reset_shim(state);
}

static int tear_down(void **state)
{
    glob_t found = list_entries();
    for (size_t i = 0; i < found.gl_pathc; i++)
        (void)remove(found.gl_pathv[i]);
    globfree(&found);
    (void)remove(folder);
    image_destroy(&frame);
    return check_nothing_is_left(state);
}

/* Starts afresh, checks a result, and gives the count of programs that were built from source. */
static int start(void)
{
    const int before = shim->calls[CALL_CreateProgramWithSource];
    tsr_context *context = open_gpu();
    assert_ok(context, try_sobel(context, &frame, &frame));
    tsr_context_destroy(context);
    return shim->calls[CALL_CreateProgramWithSource] - before;
}

static void a_second_start_builds_nothing_until_the_driver_changes(void **state)
{
    (void)state;
    assert_int_equal(start(), 1);
    assert_int_equal(start(), 0);
    shim->version = "the next one";
    assert_int_equal(start(), 1);
    assert_int_equal(entry_count(), 2);
    fail_next(CALL_BuildProgram, CL_INVALID_BINARY);
    assert_int_equal(start(), 1);
}

static void damage(const char *path, int kind)
{
    const int file = open(path, O_RDWR);
    const off_t size = lseek(file, 0, SEEK_END);
    uint8_t byte = 0;
    assert_int_equal(pread(file, &byte, 1, size / 2), 1);
    byte ^= 1;
    if (kind == 0)
        assert_int_equal(pwrite(file, &byte, 1, size / 2), 1);
    else
        assert_int_equal(ftruncate(file, kind == 1 ? size - 1 : 0), 0);
    close(file);
}

static void a_damaged_entry_never_reaches_the_driver_and_is_replaced(void **state)
{
    (void)state;
    start();
    glob_t found = list_entries();
    assert_int_equal(found.gl_pathc, 1);
    for (int kind = 0; kind < 3; kind++) {
        damage(found.gl_pathv[0], kind);
        assert_int_equal(start(), 1);
    }
    assert_int_equal(shim->calls[CALL_CreateProgramWithBinary], 0);
    assert_int_equal(start(), 0);

    assert_int_equal(unlink(found.gl_pathv[0]) | mkdir(found.gl_pathv[0], S_IRWXU), 0);
    assert_int_equal(start(), 1);
    assert_int_equal(entry_count(), 1);
    globfree(&found);
}

static const char *path_of(const char *name)
{
    static char path[128];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void set_time(const char *path, time_t used)
{
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){{used, 0}, {used, 0}}, 0), 0);
}

/* A sparse file, which takes no room. */
static void add_file(const char *name, off_t megabytes, time_t used)
{
    const int file = creat(path_of(name), S_IRUSR | S_IWUSR);
    assert_int_equal(ftruncate(file, megabytes << 20) | close(file), 0);
    set_time(path_of(name), used);
}

static bool exists(const char *name)
{
    return access(path_of(name), F_OK) == 0;
}

static void the_least_recently_used_entries_make_room(void **state)
{
    (void)state;
    start();
    glob_t found = list_entries();
    set_time(found.gl_pathv[0], 1);
    globfree(&found);
    add_file("notes.txt", 100, 2);
    add_file("000000000000000a.draft1", 30, 3);
    add_file("000000000000000b", 40, 4);
    add_file("000000000000000c", 40, 5);
    assert_int_equal(start(), 0); /* the oldest becomes the newest */
    shim->version = "the next one";
    assert_int_equal(start(), 1);
    assert_true(exists("notes.txt") && exists("000000000000000c"));
    assert_false(exists("000000000000000a.draft1") || exists("000000000000000b"));
    assert_int_equal(start(), 0);
    shim->version = NULL;
    assert_int_equal(start(), 0);
}

/* A file in the folder's place stops root too, which permissions would not. */
static void works_without_a_cache_that_can_be_written(void **state)
{
    (void)state;
    assert_int_equal(close(creat(folder, S_IRUSR)), 0);
    assert_int_equal(start(), 1);
    setenv("TARSIER_CACHE_DIR", "", 1);
    assert_int_equal(start(), 1);
}

static void *race(void *context)
{
    const tsr_image source = tsr_image_wrap((uint8_t[4]){0}, 2, 2, 0, TSR_GRAY8);
    const tsr_image dx = tsr_image_wrap((int16_t[4]){0}, 2, 2, 0, TSR_S16);
    const tsr_image dy = tsr_image_wrap((int16_t[4]){0}, 2, 2, 0, TSR_S16);
    return tsr_sobel(context, &source, NULL, &dx, &dy) == TSR_OK ? context : NULL;
}

/* The racers go past the shim, whose counts are for one thread. */
static void writers_at_the_same_time_leave_one_whole_entry(void **state)
{
    enum {
        RACERS = 4
    };
    tsr_context *contexts[RACERS];
    pthread_t threads[RACERS];
    unsetenv("TARSIER_OPENCL_LIBRARY");
    for (size_t i = 0; i < RACERS; i++)
        contexts[i] = open_gpu();
    for (size_t i = 0; i < RACERS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, race, contexts[i]), 0);
    void *results[RACERS];
    for (size_t i = 0; i < RACERS; i++)
        pthread_join(threads[i], &results[i]);
    for (size_t i = 0; i < RACERS; i++) {
        assert_non_null(results[i]);
        tsr_context_destroy(contexts[i]);
    }
    assert_int_equal(entry_count(), 1);
    reset_shim(state);
    assert_int_equal(start(), 0);
}

static int launches_of_sobel(tsr_context *context)
{
    const int before = shim->calls[CALL_EnqueueNDRangeKernel];
    assert_ok(context, try_sobel(context, &frame, &frame));
    return shim->calls[CALL_EnqueueNDRangeKernel] - before;
}

/* Under a limit of 16, whichever group wins is unlike the usual one of a later start without it. */
static void a_tuned_work_group_is_kept_for_the_next_start(void **state)
{
    (void)state;
    shim->group_limit = 16;
    tsr_context *context = open_gpu();
    assert_ok(context, tsr_set_tuning(context, true));
    assert_true(launches_of_sobel(context) > 10);
    assert_int_equal(launches_of_sobel(context), 1);
    const size_t tuned[2] = {shim->last_group[0], shim->last_group[1]};
    tsr_context_destroy(context);

    shim->group_limit = 0;
    context = open_gpu();
    assert_int_equal(launches_of_sobel(context), 1);
    assert_memory_equal(shim->last_group, tuned, sizeof tuned);
    const tsr_image other_size = view_of(&frame, (tsr_window){0, 0, 30, 20});
    assert_ok(context, try_sobel(context, &other_size, &other_size));
    assert_true(shim->last_group[0] * shim->last_group[1] > 16);
    tsr_context_destroy(context);
}

#define cache_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cache_test(a_second_start_builds_nothing_until_the_driver_changes),
        cache_test(a_damaged_entry_never_reaches_the_driver_and_is_replaced),
        cache_test(the_least_recently_used_entries_make_room),
        cache_test(works_without_a_cache_that_can_be_written),
        cache_test(writers_at_the_same_time_leave_one_whole_entry),
        cache_test(a_tuned_work_group_is_kept_for_the_next_start),
    };
    return run_with_shim(tests);
}
