/* Brings deep frames to 8 bits, by --scale or else automatically. Such a frame is one or three host
 * images of one channel each. */
#ifndef TARSIER_CLI_SCALE_H
#define TARSIER_CLI_SCALE_H

#include "board/cli/job.h"
#include "board/common/formats.h"

/* For the option. */
bool parse_scale(const char *text);

/* Fills TSR_GRAY8 or the colours of an RGB format, and gives the range. Once for each frame. */
tsr_value_range scale_frame(const cli_job *job, const tsr_image *channels, size_t count,
                            const tsr_image *destination);

#endif
