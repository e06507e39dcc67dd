/* A frame as the library's statistics take it, with the way back to the frame's own units. */
#ifndef TARSIER_CLI_MEASURED_H
#define TARSIER_CLI_MEASURED_H

#include "board/cli/job.h"

/* Arrays of floats or signed integers are spread over the levels of TSR_GRAY16. That is exact for
 * integers that span no more. All other frames are measured as they are. */
typedef struct measured_frame {
    tsr_image values;             /* the region in its own units; in 8 bits with --scale */
    tsr_image levels;             /* the same in a format of statistics.h */
    tsr_statistics_params params; /* the mask is --mask, less the pixels that are not finite */
    double zero, step;            /* a level stands for zero + level * step */
} measured_frame;

/* The images last until the frame's end. */
measured_frame job_measured(cli_job *job, tsr_statistics_channel channel);

static inline double value_of_level(const measured_frame *frame, double level)
{
    return frame->zero + level * frame->step;
}

#endif
