#include "board/cli/command.h"
#include "board/cli/machine.h"
#include "board/cli/workload.h"

#include <string.h>

enum {
    BUDGET_MS = 50, /* for one operation on one device, unless --repeat is given */
    MOST_RUNS = 101
};

static int32_t size[2] = {640, 480};
static const char *only;
static bool tune;

static bool parse_size(const char *text)
{
    return parse_size_option(text, &size[0], &size[1]);
}

static const cli_option options[] = {
    {"size", "WxH", "the size of the picture (default 640x480)", .parse = parse_size},
    {"only", "TEXT", "time just the operations with this in their name", .text = &only},
    {"tune", NULL, "find the best OpenCL work-groups for this size, and keep them", .flag = &tune},
    {0},
};

static struct {
    cli_device devices[MOST_DEVICES];
    tsr_context *contexts[MOST_DEVICES];
    int device_count;
    cli_workload work;
    char first_failure[1024];
} bench;

/* The first run only warms up: it allocates scratch, and builds and tunes GPU programs. */
static tsr_status measure(const cli_job *job, catalog_row row, tsr_context *context,
                          double *time_ms)
{
    bool fixed = option_given("repeat");
    size_t most = fixed ? (size_t)job->repeat : MOST_RUNS;
    double *times_ms = job_list(most, sizeof *times_ms);
    catalog_call call = {.context = context};
    tsr_status status = open_call(&call, row, &bench.work);
    if (status == TSR_OK)
        status = catalog_run(&call);
    size_t count = 0;
    for (double spent = 0; status >= TSR_OK && count < most && (fixed || spent < BUDGET_MS);) {
        int64_t start_ns = tsr_camera_clock_ns();
        status = catalog_run(&call);
        times_ms[count] = (double)(tsr_camera_clock_ns() - start_ns) / 1e6;
        spent += times_ms[count++];
    }
    catalog_end(&call);
    if (status >= TSR_OK)
        *time_ms = median(times_ms, count);
    return status;
}

static void time_on_device(const cli_job *job, catalog_row row, int d, json_object *results)
{
    double time_ms = 0;
    tsr_status status = measure(job, row, bench.contexts[d], &time_ms);
    const char *outcome = status >= TSR_OK ? "ok" : "unsupported";
    if (status < TSR_OK && status != TSR_ERROR_UNSUPPORTED) {
        outcome = "failed";
        if (!bench.first_failure[0])
            snprintf(bench.first_failure, sizeof bench.first_failure, "%s failed on %s: %s",
                     row.entry->title, bench.devices[d].label, tsr_last_error(bench.contexts[d]));
    }
    if (results) {
        json_object *entry =
            put_device_result(results, row.entry->title, &bench.devices[d], outcome);
        if (status >= TSR_OK)
            json_put_milliseconds(entry, "time_ms", time_ms);
    } else {
        char cell[32];
        snprintf(cell, sizeof cell, "%.3f", time_ms);
        print_table_cell(status >= TSR_OK ? cell : outcome);
    }
}

static void report_setting(json_object *result)
{
    int32_t threads = tsr_context_threads(bench.contexts[0]);
    report_hardware(result);
    report_devices(result, bench.devices, bench.device_count);
    if (result) {
        json_put_integer(result, "width", size[0]);
        json_put_integer(result, "height", size[1]);
        json_put_integer(result, "threads", threads);
    } else {
        printf("\nThe scene with noise at %dx%d, threads %d. OpenCL times include the copies.\n",
               size[0], size[1], threads);
        print_table_head("Median milliseconds", bench.devices, bench.device_count);
    }
}

static void run(cli_job *job)
{
    if (!next_titled_row(&(catalog_row){0}, only))
        fail_usage("no operation has '%s' in its name", only);
    bench.device_count = list_devices(job, bench.devices);
    for (int d = 0; d < bench.device_count; d++) {
        tsr_error error;
        bench.contexts[d] = open_device(&bench.devices[d], job->context_params.threads, &error);
        if (!bench.contexts[d])
            fail("%s; --backend leaves other devices out", error.text);
        if (tune && bench.devices[d].backend == TSR_BACKEND_OPENCL)
            check(bench.contexts[d], tsr_set_tuning(bench.contexts[d], true));
    }
    create_workload(&bench.work, size[0], size[1], "border=replicate");
    json_object *result = job->json ? json_new_object() : NULL;
    report_setting(result);
    json_object *results = result ? json_put_array(result, "results") : NULL;
    for (catalog_row row = {0}; next_titled_row(&row, only);) {
        if (!results)
            print_table_row(row.entry->title);
        for (int d = 0; d < bench.device_count; d++)
            time_on_device(job, row, d, results);
    }
    if (result)
        json_print(result);
    else
        putchar('\n');
    destroy_workload(&bench.work);
    for (int d = 0; d < bench.device_count; d++)
        tsr_context_destroy(bench.contexts[d]);
    if (bench.first_failure[0])
        fail("%s", bench.first_failure);
}

const cli_command bench_command = {
    .name = "bench",
    .summary = "Time every operation on every back end and device",
    .example = "--size 1920x1080 --threads 1",
    .takes = TAKES_BACKEND | TAKES_REPEAT,
    .options = {options},
    .run = run,
};
