#include "board/common/motion_sizes.h"
#include "board/gstreamer/blob_finder.h"
#include "board/gstreamer/element.h"

#include <tarsier/events.h>

typedef struct motion_settings {
    finder_settings finder; /* its sizes and `min_frames` come from the members below */
    motion_sizes sizes;
    int32_t min_frames;
    tsr_motion_params params;
    shared_text *events;
    tsr_event_recorder_params recording;
} motion_settings;

typedef struct motion_state {
    blob_finder finder;
    tsr_motion_detector *detector;
    tsr_event_recorder *recorder;
    char *pattern; /* the recorder's */
} motion_state;

static const motion_settings defaults = {{COMMON_DEFAULTS, .blobs = BLOB_DEFAULTS},
                                         {-1, -1, -1},
                                         3,
                                         TSR_MOTION_DEFAULTS,
                                         .recording = TSR_EVENT_RECORDER_DEFAULTS};

static const property properties[] = {
    {"min-area", "The least pixels in a blob; -1 for 1/4000 of the picture, or 16",
     FIELD(INTEGER, motion_settings, sizes.min_area), .least = -1, .most = INT32_MAX},
    {"min-frames", "List a blob once it has been seen this often",
     FIELD(INTEGER, motion_settings, min_frames), .least = 1, .most = UINT16_MAX},
    {"threshold", "A change must be beyond this many standard deviations of the noise",
     FIELD(FLOAT, motion_settings, params.threshold), .most = 16},
    {"min-contrast", "A change must be beyond this many grey levels",
     FIELD(INTEGER, motion_settings, params.min_contrast), .most = UINT8_MAX},
    {"min-share", "A change must be beyond this share of the background's level",
     FIELD(FLOAT, motion_settings, params.min_share), .most = 1},
    {"rate", "What has stopped is forgotten after 1/rate frames; 0 for never",
     FIELD(FLOAT, motion_settings, params.rate), .most = 1},
    {"adaptation", "How fast the background follows slow changes",
     FIELD(FLOAT, motion_settings, params.adaptation), .most = 1},
    {"max-sway", "The pixels that the camera may move in a frame",
     FIELD(INTEGER, motion_settings, params.max_sway), .most = TSR_MAX_SWAY},
    {"open", "Remove what a square of this odd side does not fit in; -1 is 3 at 640x480",
     FIELD(INTEGER, motion_settings, sizes.open_side), .least = -1,
     .most = TSR_MAX_MORPHOLOGY_SIDE},
    {"close", "Then fill gaps that such a square does not fit in; -1 is 7 at 640x480",
     FIELD(INTEGER, motion_settings, sizes.close_side), .least = -1,
     .most = TSR_MAX_MORPHOLOGY_SIDE},
    {"events", "Record each spell of motion, such as to clip%03d.mp4; replaces no file",
     FIELD(TEXT, motion_settings, events)},
    {"lead-in", "The seconds of each clip before the motion",
     FIELD(FLOAT, motion_settings, recording.lead_in_s), .most = 60},
    {"lead-out", "The seconds without motion after which a clip ends",
     FIELD(FLOAT, motion_settings, recording.lead_out_s), .most = 3600},
    {0},
};

static void finish_clip(void *argument)
{
    const motion_state *state = argument;
    tsr_error error;
    if (state->recorder)
        check_error(tsr_event_recorder_finish(state->recorder, &error), &error);
}

/* A pattern that is refused leaves the present clip running. */
static void choose_recorder(motion_state *state, const char *pattern)
{
    if (g_strcmp0(pattern, state->pattern) == 0)
        return;
    tsr_error error;
    tsr_event_recorder *former = state->recorder, *chosen = NULL;
    if (pattern)
        check_error(tsr_event_recorder_create(pattern, NULL, &chosen, &error), &error);
    state->recorder = chosen;
    g_free(state->pattern);
    state->pattern = g_strdup(pattern);
    const tsr_status status = former ? tsr_event_recorder_finish(former, &error) : TSR_OK;
    tsr_event_recorder_destroy(former);
    check_error(status, &error);
}

static void record_events(frame_job *job, bool has_motion)
{
    tsr_event_recorder *recorder = ((motion_state *)job->state)->recorder;
    const GstVideoFrame *video = &job->input->video;
    tsr_event_recorder_params params = ((const motion_settings *)job->settings)->recording;
    params.fps = video->info.fps_n > 0 ? (double)video->info.fps_n / video->info.fps_d : 0;
    /* job_gray() has stretched limited grey. */
    const tsr_image *frame = job->input->is_limited_gray ? &job->gray : &job->input->image;
    const int64_t time_ns =
        GST_BUFFER_PTS_IS_VALID(video->buffer) ? (int64_t)video->buffer->pts : 0;
    tsr_error error;
    check_error(tsr_event_recorder_adjust(recorder, &params, &error), &error);
    check_error(tsr_event_recorder_update(recorder, frame, has_motion, time_ns, &error), &error);
    const char *clip = tsr_event_recorder_clip(recorder);
    if (clip)
        json_put_text(job->result, "clip", clip);
}

static void check_settings(frame_job *job)
{
    const motion_settings *settings = job->settings;
    check_cleaning(settings->sizes.open_side, settings->sizes.close_side);
    check_line(job);
    choose_recorder(job->state, settings->events ? settings->events->text : NULL);
}

static finder_settings sized_for(const tsr_image *frame, const motion_settings *settings)
{
    const motion_sizes sizes = motion_sizes_for(frame, settings->sizes);
    finder_settings sized = settings->finder;
    sized.open_side = sizes.open_side;
    sized.close_side = sizes.close_side;
    sized.blobs.min_area = sizes.min_area;
    sized.blobs.tracking.min_frames = settings->min_frames;
    return sized;
}

static void process(frame_job *job)
{
    const motion_settings *settings = job->settings;
    motion_state *state = job->state;
    const finder_settings sized = sized_for(&job->input->image, settings);
    tsr_motion_params params = settings->params;
    params.mask = job_mask(job);
    const tsr_image gray = job_gray(job);
    tsr_image *marks = &state->finder.marks;
    reserve_image(marks, gray.width, gray.height, TSR_GRAY8);
    if (!state->detector)
        check(job->context, tsr_motion_detector_create(job->context, &state->detector));
    if (job->is_new_scene || job->is_resized) {
        tsr_motion_detector_reset(state->detector);
        finish_clip(state);
    }
    check(job->context,
          tsr_motion_detector_update(job->context, state->detector, &gray, &params, marks));
    find_blobs(job, &sized);
    if (state->recorder)
        record_events(job, state->finder.list.count.stored > 0);
}

static void free_state(void *argument)
{
    motion_state *state = argument;
    free_finder(&state->finder);
    tsr_motion_detector_destroy(state->detector);
    tsr_event_recorder_destroy(state->recorder);
    g_free(state->pattern);
}

const element_kind motion_element = {
    .name = "tarsiermotion",
    .type_name = "GstTarsierMotion",
    .title = "Motion detector",
    .summary = "Finds and numbers what moves in front of a still camera",
    .properties = {properties, finder_properties, search_properties, mask_properties},
    .defaults = &defaults,
    .settings_bytes = sizeof defaults,
    .state_bytes = sizeof(motion_state),
    .check = check_settings,
    .process = process,
    .draw = draw_found_blobs,
    .draw_mask = draw_found_mask,
    .finish = finish_clip,
    .free_state = free_state,
    .list = "blobs",
    .region_type = "motion",
    .box_of = box_of_blob,
};
