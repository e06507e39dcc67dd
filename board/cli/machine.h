/* The machine that the command runs on: its hardware, and the devices of each back end. */
#ifndef TARSIER_CLI_MACHINE_H
#define TARSIER_CLI_MACHINE_H

#include "board/cli/job.h"

/* The version, board, processor and system: into `result`, or printed if that is NULL. */
void report_hardware(json_object *result);

typedef struct cli_device {
    tsr_backend backend;
    int32_t index; /* within its back end */
    tsr_device_info info;
    char label[24];     /* short and unique, to head a column */
    char selector[256]; /* for tsr_context_params */
} cli_device;

enum {
    MOST_DEVICES = 16
};

/* Scalar first, then the NEON paths and the OpenCL devices; with --backend or --device, only those
 * that match. Gives their count. */
int list_devices(cli_job *job, cli_device devices[MOST_DEVICES]);

/* As "devices" into `result`, or printed if that is NULL. */
void report_devices(json_object *result, const cli_device *devices, int count);

/* NULL if the device cannot be used, with the cause in *error. */
tsr_context *open_device(const cli_device *device, int32_t threads, tsr_error *error);

/* Adds an entry for an operation on a device to a list of results. */
json_object *put_device_result(json_object *results, const char *operation,
                               const cli_device *device, const char *status);

/* Tables have a row for each operation and a column for each device. */
void print_table_head(const char *title, const cli_device *devices, int count);
void print_table_row(const char *name);
void print_table_cell(const char *text);

#endif
