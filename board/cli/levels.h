/* What the numbers of the current frame mean: its colour space, its scale if it has more than 8
 * bits, and its transparency. The images are whole frames on the host, and last until the frame
 * ends. Commands use the views of job.h, which are made from these. */
#ifndef TARSIER_CLI_LEVELS_H
#define TARSIER_CLI_LEVELS_H

#include "board/cli/job.h"
#include "board/cli/options.h"

/* --scale and --color-space. */
extern const cli_option level_options[];

/* Whether it is one of those, and means nothing for the current frame. */
bool is_idle_level_option(const cli_job *job, const char *name);

/* Sets job->image. */
void begin_frame_levels(cli_job *job);

/* Reports the scale, if the frame needed one. */
void end_frame_levels(cli_job *job);

/* TSR_GRAY8, RGB or YUV. */
tsr_image frame_in_8_bits(const cli_job *job);

/* The values that this makes black and white; both are 0 for a frame of 8 bits. */
tsr_value_range frame_scale(const cli_job *job);

/* The frame in 8 bits, with what is transparent laid over mid grey. */
tsr_image opaque_frame(const cli_job *job);

/* Sets the channels of a deep frame in its own units, likewise opaque, and gives their count: 1 or
 * 3, or 0 for a frame of 8 bits. */
size_t deep_channels(const cli_job *job, tsr_image channels[3]);

/* Wrong usage if -o is .npy, and `source` is an array of measures that was scaled to 8 bits
 * unasked. Arrays from 0 to 1 or to 255 are pictures, and pass. */
void refuse_losing_units(const cli_job *job, const tsr_image *source);

/* Whether the frame's fourth channel, if it has one, is transparency. */
bool frame_has_true_alpha(const cli_job *job);

#endif
