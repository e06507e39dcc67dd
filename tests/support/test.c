#include "tests/support/test.h"

#include "core/base/context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_SKIPPED = 77
};

static tsr_context *reference;
static tsr_context *under_test;

static tsr_context *create_context(tsr_backend backend, const char *device, int32_t threads)
{
    tsr_error error = {""};
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.backend = backend;
    params.device = device;
    params.threads = threads;
    params.error = &error;
    tsr_context *context = NULL;
    if (tsr_context_create(&params, &context) != TSR_OK) {
        print_error("no context: %s\n", error.text);
        exit(EXIT_FAILURE);
    }
    context->min_stripe_work = 1;
    return context;
}

static int hand_out_context(void **state)
{
    *state = under_test;
    return 0;
}

static int run_on(const struct CMUnitTest *tests, size_t count, tsr_backend backend,
                  const char *device, int32_t threads)
{
    under_test = create_context(backend, device, threads);
    print_message("On %s with %d thread(s)\n", tsr_context_device(under_test), threads);
    const int failures = _cmocka_run_group_tests(tsr_context_device(under_test), tests, count,
                                                 hand_out_context, NULL);
    tsr_context_destroy(under_test);
    return failures;
}

bool has_opencl(void)
{
    tsr_device_info info = TSR_DEVICE_INFO_INIT;
    return tsr_describe_device(TSR_BACKEND_OPENCL, 0, &info) == TSR_OK;
}

const char *opencl_device(void)
{
    return getenv("TARSIER_TEST_DEVICE");
}

static int run_on_cpu_paths(const struct CMUnitTest *tests, size_t count)
{
    int failures = run_on(tests, count, TSR_BACKEND_AUTO, NULL, 2) +
                   run_on(tests, count, TSR_BACKEND_AUTO, NULL, 7);
    tsr_device_info path = TSR_DEVICE_INFO_INIT;
    for (int32_t i = 0; tsr_describe_device(TSR_BACKEND_AUTO, i, &path) == TSR_OK; i++)
        failures += run_on(tests, count, TSR_BACKEND_AUTO, path.name, 1);
    return failures;
}

int run_tests_on_every_backend(const struct CMUnitTest *tests, size_t count)
{
    const char *backend = getenv("TARSIER_TEST_BACKEND");
    const bool on_opencl = backend && strcmp(backend, "opencl") == 0;
    if (on_opencl && !has_opencl())
        return skip_suite("there is no OpenCL device");
    reference = create_context(TSR_BACKEND_SCALAR, NULL, 1);
    const int failures = on_opencl ? run_on(tests, count, TSR_BACKEND_OPENCL, opencl_device(), 1)
                                   : run_on_cpu_paths(tests, count);
    tsr_context_destroy(reference);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

tsr_context *reference_context(void)
{
    return reference;
}

int skip_suite(const char *reason)
{
    const char *ci = getenv("CI");
    const bool in_ci = ci && *ci;
    print_message("%s: %s\n", in_ci ? "FAILED, since CI may skip nothing" : "SKIPPED", reason);
    return in_ci ? EXIT_FAILURE : EXIT_SKIPPED;
}

void check_status(const tsr_context *context, tsr_status actual, tsr_status expected,
                  const char *words, const char *file, int line)
{
    if (actual == expected && strstr(tsr_last_error(context), words))
        return;
    print_error("expected %s \"%s\", got %s \"%s\"\n", tsr_status_text(expected), words,
                tsr_status_text(actual), actual == TSR_OK ? "" : tsr_last_error(context));
    _fail(file, line);
}
