/* What undistort and warp share: how pixels are sampled, and in which form. */
#ifndef TARSIER_CLI_SAMPLING_H
#define TARSIER_CLI_SAMPLING_H

#include "board/cli/job.h"
#include "board/cli/options.h"

extern const cli_option sampling_options[];

/* Wrong usage if those options contradict one another. */
void check_sampling_options(void);

/* The region with its depth, YUV or alpha, as far as the output can hold them. */
tsr_image job_sampled_source(cli_job *job);

/* The library samples no signed or float arrays. To take the nearest is only to copy bytes, so they
 * are viewed as a format of the same size. Other images stay as they are. */
tsr_image as_sampled(const tsr_image *image);

/* What the options say, for that image. */
tsr_warp_params sampling_params(const tsr_image *source);

/* Room for the result in the source's format, kept from frame to frame. */
const tsr_image *sampled_result(const tsr_image *source, int32_t width, int32_t height);

#endif
