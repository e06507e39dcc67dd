/* Records a clip for each spell of motion. */
#ifndef TARSIER_CLI_EVENTS_H
#define TARSIER_CLI_EVENTS_H

#include "board/cli/job.h"
#include "board/cli/options.h"

/* --events, --lead-in and --lead-out. */
extern const cli_option event_options[];

void check_event_options(void);

/* Refuses what cannot work before any frame is read. False without --events. */
bool plan_events(void);

/* Takes every frame, and names its clip in the results. */
void record_events(cli_job *job, bool has_motion);

/* Ends the clip, if one is open. The next has no lead-in from before this. */
void end_event(void);

#endif
