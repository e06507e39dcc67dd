/* What the runtime promises, for each titled case of the catalogue that has kernels. */
#include "board/catalog/call.h"
#include "cl/runtime/memory.h"
#include "cl/runtime/tables.h"
#include "tests/opencl/rig.h"
#include "tests/support/strokes.h"

#include <string.h>

enum {
    WIDTH = 70,
    HEIGHT = 37
};

static tsr_context *gpu;
static catalog_picture picture;

/* The current case, twice. */
static catalog_call on_host, on_device;

static void open_device(void)
{
    gpu = open_gpu();
    picture = (catalog_picture){noise_image(WIDTH, HEIGHT, TSR_RGB),
                                noise_image(WIDTH, HEIGHT, TSR_GRAY8), cpu, true};
}

static void close_device(void)
{
    tsr_context_destroy(gpu);
    image_destroy(&picture.rgb);
    image_destroy(&picture.gray);
}

static tsr_status open_call(catalog_call *call, catalog_row row, tsr_context *context)
{
    *call = (catalog_call){.context = context, .picture = &picture, .filler = UNTOUCHED};
    catalog_begin(call, row);
    assert_ok(cpu, catalog_allocate(call));
    return catalog_prepare(call);
}

static void close_case(void)
{
    for (size_t i = 0; i < CATALOG_MOST_IMAGES; i++)
        tsr_device_image_destroy(gpu, &on_device.slots[i].view);
    catalog_end(&on_device);
    catalog_end(&on_host);
}

/* Steps from a zeroed row through the cases, each of which is open until the next step. */
static bool next_case(catalog_row *row)
{
    if (row->entry)
        close_case();
    while (catalog_next(row)) {
        if (!row->entry->title || row->operation->backends != CATALOG_CPU_OPENCL)
            continue;
        assert_ok(cpu, open_call(&on_host, *row, cpu));
        assert_ok(gpu, open_call(&on_device, *row, gpu));
        for (size_t i = 0; i < CATALOG_MOST_IMAGES; i++)
            if (on_host.images[i])
                on_device.slots[i].view = upload_copy(gpu, on_host.images[i]);
        return true;
    }
    return false;
}

static void clear_lists(catalog_call *call)
{
    for (size_t i = 0; i < CATALOG_MOST_LISTS; i++) {
        const catalog_list *list = &call->operation->lists[i];
        call->lists[i].count = (tsr_count){0, false};
        if (call->lists[i].items && list->role != CATALOG_IN)
            memset(call->lists[i].items, call->filler, call->lists[i].capacity * list->item_bytes);
    }
}

/* Both calls get the same in all images, so that no earlier result can pass for a new one. */
static void lay_out_pictures(bool are_blank)
{
    random_state random = {1};
    for (size_t i = 0; i < CATALOG_MOST_IMAGES; i++) {
        const tsr_image *image = on_host.images[i];
        if (!image)
            continue;
        const bool is_edges = on_host.slots[i].content == CATALOG_EDGES;
        image_fill_noise(image, &random);
        for (int32_t y = 0; y < image->height && (are_blank || is_edges); y++)
            memset(tsr_row(tsr_iterate(image), y), 0,
                   tsr_plane_row_bytes(image->format, 0, image->width));
        if (is_edges && !are_blank) {
            scatter_points(image, 0.02f, &random);
            draw_stroke(image, 0, 5, WIDTH - 1, 17);
            draw_stroke(image, 40, 0, 40, HEIGHT - 1);
        }
        assert_ok(gpu, tsr_upload(gpu, image, on_device.images[i]));
    }
    clear_lists(&on_host);
    clear_lists(&on_device);
}

static bool has_list(catalog_role role)
{
    for (size_t i = 0; i < CATALOG_MOST_LISTS; i++)
        if (on_host.lists[i].is_used && on_host.operation->lists[i].role == role)
            return true;
    return false;
}

/* The host steers the motion detector, and holds a pyramid's levels. */
static bool has_result_on_host(void)
{
    const char *name = on_host.operation->name;
    return has_list(CATALOG_FOUND) || has_list(CATALOG_OUT) ||
           strcmp(name, "motion_detector_update") == 0 || strcmp(name, "pyramid_build") == 0;
}

/* After the device has run the case. */
static void compare_with_cpu(void)
{
    assert_ok(cpu, catalog_run(&on_host));
    if (catalog_digest_lists(&on_device) != catalog_digest_lists(&on_host))
        fail_msg("the lists of %s differ", on_host.operation->name);
    size_t found = 0;
    for (size_t i = 0; i < CATALOG_MOST_LISTS; i++)
        found += on_host.lists[i].count.stored;
    if (has_list(CATALOG_FOUND) && found < 2)
        fail_msg("%s finds too little to compare", on_host.operation->name);
    for (size_t i = 0; i < CATALOG_MOST_IMAGES; i++)
        if (on_host.images[i])
            assert_device_holds(gpu, on_device.images[i], on_host.images[i]);
}

static void check(void)
{
    lay_out_pictures(false);
    assert_ok(gpu, catalog_run(&on_device));
    compare_with_cpu();
}

static void check_all(void)
{
    for (catalog_row row = {0}; next_case(&row);)
        check();
}

static void the_catalogue_names_the_back_ends_that_there_are(void **state)
{
    (void)state;
    open_device();
    for (catalog_row row = {0}; catalog_next(&row);) {
        if (!row.entry->title)
            continue;
        tsr_status status = open_call(&on_device, row, gpu);
        const int launches = shim->calls[CALL_EnqueueNDRangeKernel];
        if (status == TSR_OK)
            status = catalog_run(&on_device);
        catalog_end(&on_device);
        const catalog_backends claimed = row.operation->backends;
        const bool has_kernels = shim->calls[CALL_EnqueueNDRangeKernel] > launches;
        if (status != (claimed == CATALOG_CPU ? TSR_ERROR_UNSUPPORTED : TSR_OK) ||
            has_kernels != (claimed == CATALOG_CPU_OPENCL) ||
            tsr_context_supports(gpu, row.operation->name) != (status == TSR_OK))
            fail_msg("%s has other back ends: %s", row.entry->name, tsr_status_text(status));
    }
    close_device();
}

/* Each work-group is a launch of its own, so none can count on another that runs beside it. */
static void tiny_work_groups_one_at_a_time_give_the_same(void **state)
{
    (void)state;
    shim->flush_waits = true;
    for (shim->group_limit = 1; shim->group_limit <= 16; shim->group_limit *= 4) {
        open_device();
        gpu->opencl->limits.launch_work = 1;
        gpu->opencl->limits.local_bytes = 1024;
        check_all();
        assert_int_equal(shim->most_groups, 1);
        close_device();
    }
}

static void tuning_changes_no_result(void **state)
{
    (void)state;
    shim->group_limit = 32;
    open_device();
    gpu->opencl->cache_folder[0] = '\0';
    assert_ok(gpu, tsr_set_tuning(gpu, true));
    check_all();
    close_device();
}

static void a_blank_frame_warms_up_for_a_busy_one_and_only_lists_wait(void **state)
{
    (void)state;
    open_device();
    for (catalog_row row = {0}; next_case(&row);) {
        lay_out_pictures(true);
        assert_true(catalog_run(&on_device) >= TSR_OK); /* a blank mask gives no value */
        lay_out_pictures(false);
        const shim_state warmed = *shim;
        const size_t heap = heap_calls();
        const int earlier_waits = waits();
        assert_ok(gpu, catalog_run(&on_device));
        assert_int_equal(waits() > earlier_waits, has_result_on_host());
        assert_int_equal(heap_calls(), heap);
        assert_int_equal(shim->calls[CALL_CreateBuffer], warmed.calls[CALL_CreateBuffer]);
        assert_int_equal(shim->calls[CALL_CreateKernel], warmed.calls[CALL_CreateKernel]);
        compare_with_cpu();
    }
    close_device();
}

static void a_second_start_builds_nothing_from_source(void **state)
{
    for (int start = 0; start < 2; start++) {
        reset_shim(state);
        open_device();
        check_all();
        close_device();
        assert_int_equal(shim->live_objects, 0);
    }
    assert_int_equal(shim->calls[CALL_CreateProgramWithSource], 0);
}

/* Makes the operation take its buffers and send its tables again. */
static void forget_buffers(tsr_context *context)
{
    for (size_t i = 0; i < TSR_CL_MAX_BUFFERS; i++)
        tsr_cl_release_block(context, &context->opencl->blocks[i]);
    tsr_cl_release_constants(context);
}

/* Fails each call of that kind in turn, until the operation makes no more. */
static void fail_each(shim_call call)
{
    for (int skipped = 0;; skipped++) {
        forget_buffers(gpu);
        fail_next(call, CL_OUT_OF_RESOURCES);
        shim->failing_count += skipped;
        const tsr_status status = catalog_run(&on_device);
        shim->failing_call = CALL_NONE;
        if (shim->calls[call] < shim->failing_count) {
            assert_ok(gpu, status);
            return;
        }
        assert_fails(gpu, status, TSR_ERROR_DEVICE, "device was lost");
        check();
    }
}

static void every_failure_is_reported_and_the_next_call_is_right(void **state)
{
    (void)state;
    static const shim_call calls[] = {CALL_CreateBuffer,      CALL_EnqueueNDRangeKernel,
                                      CALL_EnqueueFillBuffer, CALL_EnqueueWriteBuffer,
                                      CALL_EnqueueReadBuffer, CALL_Flush};
    open_device();
    for (catalog_row row = {0}; next_case(&row);)
        for (size_t i = 0; i < COUNT_OF(calls); i++)
            fail_each(calls[i]);
    close_device();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shim_test(a_second_start_builds_nothing_from_source),
        shim_test(the_catalogue_names_the_back_ends_that_there_are),
        shim_test(tiny_work_groups_one_at_a_time_give_the_same),
        shim_test(tuning_changes_no_result),
        shim_test(a_blank_frame_warms_up_for_a_busy_one_and_only_lists_wait),
        shim_test(every_failure_is_reported_and_the_next_call_is_right),
    };
    return run_with_shim(tests);
}
