/* What the page shows beside the picture and the results: the pace, the controls and the command
 * line. */
#ifndef TARSIER_CLI_SERVE_STATUS_H
#define TARSIER_CLI_SERVE_STATUS_H

#include "board/cli/job.h"

/* At a frame's end: keeps what the status needs of it, since its source may be closed by then. */
void note_frame(const cli_job *job, bool has_mask);

void publish_status(const cli_job *job);

#endif
