/* Threads started while signals are blocked leave them to the program's own threads, so that
 * Ctrl-C interrupts a wait for a frame. */
#ifndef TARSIER_CAMERA_SIGNALS_H
#define TARSIER_CAMERA_SIGNALS_H

#include <signal.h>

static inline sigset_t tsr_block_signals(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

static inline void tsr_restore_signals(const sigset_t *before)
{
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

#endif
