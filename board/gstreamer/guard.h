/* The plugin's side of board/common/host.h: fail() ends the work on a frame, not the process. */
#ifndef TARSIER_GSTREAMER_GUARD_H
#define TARSIER_GSTREAMER_GUARD_H

#include "board/common/checks.h"

typedef struct failure {
    char cause[2048];
} failure;

/* False if `work` failed. It is left by longjmp(), so it may hold no lock, and no memory that its
 * argument does not lead to. */
bool run_guarded(void (*work)(void *argument), void *argument, failure *failed);

/* Sets painter() for the rest of the work. */
void paint_with(tsr_context *context);

#endif
