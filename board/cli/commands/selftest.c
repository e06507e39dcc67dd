#include "board/cli/command.h"
#include "board/cli/machine.h"
#include "board/cli/workload.h"

/* Smaller than any kernel, narrower than a vector, odd, and large enough to be split in stripes. */
static const struct {
    int32_t width, height;
    tsr_border border;
} cases[] = {{1, 1, TSR_BORDER_REFLECT},
             {13, 9, TSR_BORDER_REPLICATE},
             {67, 45, TSR_BORDER_CONSTANT},
             {333, 241, TSR_BORDER_REFLECT}};

enum {
    CASE_COUNT = COUNT_OF(cases),
    USUAL_THREADS = 3 /* splits the work unevenly, and does so on a single core too */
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
} trial;

static struct {
    cli_device devices[MOST_DEVICES];
    trial trials[MOST_DEVICES];
    int device_count;
    cli_workload workloads[CASE_COUNT];
    int totals[FAILED + 1];
    char first_failure[1024];
} test;

static void compare(trial *device, const cli_operation *operation, cli_workload *work,
                    tsr_status expected_status, const cli_results *expected)
{
    cli_results actual = {0};
    tsr_status status = run_operation(operation, work, device->context, &actual);
    if (status == TSR_ERROR_UNSUPPORTED) {
        device->outcome = UNSUPPORTED;
    } else if (status != expected_status || !results_equal(&actual, expected)) {
        device->outcome = FAILED;
        (void)snprintf(device->cause.text, sizeof device->cause.text, "%s at %dx%d",
                       status < TSR_OK ? tsr_last_error(device->context) : "it differs from scalar",
                       work->gray.width, work->gray.height);
    }
    free_results(&actual);
}

static void test_operation(const cli_operation *operation)
{
    for (int d = 0; d < test.device_count; d++)
        test.trials[d].outcome = test.trials[d].context ? PASSED : FAILED;
    for (cli_workload *work = test.workloads; work < test.workloads + CASE_COUNT; work++) {
        cli_results expected = {0};
        prepare_operation(operation, work);
        tsr_status status = run_operation(operation, work, work->scalar, &expected);
        if (status < TSR_OK)
            fail("%s fails on scalar: %s", operation->name, tsr_last_error(work->scalar));
        for (int d = 0; d < test.device_count; d++)
            if (test.trials[d].context && test.trials[d].outcome != FAILED)
                compare(&test.trials[d], operation, work, status, &expected);
        free_results(&expected);
    }
}

static void report_operation(const cli_operation *operation, json_object *results)
{
    if (!results)
        print_table_row(operation->name);
    for (int d = 0; d < test.device_count; d++) {
        const trial *device = &test.trials[d];
        const char *status = outcome_names[device->outcome];
        if (++test.totals[device->outcome] == 1 && device->outcome == FAILED)
            snprintf(test.first_failure, sizeof test.first_failure, "%s on %s: %s", operation->name,
                     test.devices[d].label, device->cause.text);
        if (!results) {
            print_table_cell(status);
            continue;
        }
        json_object *entry = put_device_result(results, operation->name, &test.devices[d], status);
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
    for (const cli_operation *operation = operations; operation->name; operation++) {
        test_operation(operation);
        report_operation(operation, results);
    }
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
        json_put_bool(result, "passed", test.totals[FAILED] == 0);
        json_print(result);
    } else {
        printf("\n\n%d passed, %d unsupported, %d failed\n", test.totals[PASSED],
               test.totals[UNSUPPORTED], test.totals[FAILED]);
    }
    if (test.totals[FAILED] > 0)
        fail("the self-test failed, first in %s", test.first_failure);
}

const cli_command selftest_command = {
    .name = "selftest",
    .summary = "Check that every back end and device gives the bits of the scalar code",
    .example = "> selftest.txt",
    .takes = TAKES_BACKEND,
    .run = run,
};
