#include "board/cli/events.h"
#include "board/cli/command.h"
#include "board/cli/levels.h"
#include "board/cli/stop.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/events.h>

static const char *pattern;
static tsr_event_recorder_params params = TSR_EVENT_RECORDER_DEFAULTS;
static tsr_event_recorder *recorder;

const cli_option event_options[] = {
    {"events", "PATTERN", "record each spell of motion, such as to clip%03d.mp4; replaces no file",
     .text = &pattern},
    {"lead-in", "SECONDS", "of each clip, before the motion", .real = &params.lead_in_s, .most = 60,
     .is_fixed = true},
    {"lead-out", "SECONDS", "without motion, after which a clip ends", .real = &params.lead_out_s,
     .most = 3600, .needs = "events"},
    {0},
};

/* After a failure too, which keeps the clip so far. */
static void destroy_recorder(void)
{
    tsr_event_recorder_destroy(recorder);
}

void check_event_options(void)
{
    if (!pattern && (option_given("lead-in") || option_given("lead-out")))
        fail_usage("--%s needs --events", option_given("lead-in") ? "lead-in" : "lead-out");
}

bool plan_events(void)
{
    if (!pattern)
        return false;
    tsr_error error;
    check_error(tsr_event_recorder_create(pattern, &params, &recorder, &error), &error);
    atexit(destroy_recorder);
    return true;
}

void end_event(void)
{
    tsr_error error;
    if (recorder && tsr_event_recorder_finish(recorder, &error) != TSR_OK)
        fail("%s", error.text);
}

static double frame_rate(const cli_job *job)
{
    if (job->mode->fps > 0)
        return job->mode->fps;
    return job->camera_params.fps > 0 ? job->camera_params.fps : USUAL_FPS;
}

static void report_clip(cli_job *job, const char *clip)
{
    static char last[PATH_MAX];
    static unsigned long long count;
    if (clip && strcmp(clip, last) != 0) {
        snprintf(last, sizeof last, "%s", clip);
        count++;
    }
    summarize(job, "; %llu clip%s", count, count == 1 ? "" : "s");
    if (count > 0)
        summarize(job, ", the last %s", last);
    if (clip && job->result)
        json_put_text(job->result, "clip", last);
}

void record_events(cli_job *job, bool has_motion)
{
    const tsr_image frame = opaque_frame(job);
    tsr_error error;
    params.fps = frame_rate(job);
    check_error(tsr_event_recorder_adjust(recorder, &params, &error), &error);
    if (has_motion)
        stop_between_frames();
    check_error(
        tsr_event_recorder_update(recorder, &frame, has_motion, job->frame->timestamp_ns, &error),
        &error);
    report_clip(job, tsr_event_recorder_clip(recorder));
}
