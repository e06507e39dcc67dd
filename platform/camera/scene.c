/* The scene as a source. Given a frame rate, it keeps time and drops frames as a camera does. */
#include "platform/camera/scene_picture.h"
#include "platform/camera/source.h"

#include <string.h>
#include <time.h>

typedef struct scene_state {
    tsr_image backdrop;
    tsr_image picture;
    uint64_t sequence; /* of the next frame */
    int64_t start_ns;  /* when the first frame was asked for */
} scene_state;

static bool claims(const char *name)
{
    return strcmp(name, "scene") == 0;
}

static tsr_status describe(int32_t index, tsr_camera_info *info)
{
    if (index > 0)
        return TSR_END;
    *info = (tsr_camera_info){.size = sizeof *info,
                              .name = "scene",
                              .description = "a moving picture that needs no hardware"};
    return TSR_OK;
}

static tsr_status open_scene(tsr_source *source, tsr_error *error)
{
    scene_state *state = source->state;
    const tsr_camera_params *params = &source->params;
    tsr_camera_mode *mode = &source->mode;
    mode->width = params->width ? params->width : 640;
    mode->height = params->height ? params->height : 480;
    mode->format = TSR_RGB;
    mode->is_live = params->fps > 0;
    mode->fps = mode->is_live ? params->fps : 30;
    tsr_status status =
        tsr_check_picture_size(mode->width, mode->height, params->max_pixels, error);
    if (status == TSR_OK)
        status = tsr_image_allocate(mode->width, mode->height, TSR_RGB, &state->backdrop, error);
    if (status == TSR_OK)
        status = tsr_image_allocate(mode->width, mode->height, TSR_RGB, &state->picture, error);
    if (status == TSR_OK)
        tsr_scene_draw_backdrop(&state->backdrop);
    return status;
}

/* Skips to the newest frame that is due, or sleeps until the next one is. */
static tsr_status keep_time(scene_state *state, double fps, int64_t deadline_ns, tsr_error *error)
{
    int64_t now_ns = tsr_camera_clock_ns();
    if (state->sequence == 0)
        state->start_ns = now_ns;
    uint64_t newest = (uint64_t)((double)(now_ns - state->start_ns) * fps / TSR_NS_PER_SECOND);
    if (newest >= state->sequence) {
        state->sequence = newest;
        return TSR_OK;
    }
    int64_t due_ns = state->start_ns + tsr_frame_time_ns(state->sequence, fps);
    int64_t wake_ns = due_ns < deadline_ns ? due_ns : deadline_ns;
    struct timespec wake = {(time_t)(wake_ns / TSR_NS_PER_SECOND),
                            (long)(wake_ns % TSR_NS_PER_SECOND)};
    bool interrupted = clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL) != 0;
    return interrupted || wake_ns < due_ns ? tsr_timed_out(error) : TSR_OK;
}

static tsr_status acquire(tsr_source *source, int64_t deadline_ns, tsr_frame *frame,
                          tsr_error *error)
{
    scene_state *state = source->state;
    const tsr_camera_mode *mode = &source->mode;
    tsr_status status = mode->is_live ? keep_time(state, mode->fps, deadline_ns, error) : TSR_OK;
    if (status != TSR_OK)
        return status;
    memcpy(state->picture.planes[0].data, state->backdrop.planes[0].data,
           tsr_image_bytes(mode->width, mode->height, TSR_RGB));
    tsr_scene_draw_motion(&state->picture, state->sequence);
    frame->image = state->picture;
    frame->sequence = state->sequence++;
    frame->timestamp_ns = state->start_ns + tsr_frame_time_ns(frame->sequence, mode->fps);
    return TSR_OK;
}

static void close_scene(tsr_source *source)
{
    scene_state *state = source->state;
    tsr_image_free(&state->backdrop);
    tsr_image_free(&state->picture);
}

const tsr_source_kind tsr_scene_source = {.name = "scene",
                                          .state_bytes = sizeof(scene_state),
                                          .claims = claims,
                                          .describe = describe,
                                          .open = open_scene,
                                          .acquire = acquire,
                                          .close = close_scene};
