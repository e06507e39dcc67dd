#include "board/cli/json.h"
#include "board/cli/machine.h"

#include <string.h>

enum {
    NAME_COLUMN = 26,
    CELL_COLUMN = 13
};

static bool describe(tsr_backend backend, int32_t index, cli_device *device)
{
    *device = (cli_device){.backend = backend, .index = index, .info = TSR_DEVICE_INFO_INIT};
    if (tsr_describe_device(backend, index, &device->info) != TSR_OK)
        return false;
    if (backend == TSR_BACKEND_OPENCL) {
        snprintf(device->label, sizeof device->label, "opencl:%d", index);
        snprintf(device->selector, sizeof device->selector, "%d", index);
    } else {
        snprintf(device->label, sizeof device->label, "%.20s", device->info.name);
        snprintf(device->selector, sizeof device->selector, "%s", device->info.name);
    }
    return true;
}

int list_devices(cli_job *job, cli_device devices[MOST_DEVICES])
{
    static const tsr_backend backends[] = {TSR_BACKEND_SCALAR, TSR_BACKEND_NEON,
                                           TSR_BACKEND_OPENCL};
    const tsr_context_params *wish = &job->context_params;
    if (wish->backend != TSR_BACKEND_AUTO || wish->device)
        open_contexts(job); /* fails, with the library's advice, if there is no such device */
    int count = 0;
    for (size_t b = 0; b < COUNT_OF(backends); b++) {
        if (job->context && tsr_context_backend(job->context) != backends[b])
            continue;
        for (int32_t i = 0; count < MOST_DEVICES && describe(backends[b], i, &devices[count]); i++)
            if (!wish->device ||
                strcmp(devices[count].info.name, tsr_context_device(job->context)) == 0)
                count++;
    }
    if (count == 0)
        fail("no device matches; tarsier info lists them");
    return count;
}

void report_devices(json_object *result, const cli_device *devices, int count)
{
    json_object *list = result ? json_put_array(result, "devices") : NULL;
    if (!list)
        printf("\nBack ends and their devices:\n");
    for (const cli_device *device = devices; device < devices + count; device++) {
        const char *backend = tsr_backend_name(device->backend);
        if (!list) {
            printf("  %-7s%d  %s: %s\n", backend, device->index, device->info.name,
                   device->info.description);
            continue;
        }
        json_object *entry = json_put_object(list, NULL);
        json_put_text(entry, "backend", backend);
        json_put_integer(entry, "index", device->index);
        json_put_text(entry, "name", device->info.name);
        json_put_text(entry, "description", device->info.description);
        json_put_bool(entry, "is_cpu", device->info.is_cpu);
    }
}

tsr_context *open_device(const cli_device *device, int32_t threads, tsr_error *error)
{
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.backend = device->backend;
    params.device = device->selector;
    params.threads = threads;
    params.error = error;
    tsr_context *context = NULL;
    tsr_context_create(&params, &context);
    return context;
}

json_object *put_device_result(json_object *results, const char *operation,
                               const cli_device *device, const char *status)
{
    json_object *entry = json_put_object(results, NULL);
    json_put_text(entry, "operation", operation);
    json_put_text(entry, "backend", tsr_backend_name(device->backend));
    json_put_text(entry, "device", device->info.name);
    json_put_text(entry, "status", status);
    return entry;
}

void print_table_head(const char *title, const cli_device *devices, int count)
{
    print_table_row(title);
    for (int i = 0; i < count; i++)
        print_table_cell(devices[i].label);
}

void print_table_row(const char *name)
{
    printf("\n%-*s", NAME_COLUMN, name);
}

void print_table_cell(const char *text)
{
    printf(" %*s", CELL_COLUMN - 1, text);
    fflush(stdout);
}
