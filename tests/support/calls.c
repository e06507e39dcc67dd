#include "tests/support/call_operations.h"

#include "core/base/context.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const void *lend_params(call *at, void *params)
{
    if (!once_in(at->from, 64))
        return params;
    uint32_t *size = params;
    const uint32_t sizes[] = {0, sizeof *size, *size - 1, *size + 8, UINT32_MAX};
    *size = sizes[choose(at->from, COUNT_OF(sizes))];
    return once_in(at->from, 2) ? NULL : params;
}

tsr_format choose_color_format(call *at, tsr_format usual, tsr_format last)
{
    if (!once_in(at->from, 2))
        return usual;
    const int32_t index = choose(at->from, (int32_t)last - TSR_RGB + 2);
    return index ? (tsr_format)(TSR_RGB + index - 1) : TSR_GRAY8;
}

result_list lend_results(call *at, size_t item_bytes)
{
    static const size_t capacities[] = {20, 0, 1, 2, 7, 64, 300, 3000};
    const size_t capacity = capacities[choose(at->from, COUNT_OF(capacities))];
    void *items = once_in(at->from, 128) ? NULL : lend_list(at, capacity, item_bytes);
    return (result_list){items, capacity, item_bytes, {0, false}};
}

tsr_status note_results(call *at, const result_list *list, tsr_status status)
{
    if (status < TSR_OK)
        return status;
    if (list->count.stored > list->capacity)
        call_fault("a list", "it claims more entries than it has room for");
    note(at, list->items, list->count.stored * list->item_bytes);
    note(at, &list->count.more, sizeof list->count.more);
    return status;
}

float choose_place(call *at, int32_t length)
{
    const float last = (float)(length - 1);
    return choose_float(at->from, last * 0.42f, 0, last);
}

static const call_operation *operation_at(int32_t index)
{
    const call_operation *const lists[] = {image_calls, list_calls, object_calls};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const call_operation *each = lists[i]; each->name; each++)
            if (index-- == 0)
                return each;
    return NULL;
}

int32_t operation_count(void)
{
    int32_t count = 1;
    while (operation_at(count))
        count++;
    return count;
}

outcome make_call(caller *who, int32_t operation, choices *from)
{
    const call_operation *chosen = operation_at(operation);
    call at = {.who = who, .context = who->context, .from = from};
    who->context->error.text[0] = '\0';
    choose_size(&at);
    const tsr_status status = chosen->run(&at);
    end_call(&at, chosen->name, status);
    if (status < TSR_OK) {
        const char *cause = tsr_last_error(who->context);
        if (!*cause)
            call_fault(chosen->name, "it failed without a cause");
        note(&at, cause, strlen(cause));
    }
    return (outcome){chosen->name, status, at.digest};
}

void caller_drop_objects(caller *who)
{
    tsr_model_destroy(who->model);
    tsr_pyramid_destroy(who->pyramids[0]);
    tsr_pyramid_destroy(who->pyramids[1]);
    tsr_tracker_destroy(who->tracker);
    *who = (caller){who->context, .lent_model = who->lent_model};
}

/* Refuses what would make a call slow. The rest holds `user`'s byte, on which no result may rest.
 */
static void *allocate_dirty(void *user, size_t bytes)
{
    void *memory = bytes <= 4 << 20 ? malloc(bytes) : NULL;
    return memory ? memset(memory, *(const uint8_t *)user, bytes) : NULL;
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

/* One thread, so that a run can be repeated. */
static void run_backwards(void *user, int32_t count, tsr_task task, void *argument)
{
    (void)user;
    while (count-- > 0)
        task(argument, count);
}

static tsr_context *create_context(tsr_backend backend, const char *device, int32_t threads,
                                   void *dirt)
{
    const tsr_allocator allocator = {allocate_dirty, release, dirt};
    const tsr_parallel_for scheduler = {run_backwards, NULL};
    const tsr_context_params params = {sizeof params, backend,    threads, device,
                                       &allocator,    &scheduler, NULL};
    tsr_context *context = NULL;
    if (tsr_context_create(&params, &context) != TSR_OK)
        call_fault("tsr_context_create", "it failed");
    context->min_stripe_work = 1;
    return context;
}

void compare_calls(choices from, const tsr_model *lent_model)
{
    uint8_t dirt[] = {0x00, 0xFF};
    tsr_device_info path = TSR_DEVICE_INFO_INIT;
    const bool has_path = tsr_describe_device(TSR_BACKEND_NEON, choose(&from, 2), &path) == TSR_OK;
    const int32_t threads = 1 + choose(&from, 7);
    caller plain = {create_context(TSR_BACKEND_SCALAR, NULL, 1, &dirt[0]),
                    .lent_model = lent_model};
    caller other = {
        create_context(TSR_BACKEND_AUTO, has_path ? path.name : NULL, threads, &dirt[1]),
        .lent_model = lent_model};
    while (from.left > 0) {
        const int32_t operation = choose(&from, operation_count());
        choices same = from;
        const outcome expected = make_call(&plain, operation, &same);
        const outcome actual = make_call(&other, operation, &from);
        /* More threads need more scratch. */
        if (expected.status == TSR_ERROR_MEMORY || actual.status == TSR_ERROR_MEMORY)
            break;
        if (actual.status != expected.status || actual.digest != expected.digest) {
            fprintf(stderr, "scalar: \"%s\"; %s with %d threads: \"%s\"\n",
                    tsr_last_error(plain.context), tsr_context_device(other.context), threads,
                    tsr_last_error(other.context));
            call_fault(actual.name, "the results differ");
        }
    }
    caller_drop_objects(&plain);
    caller_drop_objects(&other);
    tsr_context_destroy(plain.context);
    tsr_context_destroy(other.context);
}
