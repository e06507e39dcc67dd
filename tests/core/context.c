#include "tests/support/images.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Large enough to be split between threads. */
enum {
    WIDTH = 320,
    HEIGHT = 240,
    ROOM = 50
};

static tsr_context *create(const tsr_context_params *params)
{
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(params, &context), TSR_OK);
    return context;
}

static tsr_status find_corners(tsr_context *context, tsr_corner *corners)
{
    random_state random = {1};
    const tsr_image source = image_create(WIDTH, HEIGHT, TSR_GRAY8);
    image_fill_shapes(&source, &random);
    tsr_count count;
    const tsr_status status = tsr_corners(context, &source, NULL, corners, ROOM, &count);
    image_destroy(&source);
    return status;
}

static void assert_finds_the_usual_corners(tsr_context *context)
{
    tsr_corner expected[ROOM] = {{0, 0, 0}};
    tsr_corner actual[ROOM] = {{0, 0, 0}};
    tsr_context *usual = create(NULL);
    assert_ok(usual, find_corners(usual, expected));
    tsr_context_destroy(usual);
    assert_ok(context, find_corners(context, actual));
    assert_true(expected[ROOM - 1].score > 0);
    assert_memory_equal(actual, expected, sizeof expected);
}

static void the_default_is_the_first_cpu_path(void **state)
{
    (void)state;
    tsr_device_info first = TSR_DEVICE_INFO_INIT;
    assert_int_equal(tsr_describe_device(TSR_BACKEND_AUTO, 0, &first), TSR_OK);
    tsr_context *context = create(NULL);
    assert_true(first.is_cpu);
    assert_string_equal(tsr_context_device(context), first.name);
    assert_int_not_equal(tsr_context_backend(context), TSR_BACKEND_AUTO);
    assert_true(tsr_context_threads(context) >= 1);
    assert_string_equal(tsr_last_error(context), "");
    tsr_context_destroy(context);
    tsr_context_destroy(NULL);
    assert_int_equal(tsr_describe_device(TSR_BACKEND_SCALAR, 1, &first), TSR_END);
    assert_int_equal(tsr_describe_device(TSR_BACKEND_SCALAR, -1, &first), TSR_ERROR_INVALID);
}

static void assert_creation_refused(tsr_context_params params, const char *words)
{
    tsr_error error = {""};
    params.error = &error;
    tsr_context *context = (tsr_context *)&error;
    assert_int_equal(tsr_context_create(&params, &context), TSR_ERROR_INVALID);
    assert_null(context);
    assert_non_null(strstr(error.text, words));
}

static void creation_names_what_is_wrong(void **state)
{
    (void)state;
    const uint32_t size = sizeof(tsr_context_params);
    const tsr_allocator no_allocator = {NULL, NULL, NULL};
    const tsr_parallel_for no_scheduler = {NULL, NULL};
    assert_creation_refused((tsr_context_params){size, .threads = -1}, "threads is -1");
    assert_creation_refused((tsr_context_params){size, .backend = (tsr_backend)9}, "backend is 9");
    assert_creation_refused((tsr_context_params){size, .device = "abacus"}, "\"abacus\"");
    assert_creation_refused((tsr_context_params){size, .allocator = &no_allocator}, "allocator");
    assert_creation_refused((tsr_context_params){size, .parallel_for = &no_scheduler},
                            "parallel_for");
    assert_int_equal(tsr_context_create(NULL, NULL), TSR_ERROR_INVALID);
}

static void parameters_may_be_shorter_but_not_longer(void **state)
{
    (void)state;
    tsr_context *context = create(NULL);
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 0);
    tsr_count count;
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    params.quality = -1;
    params.size = offsetof(tsr_corners_params, quality);
    assert_ok(context, tsr_corners(context, &source, &params, NULL, 0, &count));
    params.size = sizeof params + 8;
    assert_fails(context, tsr_corners(context, &source, &params, NULL, 0, &count),
                 TSR_ERROR_UNSUPPORTED, "this version");
    params.size = 0;
    assert_refused(context, tsr_corners(context, &source, &params, NULL, 0, &count), "DEFAULTS");
    image_destroy(&source);
    tsr_context_destroy(context);
}

typedef struct ledger {
    int32_t calls, live;
} ledger;

static void *allocate_on_ledger(void *user, size_t bytes)
{
    ledger *book = user;
    book->calls++;
    book->live++;
    return malloc(bytes);
}

static void release_on_ledger(void *user, void *memory)
{
    ((ledger *)user)->live--;
    free(memory);
}

static void all_memory_comes_from_the_allocator(void **state)
{
    (void)state;
    ledger book = {0, 0};
    const tsr_allocator allocator = {allocate_on_ledger, release_on_ledger, &book};
    const tsr_context_params params = {sizeof params, .threads = 3, .allocator = &allocator};
    const size_t calls_before = heap_calls();
    tsr_context *context = create(&params);
    tsr_corner corners[ROOM];
    assert_ok(context, find_corners(context, corners));
    assert_true(tsr_context_scratch_bytes(context) > 0);
    tsr_context_destroy(context);
    assert_true(book.calls > 0 && book.live == 0);
    assert_int_equal(heap_calls() - calls_before, 2 * book.calls);
}

static void run_backwards(void *user, int32_t count, tsr_task task, void *argument)
{
    *(int32_t *)user += count;
    while (count-- > 0)
        task(argument, count);
}

static void work_can_run_in_the_users_scheduler(void **state)
{
    (void)state;
    int32_t tasks = 0;
    const tsr_parallel_for scheduler = {run_backwards, &tasks};
    const tsr_context_params params = {sizeof params, .threads = 3, .parallel_for = &scheduler};
    tsr_context *context = create(&params);
    assert_finds_the_usual_corners(context);
    assert_int_equal(tasks, 3);
    tsr_context_destroy(context);
}

enum {
    THREADS = 5
};

typedef struct visits {
    int32_t of_row[HEIGHT];
    atomic_int inside[THREADS];
    atomic_int faults;
} visits;

static void visit(void *user, tsr_window stripe, int32_t worker)
{
    visits *seen = user;
    if (worker >= THREADS || stripe.x0 != 3 || stripe.x1 != WIDTH) {
        seen->faults++;
        return;
    }
    seen->faults += seen->inside[worker]++;
    for (int32_t y = stripe.y0; y < stripe.y1; y++)
        seen->of_row[y]++;
    seen->inside[worker]--;
}

static void a_users_kernel_gets_every_row_once(void **state)
{
    (void)state;
    enum {
        ROUNDS = 200,
        TOP = 7
    };
    const tsr_context_params params = {sizeof params, .threads = THREADS};
    tsr_context *context = create(&params);
    static visits seen;
    for (int32_t round = 0; round < ROUNDS; round++)
        assert_ok(context,
                  tsr_for_each_stripe(context, (tsr_window){3, TOP, WIDTH, HEIGHT}, visit, &seen));
    assert_ok(context, tsr_for_each_stripe(context, (tsr_window){5, 5, 5, 9}, visit, &seen));
    assert_int_equal(seen.faults, 0);
    for (int32_t y = 0; y < HEIGHT; y++)
        assert_int_equal(seen.of_row[y], y < TOP ? 0 : ROUNDS);
    assert_refused(context, tsr_for_each_stripe(context, (tsr_window){0}, NULL, NULL), "function");
    assert_refused(
        context,
        tsr_for_each_stripe(context, (tsr_window){INT32_MIN, 0, INT32_MAX, 1}, visit, &seen),
        "window");
    tsr_context_destroy(context);
}

static void count_rows(void *user, tsr_window stripe, int32_t worker)
{
    (void)worker;
    *(atomic_int *)user += tsr_window_height(stripe);
}

static bool visits_every_row(tsr_context *context)
{
    atomic_int rows = 0;
    const tsr_window window = {0, 0, 4000, 4000};
    return tsr_for_each_stripe(context, window, count_rows, &rows) == TSR_OK && rows == window.y1;
}

/* The thread sanitizer, and QEMU's user mode, allow no new thread after a fork among threads. */
#if defined(__SANITIZE_THREAD__) || !defined(__x86_64__)
#define MOST_CALLS_IN_CHILD 0
#else
#define MOST_CALLS_IN_CHILD 2
#endif

static void a_forked_child_can_use_and_destroy_a_context(void **state)
{
    (void)state;
    const tsr_context_params params = {sizeof params, .threads = 3};
    tsr_context *context = create(&params);
    for (int round = 0; round < 30; round++) {
        assert_true(visits_every_row(context));
        const pid_t child = fork();
        if (child == 0) {
            alarm(60);
            for (int call = 0; call < round % (MOST_CALLS_IN_CHILD + 1); call++)
                if (!visits_every_row(context))
                    _exit(1);
            tsr_context_destroy(context);
            _exit(0);
        }
        int status = -1;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
    }
    tsr_context_destroy(context);
}

static void every_status_and_back_end_has_its_own_name(void **state)
{
    (void)state;
    for (int32_t a = TSR_ERROR_TIMEOUT - 1; a <= TSR_END; a++)
        for (int32_t b = a + 1; b <= TSR_END; b++)
            assert_string_not_equal(tsr_status_text((tsr_status)a), tsr_status_text((tsr_status)b));
    assert_string_equal(tsr_status_text(TSR_NO_VALUE), "no value");
    assert_string_equal(tsr_backend_name(TSR_BACKEND_NEON), "neon");
    assert_string_equal(tsr_backend_name((tsr_backend)4), "unknown");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_is_the_first_cpu_path),
        cmocka_unit_test(creation_names_what_is_wrong),
        cmocka_unit_test(parameters_may_be_shorter_but_not_longer),
        cmocka_unit_test(all_memory_comes_from_the_allocator),
        cmocka_unit_test(work_can_run_in_the_users_scheduler),
        cmocka_unit_test(a_users_kernel_gets_every_row_once),
        cmocka_unit_test(a_forked_child_can_use_and_destroy_a_context),
        cmocka_unit_test(every_status_and_back_end_has_its_own_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
