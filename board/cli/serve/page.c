/* Gives the page what its viewers wait for of each frame, and nothing else. */
#include "board/cli/serve/page.h"
#include "board/cli/json.h"
#include "board/cli/levels.h"
#include "board/cli/report.h"
#include "board/cli/serve/pictures.h"
#include "board/cli/serve/server.h"
#include "board/cli/serve/status.h"
#include "board/cli/serve/tuning.h"
#include "board/cli/stop.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum {
    STOP_POLL_MS = 100,
    FAREWELL_MS = 500 /* the page asks for the status twice in this time */
};

static bool is_open;
static bool owes_answer;

static struct {
    bool is_shown;
    bool wants[FEED_COUNT];
    bool has[VIEW_COUNT];
    parcel *results;
} frame;

static void announce_end(const char *how, const char *detail)
{
    char text[1024];
    snprintf(text, sizeof text, "the run has %s: %.900s", how, detail);
    set_farewell(text);
}

void show_outcome(const char *text)
{
    announce_end("ended", text);
}

static void close_after(int farewell_ms)
{
    if (!is_open)
        return;
    is_open = false;
    stop_encoder();
    close_exchange();
    poll(NULL, 0, farewell_ms);
    stop_server();
}

void close_page(void)
{
    close_after(0);
}

/* Whoever watches from a phone does not see the terminal. */
static void close_at_exit(void)
{
    if (*fatal_cause())
        announce_end("failed", fatal_cause());
    close_after(has_had_visitor() ? FAREWELL_MS : 0);
}

void open_page(cli_job *job)
{
    open_exchange();
    is_open = true;
    atexit(close_at_exit);
    /* The new threads inherit this mask. So they leave Ctrl-C to this one, and a viewer that has
     * gone is not taken for a closed pipe. */
    sigset_t blocked, before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    start_encoder();
    start_server(job->serve_address);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void answer(const cli_job *job)
{
    publish_status(job);
    answer_change(latest_refusal());
    owes_answer = false;
}

/* Gives whether the settings have changed. */
static bool take_requests(cli_job *job)
{
    if (is_lacking(FEED_STATUS))
        publish_status(job);
    const char *request = collect_change();
    owes_answer = request && try_change(job, request);
    if (request && !owes_answer)
        answer(job);
    return owes_answer;
}

void heed_page(cli_job *job)
{
    /* Before the first frame there are no settings to go back to. */
    if (!is_open || job->mode->is_still || job->frame_index == 0)
        return;
    /* No frame has come to try the last change on. Waiting longer would lock out the one that
     * brings frames back, such as a shorter exposure. */
    if (owes_answer)
        answer(job);
    take_requests(job);
}

void keep_video_time(const cli_job *job)
{
    static int64_t stamp_before_ns, shown_ns;
    if (!is_open)
        return;
    /* Numbered pictures have no times. */
    const double fps = job->camera_params.fps > 0 ? job->camera_params.fps : USUAL_FPS;
    const double gap_s = (double)(job->frame->timestamp_ns - stamp_before_ns) / 1e9;
    const int64_t due_ns = shown_ns + (int64_t)(1e9 * fmin(gap_s > 0 ? gap_s : 1 / fps, 1));
    const int64_t now_ns = tsr_camera_clock_ns();
    stamp_before_ns = job->frame->timestamp_ns;
    shown_ns = due_ns > now_ns ? due_ns : now_ns;
    const struct timespec wake = {(time_t)(shown_ns / 1000000000), (long)(shown_ns % 1000000000)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL);
}

void run_on_trial(cli_job *job, cli_work *work)
{
    if (!is_on_trial()) {
        work(job);
        return;
    }
    cli_failure failure;
    if (succeeds(work, job, &failure)) {
        pass_trial();
    } else {
        abandon_timed_run();
        drop_frame_report(job);
        fail_trial(job, failure.cause);
        job->is_quiet = job->is_repeated;
        work(job);
    }
    answer(job);
}

static bool lacks_picture(void)
{
    return is_lacking(FEED_OVERLAY) || is_lacking(FEED_MASK) || is_lacking(FEED_PLAIN);
}

bool page_wants_repeat(cli_job *job)
{
    while (is_open && !stop_requested()) {
        const bool is_changed = take_requests(job);
        if (is_changed || lacks_picture()) {
            job->is_repeated = true;
            job->is_quiet = !is_changed;
            return true;
        }
        await_demand(STOP_POLL_MS);
    }
    return false;
}

static void publish_excuse(feed_name view, const char *text)
{
    parcel *excuse = check_memory(new_parcel());
    excuse->is_excuse = true;
    fputs(text, excuse->stream);
    publish(view, excuse, current_edition());
}

void decline_repeat(cli_job *job, const char *cause)
{
    if (is_on_trial()) {
        fail_trial(job, cause);
        answer(job);
    }
    for (feed_name view = FEED_OVERLAY; view < VIEW_COUNT; view++)
        if (is_lacking(view))
            publish_excuse(view, cause);
}

bool begin_page_frame(cli_job *job)
{
    if (!is_open)
        return false;
    frame.is_shown = !job->is_repeated || job->is_last_input;
    for (feed_name view = FEED_OVERLAY; view < VIEW_COUNT; view++) {
        frame.wants[view] = frame.is_shown && (job->is_quiet ? is_lacking(view) : is_awaited(view));
        frame.has[view] = false;
    }
    job->is_watched = frame.wants[FEED_OVERLAY];
    /* A picture's results are kept, which costs less than running it again. */
    frame.wants[FEED_RESULTS] =
        frame.is_shown && !job->is_quiet && (job->mode->is_still || is_awaited(FEED_RESULTS));
    return frame.wants[FEED_RESULTS];
}

void show_overlay(cli_job *job, const tsr_image *picture)
{
    frame.has[FEED_OVERLAY] = true;
    if (frame.wants[FEED_OVERLAY])
        copy_picture(job, FEED_OVERLAY, picture);
}

void show_mask(cli_job *job, const tsr_image *mask)
{
    frame.has[FEED_MASK] = true;
    if (frame.wants[FEED_MASK])
        copy_mask(job, mask);
}

void show_results(json_object *results)
{
    if (!frame.wants[FEED_RESULTS])
        return;
    release_parcel(frame.results);
    frame.results = check_memory(new_parcel());
    json_write(frame.results->stream, results);
}

/* The plain picture also stands in for an overlay that the command lacks. */
static void send_view(cli_job *job, feed_name view)
{
    if (view == FEED_MASK && !frame.has[view]) {
        publish_excuse(view, "this run makes no mask");
        return;
    }
    if (!frame.has[view]) {
        const tsr_image plain = opaque_frame(job);
        copy_picture(job, view, &plain);
    }
    send_picture(view);
}

void end_page_frame(cli_job *job)
{
    if (!is_open || !frame.is_shown)
        return;
    if (!job->is_quiet) {
        begin_edition();
        survey_options(job);
        note_frame(job, frame.has[FEED_MASK]);
    }
    for (feed_name view = FEED_OVERLAY; view < VIEW_COUNT; view++)
        if (frame.wants[view])
            send_view(job, view);
    if (frame.results)
        publish(FEED_RESULTS, frame.results, current_edition());
    frame.results = NULL;
    if (is_lacking(FEED_STATUS))
        publish_status(job);
}
