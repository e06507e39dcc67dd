/* What a run prints: a JSON line for each frame, or for people a line for each input; and on a
 * terminal, how a stream is doing. */
#ifndef TARSIER_CLI_REPORT_H
#define TARSIER_CLI_REPORT_H

#include "board/cli/job.h"

void begin_input_report(const cli_job *job, const char *name);
void begin_frame_report(cli_job *job, bool page_wants_results);
void end_frame_report(cli_job *job);
void end_input_report(const cli_job *job);

/* In the place of end_frame_report(), after a failure. */
void drop_frame_report(cli_job *job);

/* Of the last half second; the drops are those of the whole input. */
typedef struct cli_pace {
    double fps, latency_ms;
    uint64_t dropped;
} cli_pace;

cli_pace recent_pace(void);

#endif
