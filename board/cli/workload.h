/* The table of operations that selftest compares and bench times, and what they work on. */
#ifndef TARSIER_CLI_WORKLOAD_H
#define TARSIER_CLI_WORKLOAD_H

#include "board/cli/fail.h"

enum {
    MOST_RESULTS = 8
};

/* What one run of an operation put out. The buffers are kept, so a second run allocates nothing. */
typedef struct cli_results {
    struct {
        uint8_t *bytes;
        size_t count;
    } buffers[MOST_RESULTS];
    int used;
} cli_results;

typedef struct cli_workload {
    tsr_context *context; /* to run on */
    tsr_context *scalar;  /* for preparing */
    tsr_border border;
    /* The scene with some noise, in several formats. */
    tsr_image gray, rgb, nv12, s16, f32;
    tsr_image next_gray; /* one frame later */
    tsr_model *model;    /* for whichever operation prepared it last */
    cli_results *results;
} cli_workload;

typedef struct cli_operation {
    const char *name;

    /* Runs once on work->context, with all outputs in what the result_ functions give. */
    tsr_status (*run)(cli_workload *work, int32_t variant);
    int32_t variant;

    /* Makes further inputs from the workload's pictures, untimed, on work->scalar. Optional. */
    void (*prepare)(cli_workload *work, int32_t variant);
} cli_operation;

/* Ends with an empty row. */
extern const cli_operation operations[];

/* Room for an output. It is zeroed when first given, and selftest compares every byte of it. */
void *result_bytes(cli_workload *work, size_t count);
tsr_image result_image(cli_workload *work, tsr_format format); /* of the pictures' size */

/* Makes a list's count part of the results, and passes the status on. */
tsr_status result_count(cli_workload *work, tsr_status status, const tsr_count *count);

void create_workload(cli_workload *work, int32_t width, int32_t height, tsr_border border);
void destroy_workload(cli_workload *work);

void prepare_operation(const cli_operation *operation, cli_workload *work);
tsr_status run_operation(const cli_operation *operation, cli_workload *work, tsr_context *context,
                         cli_results *results);

bool results_equal(const cli_results *a, const cli_results *b);
void free_results(cli_results *results);

#endif
