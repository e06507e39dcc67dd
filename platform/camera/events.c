#include "core/base/params.h"
#include "platform/camera/file_type.h"
#include "platform/common/context.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <tarsier/events.h>

enum {
    MOST_HELD_PIXELS = 1 << 29,
    SLACK_NS = 1000000 /* timestamps are rounded */
};

#define LONGEST_STEP_NS (UINT64_C(1) << 50) /* 13 days */

/* The last frames that are in no clip lie in a ring. */
typedef struct slot {
    struct slot *next;
    tsr_image image;
    uint64_t time_ns;
    bool is_used;
} slot;

struct tsr_event_recorder {
    tsr_event_recorder_params params;
    tsr_context *context;
    tsr_image shape; /* the size and formats of the ring's frames and the clip's */
    slot *newest;    /* its `next` is the oldest */
    size_t slots;
    int64_t timestamp_ns;       /* the latest frame's, on the caller's clock */
    uint64_t now_ns, motion_ns; /* on a clock that always goes on */
    tsr_video *clip;
    uint64_t next_number;
    char path[PATH_MAX];
    char pattern[];
};

static tsr_status refuse_null(const char *name, tsr_error *error)
{
    return tsr_error_set(error, TSR_ERROR_INVALID, "%s is NULL", name);
}

/* The ring */

static double most_slots(const tsr_image *frame)
{
    return fmin(floor((double)MOST_HELD_PIXELS / frame->width / frame->height), UINT16_MAX);
}

/* It becomes the oldest. */
static tsr_status add_slot(tsr_event_recorder *recorder, const tsr_image *frame, tsr_error *error)
{
    slot *added = calloc(1, sizeof *added);
    if (!added)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    const tsr_status status =
        tsr_image_allocate(frame->width, frame->height, frame->format, &added->image, error);
    if (status != TSR_OK) {
        free(added);
        return status;
    }
    added->image.color_space = frame->color_space;
    if (!recorder->newest)
        recorder->newest = added->next = added;
    added->next = recorder->newest->next;
    recorder->newest->next = added;
    recorder->slots++;
    return TSR_OK;
}

static void free_ring(tsr_event_recorder *recorder)
{
    for (slot *each = recorder->newest; recorder->slots > 0; recorder->slots--) {
        slot *next = each->next;
        tsr_image_free(&each->image);
        free(each);
        each = next;
    }
    recorder->newest = NULL;
}

static tsr_status reserve_ring(tsr_event_recorder *recorder, const tsr_image *frame,
                               tsr_error *error)
{
    const double seconds = (double)recorder->params.lead_in_s;
    const double count = ceil(seconds * recorder->params.fps);
    if (count > most_slots(frame))
        return tsr_error_set(
            error, TSR_ERROR_INVALID,
            "a lead-in of %g s would hold %.0f frames of %dx%d in memory; the limit is %.0f",
            seconds, count, frame->width, frame->height, most_slots(frame));
    tsr_status status = TSR_OK;
    while (status == TSR_OK && (double)recorder->slots < count)
        status = add_slot(recorder, frame, error);
    return status;
}

static bool is_within(const tsr_event_recorder *recorder, uint64_t time_ns, float seconds,
                      double slack_ns)
{
    return (double)(recorder->now_ns - time_ns) <= (double)seconds * 1e9 + slack_ns;
}

/* The ring grows if frames come faster than `fps` said. */
static tsr_status hold(tsr_event_recorder *recorder, const tsr_image *frame, tsr_error *error)
{
    if (!recorder->newest)
        return TSR_OK;
    const slot *oldest = recorder->newest->next;
    tsr_status status = TSR_OK;
    if (oldest->is_used && (double)recorder->slots < most_slots(frame) &&
        is_within(recorder, oldest->time_ns, recorder->params.lead_in_s, -SLACK_NS))
        status = add_slot(recorder, frame, error);
    if (status != TSR_OK)
        return status;
    slot *taken = recorder->newest = recorder->newest->next;
    status = tsr_convert(recorder->context, frame, &taken->image);
    taken->time_ns = recorder->now_ns;
    taken->is_used = status == TSR_OK;
    return tsr_relay(recorder->context, status, error);
}

/* Clips */

/* Y4M has its own name only once it is whole. */
static bool is_taken(const char *path)
{
    const char *extension = tsr_extension_of(path);
    char draft[PATH_MAX + sizeof ".partial"];
    (void)snprintf(draft, sizeof draft, "%.*s.partial%s", (int)(strlen(path) - strlen(extension)),
                   path, extension);
    struct stat file;
    return lstat(path, &file) == 0 || lstat(draft, &file) == 0;
}

static tsr_status open_clip(tsr_event_recorder *recorder, tsr_error *error)
{
    char *path = recorder->path;
    for (;; recorder->next_number++) {
        if (!tsr_numbered_path(recorder->pattern, recorder->next_number, path, PATH_MAX) ||
            !tsr_path_is_video(path)) {
            tsr_error_set(error, TSR_ERROR_INVALID,
                          "events must go to numbered videos, such as clip%%03d.mp4");
            return tsr_error_prefix(error, TSR_ERROR_INVALID, recorder->pattern);
        }
        if (!is_taken(path))
            return tsr_video_open(path, recorder->params.fps, &recorder->clip, error);
    }
}

static tsr_status begin_clip(tsr_event_recorder *recorder, tsr_error *error)
{
    tsr_status status = open_clip(recorder, error);
    recorder->next_number += status == TSR_OK;
    const slot *each = recorder->newest;
    for (size_t i = 0; i < recorder->slots && status == TSR_OK; i++) {
        each = each->next;
        if (each->is_used &&
            is_within(recorder, each->time_ns, recorder->params.lead_in_s, SLACK_NS))
            status =
                tsr_video_write_at(recorder->clip, &each->image, (int64_t)each->time_ns, error);
    }
    return status;
}

tsr_status tsr_event_recorder_finish(tsr_event_recorder *recorder, tsr_error *error)
{
    if (!recorder)
        return refuse_null("recorder", error);
    slot *each = recorder->newest;
    for (size_t i = 0; i < recorder->slots; i++, each = each->next)
        each->is_used = false;
    tsr_video *finished = recorder->clip;
    recorder->clip = NULL;
    return finished ? tsr_video_commit(finished, error) : TSR_OK;
}

const char *tsr_event_recorder_clip(const tsr_event_recorder *recorder)
{
    return recorder && recorder->clip ? recorder->path : NULL;
}

/* Frames */

/* What no clip could take is refused now, and not at the first motion. */
static tsr_status check_frame(const tsr_event_recorder *recorder, const tsr_image *frame,
                              tsr_error *error)
{
    const tsr_format format = frame->format;
    if (!frame->planes[0].data || !tsr_image_bytes(frame->width, frame->height, format))
        return tsr_error_set(error, TSR_ERROR_INVALID, "the frame is no valid host image");
    if (format == TSR_GRAY8 || tsr_format_is_rgb(format) || tsr_format_is_yuv(format) ||
        (format == TSR_GRAY16 && tsr_file_type_of(recorder->path) == TSR_FILE_Y4M))
        return TSR_OK;
    return tsr_error_set(error, TSR_ERROR_INVALID, "a %s clip cannot hold %s pixels",
                         tsr_extension_of(recorder->path), tsr_format_name(format));
}

/* A clip holds frames of one kind. */
static tsr_status make_room(tsr_event_recorder *recorder, const tsr_image *frame, tsr_error *error)
{
    const tsr_image before = recorder->shape;
    tsr_status status = TSR_OK;
    if (frame->width != before.width || frame->height != before.height ||
        frame->format != before.format || frame->color_space != before.color_space) {
        status = tsr_event_recorder_finish(recorder, error);
        free_ring(recorder);
        recorder->shape = *frame;
    }
    return status == TSR_OK ? reserve_ring(recorder, frame, error) : status;
}

static void advance_clock(tsr_event_recorder *recorder, int64_t timestamp_ns)
{
    const uint64_t step_ns = timestamp_ns > recorder->timestamp_ns
                                 ? (uint64_t)timestamp_ns - (uint64_t)recorder->timestamp_ns
                                 : (uint64_t)llround(1e9 / recorder->params.fps);
    recorder->now_ns += step_ns < LONGEST_STEP_NS ? step_ns : LONGEST_STEP_NS;
    recorder->timestamp_ns = timestamp_ns;
}

tsr_status tsr_event_recorder_update(tsr_event_recorder *recorder, const tsr_image *frame,
                                     bool has_motion, int64_t timestamp_ns, tsr_error *error)
{
    if (!recorder || !frame)
        return refuse_null(recorder ? "frame" : "recorder", error);
    error = tsr_error_or_threads(error);
    tsr_status status = check_frame(recorder, frame, error);
    if (status == TSR_OK)
        status = make_room(recorder, frame, error);
    if (status != TSR_OK)
        return status;
    advance_clock(recorder, timestamp_ns);
    if (has_motion)
        recorder->motion_ns = recorder->now_ns;
    if (has_motion && !recorder->clip)
        status = begin_clip(recorder, error);
    else if (recorder->clip &&
             !is_within(recorder, recorder->motion_ns, recorder->params.lead_out_s, SLACK_NS))
        status = tsr_event_recorder_finish(recorder, error);
    if (status != TSR_OK)
        return status;
    if (recorder->clip)
        return tsr_video_write_at(recorder->clip, frame, (int64_t)recorder->now_ns, error);
    return hold(recorder, frame, error);
}

/* The recorder */

static tsr_status check_range(const char *name, double value, double least, double most,
                              tsr_error *error)
{
    if (value >= least && value <= most)
        return TSR_OK;
    return tsr_error_set(error, TSR_ERROR_INVALID, "%s is %g; it must be %g to %.0f", name, value,
                         least, most);
}

tsr_status tsr_event_recorder_adjust(tsr_event_recorder *recorder,
                                     const tsr_event_recorder_params *params, tsr_error *error)
{
    if (!recorder)
        return refuse_null("recorder", error);
    tsr_event_recorder_params read = TSR_EVENT_RECORDER_DEFAULTS;
    tsr_status status = tsr_read_params(error, params, &read, sizeof read);
    read.fps = read.fps != 0 ? read.fps : 30;
    if (status == TSR_OK)
        status = check_range("lead_in_s", (double)read.lead_in_s, 0, 60, error);
    if (status == TSR_OK)
        status = check_range("lead_out_s", (double)read.lead_out_s, 0, 3600, error);
    if (status == TSR_OK)
        status = check_range("fps", read.fps, 1e-3, 1e6, error);
    if (status == TSR_OK)
        recorder->params = read;
    return status;
}

tsr_status tsr_event_recorder_create(const char *pattern, const tsr_event_recorder_params *params,
                                     tsr_event_recorder **recorder, tsr_error *error)
{
    if (recorder)
        *recorder = NULL;
    if (!recorder || !pattern)
        return refuse_null(recorder ? "pattern" : "recorder", error);
    error = tsr_error_or_threads(error);
    const size_t pattern_bytes = strlen(pattern) + 1;
    tsr_event_recorder *made = calloc(1, sizeof *made + pattern_bytes);
    if (!made)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    memcpy(made->pattern, pattern, pattern_bytes);
    tsr_status status = tsr_event_recorder_adjust(made, params, error);
    if (status == TSR_OK)
        status = tsr_keep_context(&made->context, error);
    if (status == TSR_OK)
        status = open_clip(made, error);
    tsr_video_discard(made->clip);
    made->clip = NULL;
    if (status == TSR_OK)
        *recorder = made;
    else
        tsr_event_recorder_destroy(made);
    return status;
}

void tsr_event_recorder_destroy(tsr_event_recorder *recorder)
{
    if (!recorder)
        return;
    (void)tsr_event_recorder_finish(recorder, NULL);
    free_ring(recorder);
    tsr_context_destroy(recorder->context);
    free(recorder);
}
