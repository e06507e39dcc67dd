/* What the commands canny, lines and segments share. */
#ifndef TARSIER_CLI_EDGES_H
#define TARSIER_CLI_EDGES_H

#include "board/cli/command.h"

extern const cli_option canny_options[];
extern const cli_option voting_options[];

/* Runs Canny with its options, timed. */
void find_edges(cli_job *job, const tsr_image *gray, const tsr_image *edges);

/* The edges of the frame's region, for a later stage; with --edges the region itself. */
tsr_image job_edges(cli_job *job);

/* The defaults, with the voting options and the mask. With --guided this times the gradients. */
tsr_hough_lines_params job_voting(cli_job *job);

#endif
