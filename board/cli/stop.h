/* Ctrl-C, a request to terminate and a lost terminal end the program at once, by that signal, until
 * a stream has begun. Then they, like a closed pipe, end the stream after the current frame, and
 * only a second Ctrl-C ends it at once. */
#ifndef TARSIER_CLI_STOP_H
#define TARSIER_CLI_STOP_H

#include <stdbool.h>

void watch_for_stop(void);

/* From now on the frames so far are a result worth finishing. */
void stop_between_frames(void);

bool stop_requested(void);

/* Whether the reader of an output, or the terminal, has gone, which is why a write failed. */
bool pipe_closed(void);

/* These go around the making of a hidden draft, which is then removed if the program ends at once.
 * `draft` is NULL if there is none. */
void hold_stop(void);
void release_stop(const char *draft);

/* A run that is stuck is killed some seconds after a request. This says that it is not. */
void acknowledge_stop(void);

#endif
