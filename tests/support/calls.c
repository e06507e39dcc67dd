#include "tests/support/call_arguments.h"

#include "board/catalog/color/shared.h"
#include "core/base/context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PICTURE_SIDE = 24
};

static struct kept_objects *kept_of(caller *who, const catalog_object *kind)
{
    struct kept_objects *kept = who->kept;
    while (kept->kind && kept->kind != kind)
        if (++kept == who->kept + COUNT_OF(who->kept))
            call_fault(kind->name, "there are too many kinds of objects");
    kept->kind = kind;
    return kept;
}

/* An older object may serve again, whatever its size. A model always does, as it is slow to make.
 */
static void take_objects(caller *who, choices *from, catalog_call *made)
{
    const catalog_object *kind = made->operation->object;
    struct kept_objects *kept = kept_of(who, kind);
    const bool reuses = kind == &catalog_model || once_in(from, 3);
    for (int i = 0; i < CATALOG_MOST_OBJECTS; i++) {
        if (reuses)
            made->objects[i] = kept->objects[i];
        else if (kept->objects[i])
            kind->destroy(kept->objects[i]);
        kept->objects[i] = NULL;
    }
    if (kind == &catalog_model && !made->objects[0])
        made->objects[0] = (void *)who->lent_model;
}

/* A new object takes the place of the first. catalog_end() destroys what is left. */
static void keep_objects(caller *who, catalog_call *made)
{
    struct kept_objects *kept = kept_of(who, made->operation->object);
    if (made->objects[0] == who->lent_model)
        made->objects[0] = NULL;
    for (int i = 0; i < CATALOG_MOST_OBJECTS; i++) {
        void **source = i == 0 && made->made ? &made->made : &made->objects[i];
        kept->objects[i] = *source;
        *source = NULL;
    }
}

void caller_drop_objects(caller *who)
{
    for (struct kept_objects *kept = who->kept; kept < who->kept + COUNT_OF(who->kept); kept++)
        for (int i = 0; i < CATALOG_MOST_OBJECTS; i++)
            if (kept->objects[i])
                kept->kind->destroy(kept->objects[i]);
    *who = (caller){who->context, .lent_model = who->lent_model};
}

static void note_results(call *at, const catalog_call *made)
{
    const catalog_operation *operation = made->operation;
    for (int i = 0; i < CATALOG_MOST_LISTS; i++)
        if (made->lists[i].is_used && made->lists[i].count.stored > made->lists[i].capacity)
            call_fault(operation->name, "a list claims more entries than it has room for");
    if (strcmp(operation->name, "model_decode") == 0 &&
        tsr_model_checksum(made->made) != tsr_model_checksum(made->objects[0]))
        call_fault(operation->name, "the model differs from the one that was saved");
    const uint64_t digest = catalog_digest_lists(made);
    note(at, &digest, sizeof digest);
}

static tsr_status prepare_and_run(call *at, catalog_call *made)
{
    TSR_TRY(catalog_prepare(made));
    vary_items(at, made);
    if (made->operation->valid_region) {
        const tsr_window region = made->operation->valid_region(made);
        note(at, &region, sizeof region);
    }
    spoil_params(at, made);
    tsr_status status = TSR_OK;
    for (int runs = once_in(at->from, 4) ? 3 : 1; runs > 0 && status >= TSR_OK; runs--) {
        status = catalog_run(made);
        if (status >= TSR_OK)
            note_results(at, made);
    }
    return status;
}

static tsr_status call_operation(caller *who, call *at, catalog_row row)
{
    /* Models and points are taken from this. The images have pictures of their own. */
    uint8_t pixels[3 * PICTURE_SIDE * PICTURE_SIDE];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(i * i / 7);
    const catalog_picture small = {tsr_image_wrap(pixels, PICTURE_SIDE, PICTURE_SIDE, 0, TSR_RGB),
                                   tsr_image_wrap(pixels, PICTURE_SIDE, PICTURE_SIDE, 0, TSR_GRAY8),
                                   who->context, false};
    catalog_call made = {
        .context = who->context, .picture = &small, .width = at->width, .height = at->height};
    catalog_begin(&made, row);
    choose_arguments(at, &made);
    if (row.operation->object)
        take_objects(who, at->from, &made);
    const tsr_status status = prepare_and_run(at, &made);
    if (row.operation->object)
        keep_objects(who, &made);
    catalog_end(&made);
    return status;
}

typedef struct row_visits {
    uint8_t *counts;
    int32_t height;
} row_visits;

static void visit_rows(void *user, tsr_window stripe, int32_t worker)
{
    (void)worker;
    const row_visits *visits = user;
    for (int32_t y = stripe.y0 > 0 ? stripe.y0 : 0; y < stripe.y1 && y < visits->height; y++)
        visits->counts[y]++;
}

/* What a user's own kernel calls. */
static tsr_status call_for_each_stripe(caller *who, call *at)
{
    static const tsr_format formats[] = {CATALOG_YUV_FORMATS, TSR_GRAY8, CATALOG_RGB_FORMATS};
    tsr_image luma = {0};
    const tsr_format format = formats[choose(at->from, COUNT_OF(formats))];
    tsr_image_luma(lend_input(at, format, PICTURE_BLOCKS), &luma, NULL);
    const int32_t margin_x = choose_int(at->from, 1, -9, 9);
    const int32_t margin_y = choose_int(at->from, 1, -9, 9);
    const tsr_window window = tsr_window_shrink(tsr_image_window(&luma), margin_x, margin_y);
    const int32_t index = choose_int(at->from, 0, 0, 9);
    const tsr_window stripe = tsr_window_stripe(window, index, choose_int(at->from, 2, 1, 9));
    note(at, &stripe, sizeof stripe);

    row_visits visits = {lend_list(at, (size_t)at->height, 1), at->height};
    memset(visits.counts, 0, (size_t)visits.height);
    const tsr_status status = tsr_for_each_stripe(who->context, window, visit_rows, &visits);
    note(at, visits.counts, (size_t)visits.height);
    return status;
}

int32_t operation_count(void)
{
    int32_t count = 0;
    while (catalog_operations[count])
        count++;
    return count + 1;
}

int32_t case_count(int32_t operation)
{
    const catalog_operation *chosen = catalog_operations[operation];
    int32_t count = 1;
    while (chosen && count < CATALOG_MOST_CASES && chosen->cases[count].name)
        count++;
    return count;
}

outcome make_call(caller *who, int32_t operation, choices *from)
{
    const catalog_operation *chosen = catalog_operations[operation];
    const char *name = chosen ? chosen->name : "for_each_stripe";
    const int32_t index = choose(from, case_count(operation));
    call at = {.from = from};
    who->context->error.text[0] = '\0';
    choose_size(&at);
    const tsr_status status =
        chosen ? call_operation(who, &at, (catalog_row){chosen, &chosen->cases[index]})
               : call_for_each_stripe(who, &at);
    end_call(&at, name, status);
    if (status < TSR_OK) {
        const char *cause = tsr_last_error(who->context);
        if (!*cause)
            call_fault(name, "it failed without a cause");
        note(&at, cause, strlen(cause));
    }
    return (outcome){name, status, at.digest};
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
