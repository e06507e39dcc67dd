/* Finding a device, and all that can go wrong with one. */
#include "tests/opencl/rig.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static void assert_open_fails(const char *device, tsr_status status, const char *words)
{
    tsr_error error = {""};
    tsr_context *context = NULL;
    assert_int_equal(try_open(device, &context, &error), status);
    assert_null(context);
    if (!strstr(error.text, words))
        fail_msg("\"%s\" lacks \"%s\"", error.text, words);
}

static void without_a_driver_only_opencl_is_missing(void **state)
{
    (void)state;
    fail_next(CALL_GetPlatformIDs, CL_INVALID_PLATFORM);
    assert_open_fails(NULL, TSR_ERROR_DEVICE, "no OpenCL driver here offers a device");
    setenv("TARSIER_OPENCL_LIBRARY", "libm.so.6", 1);
    assert_open_fails(NULL, TSR_ERROR_DEVICE, "libm.so.6 is no OpenCL 1.2 driver");
    setenv("TARSIER_OPENCL_LIBRARY", "libno-such-driver.so", 1);
    assert_open_fails(NULL, TSR_ERROR_DEVICE, "no OpenCL driver is installed: libno-such-driver");
    assert_false(has_opencl());
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
    tsr_context_destroy(context);
}

static void assert_chooses(const char *choice, const char *name)
{
    tsr_context *context = NULL;
    assert_int_equal(try_open(choice, &context, NULL), TSR_OK);
    assert_int_equal(tsr_context_backend(context), TSR_BACKEND_OPENCL);
    assert_string_equal(tsr_context_device(context), name);
    tsr_context_destroy(context);
}

static void prefers_a_gpu_and_takes_an_index_or_a_name(void **state)
{
    (void)state;
    shim->adds_gpu = true;
    tsr_device_info first = TSR_DEVICE_INFO_INIT;
    assert_int_equal(tsr_describe_device(TSR_BACKEND_OPENCL, 0, &first), TSR_OK);
    assert_true(first.is_cpu);
    assert_int_equal(tsr_describe_device(TSR_BACKEND_OPENCL, 99, &first), TSR_END);
    assert_chooses(NULL, "Pretend GPU");
    assert_chooses("pretend", "Pretend GPU");
    assert_chooses("0", first.name);
    assert_chooses(first.name, first.name);
    assert_open_fails("99", TSR_ERROR_INVALID, "no device \"99\" here; choose from 0 (");
    assert_open_fails("abacus", TSR_ERROR_INVALID, "(Pretend GPU)");
}

static void a_device_without_64_bit_integers_is_refused_by_name(void **state)
{
    (void)state;
    shim->adds_gpu = true;
    shim->profile = "EMBEDDED_PROFILE";
    shim->extensions = "cl_khr_int64_base_atomics cles_khr_int64_x";
    assert_open_fails(NULL, TSR_ERROR_DEVICE, "Pretend GPU has no 64-bit integers");
    assert_int_equal(shim->calls[CALL_CreateContext], 0);
    shim->extensions = "cl_khr_fp16 cles_khr_int64";
    assert_chooses(NULL, "Pretend GPU");
}

static void auto_never_calls_the_driver(void **state)
{
    (void)state;
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
    assert_int_not_equal(tsr_context_backend(context), TSR_BACKEND_OPENCL);
    assert_int_equal(shim->calls[CALL_ANY], 0);
    tsr_context_destroy(context);
}

static void each_fault_is_named_and_the_context_recovers(void **state)
{
    (void)state;
    const tsr_image frame = noise_image(21, 9, TSR_GRAY8);
    fail_next(CALL_CreateProgramWithBinary, CL_INVALID_BINARY);
    tsr_context *context = open_gpu();
    shim->spoils_sources = true;
    assert_fails(context, try_sobel(context, &frame, &frame), TSR_ERROR_DEVICE, "build sobel.cl");
    assert_non_null(strstr(tsr_last_error(context), "no_such_name"));
    assert_null(strchr(tsr_last_error(context), '\n'));
    shim->spoils_sources = false;
    assert_ok(context, try_sobel(context, &frame, &frame));

    const tsr_image larger = noise_image(90, 30, TSR_GRAY8);
    fail_next(CALL_CreateBuffer, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    assert_fails(context, try_sobel(context, &larger, &larger), TSR_ERROR_MEMORY,
                 "out of device memory");
    assert_ok(context, try_sobel(context, &larger, &larger));

    fail_next(CALL_ANY, CL_OUT_OF_RESOURCES);
    shim->keeps_failing = true;
    assert_fails(context, try_sobel(context, &frame, &frame), TSR_ERROR_DEVICE, "device was lost");
    assert_fails(context, tsr_wait(context), TSR_ERROR_DEVICE, "device was lost");
    tsr_context_destroy(context);
    image_destroy(&frame);
    image_destroy(&larger);
}

/* Uses every kind of call that the back end makes. What succeeds must be right. */
static tsr_status do_everything(tsr_context *context, const tsr_image *frame)
{
    tsr_image resident;
    tsr_image mapped;
    tsr_corner corners[2][8] = {0};
    tsr_count count;
    TSR_TRY(tsr_device_image_import(context, frame, NULL, &resident, NULL));
    TSR_TRY(try_sobel(context, &resident, frame));
    TSR_TRY(tsr_corners(context, &resident, NULL, corners[0], 8, &count));
    assert_ok(cpu, tsr_corners(cpu, frame, NULL, corners[1], 8, &count));
    assert_memory_equal(corners[0], corners[1], sizeof corners[0]);
    TSR_TRY(tsr_device_image_map(context, &resident, TSR_ACCESS_READ, &mapped));
    assert_images_equal(&mapped, frame);
    TSR_TRY(tsr_device_image_unmap(context, &resident));
    return tsr_wait(context);
}

/* Gives whether the whole run went well. */
static bool survives(const tsr_image *frame)
{
    tsr_error error = {""};
    tsr_context *context = NULL;
    tsr_status status = try_open(opencl_device(), &context, &error);
    if (status == TSR_OK)
        status = do_everything(context, frame);
    assert_true(status == TSR_OK || *(context ? tsr_last_error(context) : error.text));
    if (status != TSR_OK && context && !shim->keeps_failing)
        assert_ok(context, do_everything(context, frame));
    tsr_context_destroy(context);
    assert_int_equal(shim->live_objects, 0);
    return status == TSR_OK;
}

/* Every second failure is for good, as when the device is lost. */
static void each_call_of_the_driver_may_fail(void **state)
{
    const tsr_image frame = noise_image(21, 19, TSR_GRAY8);
    assert_true(survives(&frame));
    reset_shim(state);
    shim->has_own_memory = true;
    assert_true(survives(&frame));
    const shim_state usual = *shim;
    int failures = 0;
    for (shim_call call = CALL_NONE + 1; call < CALL_ANY; call++) {
        /* Kernels have dozens of arguments, all set by one line. */
        const int step = call == CALL_SetKernelArg ? 9 : 1;
        for (int count = 1; count <= usual.calls[call]; count += step) {
            *shim = (shim_state){.has_own_memory = true,
                                 .failing_call = call,
                                 .failing_count = count,
                                 .failing_code = CL_OUT_OF_RESOURCES,
                                 .keeps_failing = count % 2 == 0};
            failures += !survives(&frame);
        }
    }
    assert_true(failures >=
                usual.calls[CALL_CreateBuffer] + usual.calls[CALL_EnqueueNDRangeKernel]);
    image_destroy(&frame);
}

typedef struct rationed_heap {
    int calls, failing_call, live;
} rationed_heap;

static void *allocate(void *user, size_t bytes)
{
    rationed_heap *heap = user;
    if (++heap->calls == heap->failing_call)
        return NULL;
    heap->live++;
    return malloc(bytes);
}

static void release(void *user, void *memory)
{
    ((rationed_heap *)user)->live--;
    free(memory);
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    const tsr_image frame = noise_image(21, 19, TSR_GRAY8);
    rationed_heap heap = {0};
    const tsr_allocator allocator = {allocate, release, &heap};
    tsr_context_params params = {sizeof params, TSR_BACKEND_OPENCL, 1, opencl_device(),
                                 .allocator = &allocator};
    for (int failing = 1; failing <= heap.calls + 1; failing++) {
        heap = (rationed_heap){.failing_call = failing};
        tsr_context *context = NULL;
        tsr_status status = tsr_context_create(&params, &context);
        if (status == TSR_OK)
            status = do_everything(context, &frame);
        assert_true(status == TSR_OK || status == TSR_ERROR_MEMORY);
        if (context && status != TSR_OK)
            assert_ok(context, do_everything(context, &frame));
        tsr_context_destroy(context);
        assert_int_equal(heap.live, 0);
    }
    assert_true(heap.calls > 10);
    image_destroy(&frame);
}

/* The shim becomes the program's own driver, which is tried first. That lasts, so this runs last.
 */
static void a_library_without_a_platform_gives_way_to_the_next(void **state)
{
    (void)state;
    assert_non_null(dlopen(getenv("TARSIER_OPENCL_LIBRARY"), RTLD_NOW | RTLD_GLOBAL));
    unsetenv("TARSIER_OPENCL_LIBRARY");
    fail_next(CALL_GetPlatformIDs, CL_INVALID_PLATFORM);
    shim->keeps_failing = true;
    tsr_context_destroy(open_gpu());
    assert_true(shim->calls[CALL_GetPlatformIDs] > 0);
    assert_int_equal(shim->calls[CALL_CreateContext], 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shim_test(without_a_driver_only_opencl_is_missing),
        shim_test(prefers_a_gpu_and_takes_an_index_or_a_name),
        shim_test(a_device_without_64_bit_integers_is_refused_by_name),
        shim_test(auto_never_calls_the_driver),
        shim_test(each_fault_is_named_and_the_context_recovers),
        shim_test(each_call_of_the_driver_may_fail),
        shim_test(each_allocation_may_fail),
        shim_test(a_library_without_a_platform_gives_way_to_the_next),
    };
    return run_with_shim(tests);
}
