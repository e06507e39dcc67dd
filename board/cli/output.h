/* Where -o and --output-mask send pictures: one file, numbered files or a video. */
#ifndef TARSIER_CLI_OUTPUT_H
#define TARSIER_CLI_OUTPUT_H

#include "board/cli/job.h"

/* The value of --output-mask, for the commands that have that option; or NULL. */
extern const char *mask_output_name;

/* Works out what each name means, and refuses what cannot work before any frame is read. */
void plan_output(const cli_job *job);

/* Whether that holds for either. */
bool output_is_one_picture(void);
bool output_is_stdout(void);

/* Whether -o, which must be given, can take TSR_GRAY16, or a fourth channel. */
bool output_holds_gray16(const cli_job *job);
bool output_holds_alpha(const cli_job *job);

/* Sends the frame's TSR_GRAY8 mask to --output-mask, which must be given. */
void job_write_mask(cli_job *job, const tsr_image *mask);

/* From now on a failure keeps the video so far, and its message says where. */
void keep_video_on_failure(void);

void commit_output(void);
void discard_output(void);

#endif
