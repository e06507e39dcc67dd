#include "tests/opencl/rig.h"

#include <dlfcn.h>
#include <stdlib.h>

shim_state *shim;
tsr_context *cpu;

int run_tests_with_shim(const struct CMUnitTest *tests, size_t count)
{
    if (!has_opencl())
        return skip_suite("there is no OpenCL device");
    void *library = dlopen(SHIM_PATH, RTLD_NOW | RTLD_LOCAL);
    shim = library ? dlsym(library, "shim") : NULL;
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.backend = TSR_BACKEND_SCALAR;
    params.threads = 1;
    if (!shim || tsr_context_create(&params, &cpu) != TSR_OK) {
        print_error("could not load %s\n", SHIM_PATH);
        return EXIT_FAILURE;
    }
    const int failures = _cmocka_run_group_tests("opencl", tests, count, NULL, NULL);
    tsr_context_destroy(cpu);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

int reset_shim(void **state)
{
    (void)state;
    *shim = (shim_state){0};
    return setenv("TARSIER_OPENCL_LIBRARY", SHIM_PATH, 1);
}

int check_nothing_is_left(void **state)
{
    (void)state;
    return shim->live_objects == 0 ? 0 : -1;
}

void fail_next(shim_call call, cl_int code)
{
    shim->failing_call = call;
    shim->failing_count = shim->calls[call] + 1;
    shim->failing_code = code;
}

int waits(void)
{
    return shim->calls[CALL_Finish] + shim->calls[CALL_EnqueueMapBuffer] +
           shim->calls[CALL_EnqueueReadBuffer] + shim->calls[CALL_EnqueueReadBufferRect] +
           shim->calls[CALL_EnqueueWriteBuffer] + shim->calls[CALL_EnqueueWriteBufferRect];
}

tsr_status try_open(const char *device, tsr_context **context, tsr_error *error)
{
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.backend = TSR_BACKEND_OPENCL;
    params.device = device;
    params.threads = 1;
    params.error = error;
    return tsr_context_create(&params, context);
}

tsr_context *open_gpu(void)
{
    tsr_error error = {""};
    tsr_context *context = NULL;
    if (try_open(opencl_device(), &context, &error) != TSR_OK)
        fail_msg("%s", error.text);
    return context;
}

tsr_image noise_image(int32_t width, int32_t height, tsr_format format)
{
    static random_state random = {1};
    const tsr_image image = image_create(width, height, format);
    image_fill_noise(&image, &random);
    return image;
}

tsr_image upload_copy(tsr_context *context, const tsr_image *host)
{
    tsr_image copy;
    assert_ok(context,
              tsr_device_image_create(context, host->width, host->height, host->format, &copy));
    assert_ok(context, tsr_upload(context, host, &copy));
    return copy;
}

tsr_image view_of(const tsr_image *image, tsr_window region)
{
    tsr_image view;
    assert_int_equal(tsr_image_view(image, region, &view, NULL), TSR_OK);
    return view;
}

void assert_device_holds(tsr_context *context, const tsr_image *on_device,
                         const tsr_image *expected)
{
    const tsr_image actual = image_create(expected->width, expected->height, expected->format);
    assert_ok(context, tsr_download(context, on_device, &actual));
    assert_images_equal(&actual, expected);
    image_destroy(&actual);
}

tsr_status try_sobel(tsr_context *context, const tsr_image *source, const tsr_image *host)
{
    tsr_image results[4];
    for (size_t i = 0; i < COUNT_OF(results); i++)
        results[i] = image_create(host->width, host->height, TSR_S16);
    const tsr_status status = tsr_sobel(context, source, NULL, &results[0], &results[1]);
    if (status == TSR_OK) {
        assert_ok(cpu, tsr_sobel(cpu, host, NULL, &results[2], &results[3]));
        assert_images_equal(&results[0], &results[2]);
        assert_images_equal(&results[1], &results[3]);
    }
    for (size_t i = 0; i < COUNT_OF(results); i++)
        image_destroy(&results[i]);
    return status;
}
