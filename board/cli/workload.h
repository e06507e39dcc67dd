/* What selftest and bench work on: the catalogue's titled cases, and a picture for them. */
#ifndef TARSIER_CLI_WORKLOAD_H
#define TARSIER_CLI_WORKLOAD_H

#include "board/catalog/call.h"
#include "board/cli/fail.h"

typedef struct cli_workload {
    catalog_picture picture; /* the scene with some noise; its context is scalar */
    const char *border;      /* a setting for every operation that has one */
} cli_workload;

void create_workload(cli_workload *work, int32_t width, int32_t height, const char *border);
void destroy_workload(cli_workload *work);

/* Steps from a zeroed row through those whose title holds `text`, or all if that is NULL. */
bool next_titled_row(catalog_row *row, const char *text);

/* Makes a call ready to run, once its context and filler are set. It needs catalog_end(), whatever
 * the status. */
tsr_status open_call(catalog_call *call, catalog_row row, const cli_workload *work);

#endif
