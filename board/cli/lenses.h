/* --lens, for the commands that take it. */
#ifndef TARSIER_CLI_LENSES_H
#define TARSIER_CLI_LENSES_H

#include "board/cli/job.h"
#include "board/cli/options.h"
#include "board/common/lens_views.h"

extern const cli_option lens_options[];

/* Reads the file, before any frame is taken. False without --lens. */
bool load_lens(const cli_job *job);

/* The lens scaled to the current frame, for the coordinates that results are reported in. NULL
 * without --lens. Fails for a frame of another shape. */
const tsr_lens *job_lens(const cli_job *job);

/* The same for coordinates within job->region, as in job_gray(). */
const tsr_lens *job_region_lens(const cli_job *job);

/* The file's own rectified view, scaled to the whole frame. False if it has none, or one that
 * only repeats the camera matrix. */
bool job_rectified_view(const cli_job *job, tsr_pinhole *pinhole);

#endif
