/* What every suite includes: cmocka, the library, and the means to run on each back end. */
#ifndef TARSIER_TESTS_SUPPORT_TEST_H
#define TARSIER_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <tarsier/tarsier.h>

TSR_BEGIN_DECLS

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Runs the tests once for each CPU path and several counts of threads, with the context as their
 * state, and gives main()'s result. The contexts split even tiny images into stripes. With
 * TARSIER_TEST_BACKEND=opencl they run once, on an OpenCL context, instead. */
#define run_on_every_backend(tests) run_tests_on_every_backend(tests, COUNT_OF(tests))
int run_tests_on_every_backend(const struct CMUnitTest *tests, size_t count);

bool has_opencl(void);

/* The OpenCL device to test: what TARSIER_TEST_DEVICE names, or NULL for the best. */
const char *opencl_device(void);

/* During run_on_every_backend(): the scalar path on one thread, whose bits all must give. */
tsr_context *reference_context(void);

/* Says why a suite cannot run and gives main()'s result: a skip, or in CI a failure. */
int skip_suite(const char *reason);

/* A call succeeds; otherwise the test fails with the context's error text. */
#define assert_ok(context, call) check_status(context, call, TSR_OK, "", __FILE__, __LINE__)

/* A call gives `status`, with an error text that holds `words`. */
#define assert_fails(context, call, status, words) \
    check_status(context, call, status, words, __FILE__, __LINE__)
#define assert_refused(context, call, words) assert_fails(context, call, TSR_ERROR_INVALID, words)

void check_status(const tsr_context *context, tsr_status actual, tsr_status expected,
                  const char *words, const char *file, int line);

/* How often this program, libtarsier included, has called malloc(), free() and their kin. */
size_t heap_calls(void);

/* A seeded generator that gives the same numbers on every machine. */
typedef struct random_state {
    uint64_t state;
} random_state;

uint32_t random_bits(random_state *random);
int32_t random_between(random_state *random, int32_t low, int32_t high); /* both included */
float random_float(random_state *random, float low, float high);

TSR_END_DECLS

#endif
