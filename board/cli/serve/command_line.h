/* The command line that gives the present settings, for pasting into a shell. */
#ifndef TARSIER_CLI_SERVE_COMMAND_LINE_H
#define TARSIER_CLI_SERVE_COMMAND_LINE_H

#include "board/cli/job.h"

/* It leaves out --serve. Free it. */
char *command_line_of(const cli_job *job, json_object *settings);

#endif
