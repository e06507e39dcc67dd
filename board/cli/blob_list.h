/* What the commands blobs and motion make of a mask: blobs with ids and shapes, their JSON and
 * their overlay. */
#ifndef TARSIER_CLI_BLOB_LIST_H
#define TARSIER_CLI_BLOB_LIST_H

#include "board/cli/job.h"
#include "board/cli/options.h"
#include "board/common/blobs.h"

extern blob_settings blob_choices;

/* --max, --shapes, --max-missed, --max-distance, --line and --output-mask. Each command has a
 * --min-area of its own. */
extern const cli_option blob_options[];

/* Opens and closes `marks` in place, wherever they are, and gives them as a host image. */
const tsr_image *clean_marks(cli_job *job, const tsr_image *marks, int32_t open_side,
                             int32_t close_side);

/* Whether the frame is the first of a video or camera. */
bool starts_video(const cli_job *job);

/* Lists the blobs of the region's TSR_GRAY8 `marks` under --mask, and writes --output-mask. It adds
 * to the frame's time. */
const blob_list *find_blobs(cli_job *job, const tsr_image *marks);

/* Adds to the summary, and to the JSON. */
void report_blobs(cli_job *job, const blob_list *list);

void write_blob_overlay(cli_job *job, const blob_list *list);

/* Call it at the end of the run. */
void forget_blobs(void);

#endif
