/* Ctrl-C, a request to terminate, a lost terminal and a closed pipe all end a stream after the
 * current frame. */
#ifndef TARSIER_CLI_STOP_H
#define TARSIER_CLI_STOP_H

#include <stdbool.h>

void watch_for_stop(void);
bool stop_requested(void);

/* Whether the reader of an output, or the terminal, has gone, which is why a write failed. */
bool pipe_closed(void);

/* A run that is stuck is killed some seconds after a request. This says that it is not. */
void acknowledge_stop(void);

#endif
