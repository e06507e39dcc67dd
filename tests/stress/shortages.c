/* Each allocation of each operation, and each start of a thread, fails in turn. */
#include "core/base/context.h"
#include "tests/support/calls.h"
#include "tests/support/files.h"
#include "tests/support/threads.h"

#include <stdlib.h>

enum {
    THREADS = 4,
    NEVER = -1,
    VARIANTS = 3 /* calls with other parameters, beside the catalogue's cases */
};

static struct ledger {
    int32_t calls, failing_call, live;
} book;

static tsr_error error;

static void *allocate(void *user, size_t bytes)
{
    (void)user;
    if (book.calls++ == book.failing_call)
        return NULL;
    book.live++;
    return malloc(bytes);
}

static void release(void *user, void *memory)
{
    (void)user;
    book.live--;
    free(memory);
}

static tsr_status create_context(int32_t failing_call, tsr_context **context)
{
    static const tsr_allocator allocator = {allocate, release, NULL};
    const tsr_context_params params = {sizeof params, .threads = THREADS, .allocator = &allocator,
                                       .error = &error};
    book = (struct ledger){0, failing_call, 0};
    return tsr_context_create(&params, context);
}

static void assert_nothing_is_left(void)
{
    assert_int_equal(book.live, 0);
    assert_int_equal(unjoined_threads(), 0);
}

static void a_context_is_made_whole_or_not_at_all(void **state)
{
    (void)state;
    tsr_context *context = NULL;
    assert_int_equal(create_context(NEVER, &context), TSR_OK);
    assert_int_equal(unjoined_threads(), THREADS - 1);
    tsr_context_destroy(context);
    for (int32_t call = book.calls - 1; call >= 0; call--) {
        assert_error(create_context(call, &context), TSR_ERROR_MEMORY, error, "out of memory");
        assert_null(context);
        assert_nothing_is_left();
    }
    for (int started = 0; started < THREADS - 1; started++) {
        refuse_thread_after(started);
        assert_error(create_context(NEVER, &context), TSR_ERROR_MEMORY, error, "of 4 threads");
        assert_null(context);
        assert_nothing_is_left();
    }
}

/* Leaves no model, pyramid or tracker behind, so the same choices make the same call again. */
static outcome call_once(tsr_context *context, int32_t operation, choices from)
{
    caller who = {.context = context};
    const outcome result = make_call(&who, operation, &from);
    caller_drop_objects(&who);
    return result;
}

static tsr_context *context_that_fails_at(int32_t failing_call)
{
    tsr_context *context = NULL;
    assert_int_equal(create_context(NEVER, &context), TSR_OK);
    context->min_stripe_work = 1;
    book.calls = 0;
    book.failing_call = failing_call;
    return context;
}

/* Gives how many allocations the call makes. */
static int32_t fail_each_allocation(int32_t operation, choices from)
{
    tsr_context *context = context_that_fails_at(NEVER);
    const outcome expected = call_once(context, operation, from);
    tsr_context_destroy(context);
    if (from.left == 1 && expected.status != TSR_OK)
        fail_msg("case %d of %s fails with memory to spare", from.bytes[0], expected.name);
    const int32_t allocations = book.calls;
    for (int32_t failing_call = 0; failing_call < allocations; failing_call++) {
        context = context_that_fails_at(failing_call);
        assert_fails(context, call_once(context, operation, from).status, TSR_ERROR_MEMORY,
                     "out of memory");
        const outcome again = call_once(context, operation, from);
        if (again.status != expected.status || again.digest != expected.digest)
            fail_msg("%s differs after allocation %d failed", again.name, failing_call);
        tsr_context_destroy(context);
        assert_nothing_is_left();
    }
    return allocations;
}

static void each_failed_allocation_is_an_error_that_leaves_a_working_context(void **state)
{
    (void)state;
    random_state random = {1};
    int32_t failures = 0;
    for (int32_t operation = 0; operation < operation_count(); operation++) {
        for (uint8_t index = 0; index < (uint8_t)case_count(operation); index++)
            failures += fail_each_allocation(operation, (choices){&index, 1});
        for (int variant = 0; variant < VARIANTS; variant++) {
            uint8_t bytes[60];
            fill_with_tame_choices(bytes, sizeof bytes, &random);
            failures += fail_each_allocation(operation, (choices){bytes, sizeof bytes});
        }
    }
    print_message("%d allocations failed\n", failures);
    assert_true(failures > (VARIANTS + 1) * operation_count());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_context_is_made_whole_or_not_at_all),
        cmocka_unit_test(each_failed_allocation_is_an_error_that_leaves_a_working_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
