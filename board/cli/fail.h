/* A failure ends the program with one line that names the cause. Exit handlers then close the
 * source and drop unfinished outputs, so no caller has anything to undo. The status is 1 after
 * fail(), and 2 after fail_usage(). */
#ifndef TARSIER_CLI_FAIL_H
#define TARSIER_CLI_FAIL_H

#include "board/common/checks.h"

/* `note` is called when the program fails, and its text follows the cause. */
void set_failure_note(const char *(*note)(void));

/* For exit handlers: what the program has failed with; empty if it has not. */
const char *fatal_cause(void);

typedef struct cli_failure {
    char cause[1024];
} cli_failure;

struct cli_job;
typedef void cli_work(struct cli_job *job);

/* Calls `work`. If that fails, nothing is printed and the program goes on: the answer is false. */
bool succeeds(cli_work *work, struct cli_job *job, cli_failure *failure);

typedef growing_buffer cli_buffer;

/* Keeps text on one line, and file names from steering the terminal. */
void replace_control_characters(char *text);

#endif
