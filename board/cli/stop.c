#include "board/cli/stop.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

enum {
    GRACE_SECONDS = 10
};

static atomic_bool requested;
static atomic_bool closed;

static void on_signal(int number)
{
    if (number == SIGPIPE || number == SIGHUP)
        closed = true;
    if (!atomic_exchange(&requested, true))
        alarm(GRACE_SECONDS);
}

void watch_for_stop(void)
{
    /* Writes go on after the handler, so that no line or frame is left half done. */
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
    struct sigaction inherited; /* nohup asks to go on */
    if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool stop_requested(void)
{
    return requested;
}

bool pipe_closed(void)
{
    return closed;
}

void acknowledge_stop(void)
{
    requested = true;
    alarm(0);
}
