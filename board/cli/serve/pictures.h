/* Makes JPEGs of a frame's pictures on a thread of its own, so that the frame pays only for a copy.
 */
#ifndef TARSIER_CLI_SERVE_PICTURES_H
#define TARSIER_CLI_SERVE_PICTURES_H

#include "board/cli/job.h"
#include "board/cli/serve/exchange.h"

void start_encoder(void);
void stop_encoder(void);

/* Keep a copy of a view that is_awaited(). The mask is put in its place in the frame. */
void copy_picture(cli_job *job, feed_name view, const tsr_image *picture);
void copy_mask(cli_job *job, const tsr_image *mask);

/* Has the copy encoded, and published as the current edition. */
void send_picture(feed_name view);

#endif
