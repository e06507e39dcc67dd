#include "board/cli/command.h"
#include "board/cli/machine.h"
#include "board/cli/workload.h"

/* Smaller than any kernel, narrower than a vector, odd, and large enough to be split in stripes. */
static const struct {
    int32_t width, height;
    const char *border;
} cases[] = {{1, 1, "border=reflect"},
             {13, 9, "border=replicate"},
             {67, 45, "border=constant"},
             {333, 241, "border=reflect"}};

enum {
    CASE_COUNT = COUNT_OF(cases),
    USUAL_THREADS = 3, /* splits the work unevenly, and does so on a single core too */
    /* The two sides' outputs start unlike, so that a byte which is never written differs. */
    SCALAR_FILLER = 0xA5,
    DEVICE_FILLER = 0x5A
};

typedef enum outcome {
    PASSED,
    UNSUPPORTED,
    FAILED
} outcome;

static const char *const outcome_names[] = {"ok", "unsupported", "failed"};

typedef struct trial {
    tsr_context *context; /* NULL if the device could not be opened */
    outcome outcome;      /* of the current operation */
    tsr_error cause;
    bool has_worked; /* the device itself ran some operation, rightly or not */
} trial;

static struct {
    cli_device devices[MOST_DEVICES];
    trial trials[MOST_DEVICES];
    int device_count;
    cli_workload workloads[CASE_COUNT];
    int totals[FAILED + 1];
    char first_failure[1024];
} test;

typedef struct answer {
    tsr_status status;
    uint64_t digest;
} answer;

static answer run_row(catalog_row row, const cli_workload *work, tsr_context *context,
                      uint8_t filler)
{
    catalog_call call = {.context = context, .filler = filler};
    tsr_status status = open_call(&call, row, work);
    if (status == TSR_OK)
        status = catalog_run(&call);
    const answer given = {status, status >= TSR_OK ? catalog_digest(&call) : 0};
    catalog_end(&call);
    return given;
}

static void compare(trial *device, catalog_row row, const cli_workload *work, answer expected)
{
    const answer actual = run_row(row, work, device->context, DEVICE_FILLER);
    const bool is_opencl = tsr_context_backend(device->context) == TSR_BACKEND_OPENCL;
    if (actual.status == TSR_ERROR_UNSUPPORTED && is_opencl) {
        device->outcome = UNSUPPORTED;
    } else if (actual.status != expected.status || actual.digest != expected.digest) {
        device->outcome = FAILED;
        (void)snprintf(device->cause.text, sizeof device->cause.text, "%s at %dx%d",
                       actual.status < TSR_OK ? tsr_last_error(device->context)
                                              : "it differs from scalar",
                       work->picture.gray.width, work->picture.gray.height);
    }
}

static void test_operation(catalog_row row)
{
    for (int d = 0; d < test.device_count; d++)
        test.trials[d].outcome = test.trials[d].context ? PASSED : FAILED;
    for (cli_workload *work = test.workloads; work < test.workloads + CASE_COUNT; work++) {
        tsr_context *scalar = work->picture.context;
        const answer expected = run_row(row, work, scalar, SCALAR_FILLER);
        if (expected.status < TSR_OK)
            fail("%s fails on scalar: %s", row.entry->title, tsr_last_error(scalar));
        for (int d = 0; d < test.device_count; d++)
            if (test.trials[d].context && test.trials[d].outcome != FAILED)
                compare(&test.trials[d], row, work, expected);
    }
    for (int d = 0; d < test.device_count; d++)
        if (test.trials[d].outcome != UNSUPPORTED && row.operation->backends != CATALOG_HOST)
            test.trials[d].has_worked = true;
}

/* A device that refuses everything has shown nothing. */
static void check_that_each_device_worked(void)
{
    for (int d = 0; d < test.device_count && !test.first_failure[0]; d++)
        if (!test.trials[d].has_worked)
            snprintf(test.first_failure, sizeof test.first_failure, "as %s supports no operation",
                     test.devices[d].label);
}

static void report_operation(const char *title, json_object *results)
{
    if (!results)
        print_table_row(title);
    for (int d = 0; d < test.device_count; d++) {
        const trial *device = &test.trials[d];
        const char *status = outcome_names[device->outcome];
        if (++test.totals[device->outcome] == 1 && device->outcome == FAILED)
            snprintf(test.first_failure, sizeof test.first_failure, "first in %s on %s: %s", title,
                     test.devices[d].label, device->cause.text);
        if (!results) {
            print_table_cell(status);
            continue;
        }
        json_object *entry = put_device_result(results, title, &test.devices[d], status);
        if (device->outcome == FAILED)
            json_put_text(entry, "error", device->cause.text);
    }
}

static void test_all(int32_t threads, json_object *results)
{
    for (int d = 0; d < test.device_count; d++)
        test.trials[d].context = open_device(&test.devices[d], threads, &test.trials[d].cause);
    for (int c = 0; c < CASE_COUNT; c++)
        create_workload(&test.workloads[c], cases[c].width, cases[c].height, cases[c].border);
    for (catalog_row row = {0}; next_titled_row(&row, NULL);) {
        test_operation(row);
        report_operation(row.entry->title, results);
    }
    check_that_each_device_worked();
    for (int c = 0; c < CASE_COUNT; c++)
        destroy_workload(&test.workloads[c]);
    for (int d = 0; d < test.device_count; d++)
        tsr_context_destroy(test.trials[d].context);
}

static void run(cli_job *job)
{
    test.device_count = list_devices(job, test.devices);
    json_object *result = job->json ? json_new_object() : NULL;
    report_hardware(result);
    report_devices(result, test.devices, test.device_count);
    if (!result)
        print_table_head("Against scalar", test.devices, test.device_count);
    test_all(option_given("threads") ? job->context_params.threads : USUAL_THREADS,
             result ? json_put_array(result, "results") : NULL);
    if (result) {
        json_put_bool(result, "passed", !test.first_failure[0]);
        json_print(result);
    } else {
        printf("\n\n%d passed, %d unsupported, %d failed\n", test.totals[PASSED],
               test.totals[UNSUPPORTED], test.totals[FAILED]);
    }
    if (test.first_failure[0])
        fail("the self-test failed, %s", test.first_failure);
}

const cli_command selftest_command = {
    .name = "selftest",
    .summary = "Check that every back end and device gives the bits of the scalar code",
    .example = "> selftest.txt",
    .takes = TAKES_BACKEND,
    .run = run,
};
