/* What the suites of the OpenCL runtime share. */
#ifndef TARSIER_TESTS_OPENCL_RIG_H
#define TARSIER_TESTS_OPENCL_RIG_H

#include "tests/opencl/shim.h"
#include "tests/support/images.h"

/* During run_with_shim(): the driver's counts and faults, and a scalar context. */
extern shim_state *shim;
extern tsr_context *cpu;

/* Runs tests that were listed with shim_test(), and gives main()'s result. */
#define run_with_shim(tests) run_tests_with_shim(tests, COUNT_OF(tests))
int run_tests_with_shim(const struct CMUnitTest *tests, size_t count);

/* Each test starts with a fresh shim, and fails if it leaves an object of the driver's behind. */
#define shim_test(test) cmocka_unit_test_setup_teardown(test, reset_shim, check_nothing_is_left)
int reset_shim(void **state);
int check_nothing_is_left(void **state);

/* The next call of that kind fails with `code`. */
void fail_next(shim_call call, cl_int code);

/* The count of calls so far that wait for the device. */
int waits(void);

tsr_status try_open(const char *device, tsr_context **context, tsr_error *error);
tsr_context *open_gpu(void);

tsr_image noise_image(int32_t width, int32_t height, tsr_format format);
tsr_image upload_copy(tsr_context *context, const tsr_image *host);
tsr_image view_of(const tsr_image *image, tsr_window region);
void assert_device_holds(tsr_context *context, const tsr_image *on_device,
                         const tsr_image *expected);

/* Runs Sobel on `source`, which holds the pixels of `host`. If that succeeds, the result must be
 * the CPU's. */
tsr_status try_sobel(tsr_context *context, const tsr_image *source, const tsr_image *host);

#endif
