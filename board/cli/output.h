/* Where -o sends pictures: one file, numbered files or a video. */
#ifndef TARSIER_CLI_OUTPUT_H
#define TARSIER_CLI_OUTPUT_H

#include "board/cli/job.h"

/* Works out what the name means, and refuses what cannot work before any frame is read. */
void plan_output(const cli_job *job);

bool output_is_one_picture(void);
bool output_is_stdout(void);

void commit_output(void);
void discard_output(void);

#endif
