/* Where -o sends pictures: one file, numbered files or a video. */
#ifndef TARSIER_CLI_OUTPUT_H
#define TARSIER_CLI_OUTPUT_H

#include "board/cli/job.h"

/* Works out what the name means, and refuses what cannot work before any frame is read. */
void plan_output(const cli_job *job);

bool output_is_one_picture(void);
bool output_is_stdout(void);

/* Whether -o, which must be given, can take TSR_GRAY16. */
bool output_holds_gray16(const cli_job *job);

/* From now on a failure keeps the video so far, and its message says where. */
void keep_video_on_failure(void);

void commit_output(void);
void discard_output(void);

#endif
