#include "board/cli/stop.h"

#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <tarsier/camera.h>
#include <unistd.h>

enum {
    GRACE_SECONDS = 10,
    ECHO_MS = 50 /* timeout(1) and sudo can deliver one signal twice */
};

static atomic_bool is_gentle;
static atomic_bool requested;
static atomic_bool closed;
static atomic_uint first_interrupt_ms; /* 0 before the first Ctrl-C */

/* A handler can run on any thread, so blocking signals would not hold it back. */
static atomic_bool is_held;
static atomic_int held_signal;

/* The latest two, since a run can write a mask beside its picture. */
static struct {
    atomic_bool exists;
    char path[PATH_MAX];
} drafts[2];
static size_t newest_draft;

static void end_at_once(int number)
{
    for (size_t i = 0; i < 2; i++)
        if (drafts[i].exists)
            unlink(drafts[i].path);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    _exit(128 + number); /* a container's first process is immune to its own signals */
}

static bool is_second_interrupt(int number)
{
    if (number != SIGINT)
        return false;
    const unsigned now_ms = (unsigned)(tsr_camera_clock_ns() / 1000000);
    unsigned first_ms = 0;
    return !atomic_compare_exchange_strong(&first_interrupt_ms, &first_ms, now_ms ? now_ms : 1) &&
           now_ms - first_ms > ECHO_MS;
}

static void on_signal(int number)
{
    if (number == SIGPIPE || number == SIGHUP)
        closed = true;
    if (is_second_interrupt(number) || (!is_gentle && number != SIGPIPE)) {
        held_signal = number;
        if (!is_held)
            end_at_once(number);
    }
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
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = end_at_once}, NULL);
}

void stop_between_frames(void)
{
    is_gentle = true;
}

bool stop_requested(void)
{
    return requested;
}

bool pipe_closed(void)
{
    return closed;
}

void hold_stop(void)
{
    is_held = true;
    newest_draft ^= 1;
    drafts[newest_draft].exists = false;
}

void release_stop(const char *draft)
{
    snprintf(drafts[newest_draft].path, PATH_MAX, "%s", draft ? draft : "");
    drafts[newest_draft].exists = draft != NULL;
    is_held = false;
    if (held_signal)
        end_at_once(held_signal);
}

void acknowledge_stop(void)
{
    requested = true;
    alarm(0);
}
