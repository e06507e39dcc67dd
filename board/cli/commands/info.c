#include "board/cli/command.h"
#include "board/cli/machine.h"

#include <string.h>

static void report_default(const tsr_context *context, json_object *result)
{
    const char *backend = tsr_backend_name(tsr_context_backend(context));
    if (!result) {
        printf("Default: %s (%s), threads %d\n", backend, tsr_context_device(context),
               tsr_context_threads(context));
        return;
    }
    json_put_text(result, "backend", backend);
    json_put_text(result, "device", tsr_context_device(context));
    json_put_integer(result, "threads", tsr_context_threads(context));
}

/* Only an attempt to open a camera tells why libcamera lists none. */
static void explain_missing_libcamera(void)
{
    tsr_camera *camera = NULL;
    tsr_error error;
    if (tsr_camera_open("camera", NULL, &camera, &error) != TSR_OK)
        printf("  (%s)\n", error.text);
    tsr_camera_close(camera);
}

static void report_cameras(json_object *result)
{
    json_object *list = result ? json_put_array(result, "cameras") : NULL;
    if (!list)
        printf("\nCameras:\n");
    tsr_camera_info camera = TSR_CAMERA_INFO_INIT;
    bool has_libcamera = false;
    for (int32_t i = 0; tsr_describe_camera(i, &camera) == TSR_OK; i++) {
        has_libcamera |= strcmp(camera.kind, "libcamera") == 0;
        if (!list) {
            printf("  %-14s %s\n", camera.name, camera.description);
            continue;
        }
        json_object *entry = json_put_object(list, NULL);
        json_put_text(entry, "name", camera.name);
        json_put_text(entry, "kind", camera.kind);
        json_put_text(entry, "description", camera.description);
    }
    if (!list && !has_libcamera)
        explain_missing_libcamera();
}

static void run(cli_job *job)
{
    cli_device devices[MOST_DEVICES];
    int count = list_devices(job, devices);
    open_contexts(job);
    json_object *result = job->json ? json_new_object() : NULL;
    report_hardware(result);
    report_devices(result, devices, count);
    report_default(job->context, result);
    report_cameras(result);
    if (result)
        json_print(result);
}

const cli_command info_command = {
    .name = "info",
    .summary = "List the hardware, CPU paths, OpenCL devices and cameras",
    .example = "--json",
    .takes = TAKES_BACKEND,
    .run = run,
};
