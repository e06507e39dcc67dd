#include "board/cli/events.h"
#include "board/cli/command.h"
#include "board/cli/levels.h"
#include "board/cli/output.h"
#include "board/cli/stop.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tarsier/video.h>

enum {
    MOST_HELD_PIXELS = 1 << 29
};

static const char *pattern;
static float lead_in_s = 1, lead_out_s = 2;

const cli_option event_options[] = {
    {"events", "PATTERN", "record each spell of motion, such as to clip%03d.mp4; replaces no file",
     .text = &pattern},
    {"lead-in", "SECONDS", "of each clip, before the motion", .real = &lead_in_s, .most = 60,
     .is_fixed = true},
    {"lead-out", "SECONDS", "without motion, after which a clip ends", .real = &lead_out_s,
     .most = 3600, .needs = "events"},
    {0},
};

typedef struct held_frame {
    tsr_image image;
    int64_t time_ns;
} held_frame;

/* The last frames that are in no clip. */
static struct {
    held_frame *frames;
    size_t capacity, first, count;
    tsr_image shape;
} held;

static tsr_video *clip;
static char clip_path[PATH_MAX];
static uint64_t next_number, clip_count;

static bool is_taken(const char *path, const char *output)
{
    struct stat file;
    return lstat(path, &file) == 0 || (output && strcmp(path, output) == 0) ||
           (mask_output_name && strcmp(path, mask_output_name) == 0);
}

/* A program that is started again goes on after its earlier clips. */
static void open_clip(double fps, const char *output)
{
    for (;; next_number++) {
        if (!tsr_numbered_path(pattern, next_number, clip_path, sizeof clip_path) ||
            !tsr_path_is_video(clip_path))
            fail_usage("--events %s must name numbered videos, such as clip%%03d.mp4", pattern);
        if (!is_taken(clip_path, output))
            break;
    }
    tsr_error error;
    check_error(tsr_video_open(clip_path, fps, &clip, &error), &error);
}

/* After a failure, which has been reported. */
static void keep_clip(void)
{
    if (clip)
        (void)tsr_video_commit(clip, NULL);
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
    /* A missing folder should show now, and not when the burglar comes. */
    open_clip(0, NULL);
    tsr_video_discard(clip);
    clip = NULL;
    atexit(keep_clip);
    return true;
}

void end_event(void)
{
    tsr_video *finished = clip;
    tsr_error error;
    clip = NULL;
    held.count = 0;
    if (finished && tsr_video_commit(finished, &error) != TSR_OK)
        fail("%s", error.text);
}

static double frame_rate(const cli_job *job)
{
    if (job->mode->fps > 0)
        return job->mode->fps;
    return job->camera_params.fps > 0 ? job->camera_params.fps : USUAL_FPS;
}

/* It goes on where the source's own clock does not: from picture to picture, or input to input. */
static int64_t advance_clock(const cli_job *job)
{
    static int64_t now_ns, last_stamp_ns;
    const int64_t step_ns = job->frame->timestamp_ns - last_stamp_ns;
    last_stamp_ns = job->frame->timestamp_ns;
    now_ns += step_ns > 0 ? step_ns : llround(1e9 / frame_rate(job));
    return now_ns;
}

/* A clip holds frames of one kind. */
static void make_room(const cli_job *job, const tsr_image *frame)
{
    if (frame->width == held.shape.width && frame->height == held.shape.height &&
        frame->format == held.shape.format && frame->color_space == held.shape.color_space)
        return;
    end_event();
    for (size_t i = 0; i < held.capacity; i++)
        tsr_image_free(&held.frames[i].image);
    free(held.frames);
    const double count = ceil((double)lead_in_s * frame_rate(job));
    const double most = floor((double)MOST_HELD_PIXELS / frame->width / frame->height);
    if (count > most || count > UINT16_MAX)
        fail_usage("--lead-in %g would hold %.0f frames of %dx%d in memory; the limit is %.0f",
                   (double)lead_in_s, count, frame->width, frame->height, fmin(most, UINT16_MAX));
    held.shape = *frame;
    held.first = 0;
    held.capacity = (size_t)count;
    held.frames = check_memory(calloc(held.capacity + 1, sizeof *held.frames));
    for (size_t i = 0; i < held.capacity; i++) {
        reserve_image(&held.frames[i].image, frame->width, frame->height, frame->format);
        held.frames[i].image.color_space = frame->color_space;
    }
}

static void hold(const cli_job *job, const tsr_image *frame, int64_t now_ns)
{
    if (held.capacity == 0)
        return;
    held_frame *slot = &held.frames[(held.first + held.count) % held.capacity];
    check(job->cpu_context, tsr_convert(job->cpu_context, frame, &slot->image));
    slot->time_ns = now_ns;
    if (held.count < held.capacity)
        held.count++;
    else
        held.first = (held.first + 1) % held.capacity;
}

static void write_frame(const tsr_image *frame, int64_t time_ns)
{
    tsr_error error;
    if (tsr_video_write_at(clip, frame, time_ns, &error) != TSR_OK)
        fail("%s", error.text);
}

/* Timestamps are rounded, so a millisecond more still counts. */
static bool is_within(int64_t span_ns, float seconds)
{
    return (double)span_ns <= (double)seconds * 1e9 + 1e6;
}

static void begin_event(const cli_job *job, int64_t now_ns)
{
    stop_between_frames();
    open_clip(frame_rate(job), job->output);
    next_number++;
    clip_count++;
    for (size_t i = 0; i < held.count; i++) {
        const held_frame *each = &held.frames[(held.first + i) % held.capacity];
        if (is_within(now_ns - each->time_ns, lead_in_s))
            write_frame(&each->image, each->time_ns);
    }
}

void record_events(cli_job *job, bool has_motion)
{
    static int64_t last_motion_ns;
    const tsr_image frame = opaque_frame(job);
    const int64_t now_ns = advance_clock(job);
    make_room(job, &frame);
    if (has_motion)
        last_motion_ns = now_ns;
    if (clip && !is_within(now_ns - last_motion_ns, lead_out_s))
        end_event();
    if (has_motion && !clip)
        begin_event(job, now_ns);
    if (clip)
        write_frame(&frame, now_ns);
    else
        hold(job, &frame, now_ns);
    summarize(job, "; %llu clip%s", (unsigned long long)clip_count, clip_count == 1 ? "" : "s");
    if (clip_count > 0)
        summarize(job, ", the last %s", clip_path);
    if (clip && job->result)
        json_put_text(job->result, "clip", clip_path);
}
