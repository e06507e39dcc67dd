/* libcamera's cameras as a source, through the module in libcamera/. */
#include "platform/camera/dma_heap.h"
#include "platform/camera/libcamera_loader.h"
#include "platform/camera/libcamera_webcam.h"
#include "platform/camera/sensor_mode.h"
#include "platform/camera/settings.h"
#include "platform/camera/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct libcamera_state {
    tsr_live live;
    const tsr_libcamera_module *module;
    tsr_libcamera_session *session;
    tsr_libcamera_traits traits;
    tsr_webcam webcam; /* if it is one */
} libcamera_state;

static const char numbered[] = "camera:";

static bool claims(const char *name)
{
    return strcmp(name, "camera") == 0 || strstr(name, numbered) == name;
}

static tsr_status describe(int32_t index, tsr_camera_info *info)
{
    const tsr_libcamera_module *module = tsr_load_libcamera(NULL);
    if (!module || module->describe(index, info->description, sizeof info->description) != 0)
        return TSR_END;
    (void)snprintf(info->name, sizeof info->name, "%s%d", numbered, index);
    return TSR_OK;
}

/* -1 unless the name ends in a plain number, or has none. */
static int32_t index_of(const char *name)
{
    const char *digits = strchr(name, ':') ? name + strlen(numbered) : "0";
    size_t count = strspn(digits, "0123456789");
    return count >= 1 && count <= 9 && !digits[count] ? (int32_t)strtol(digits, NULL, 10) : -1;
}

/* libcamera passes over what it may not open. */
static bool lacks_permission(void)
{
    glob_t nodes = {0};
    bool denied = false;
    if (glob("/dev/{media,video}[0-9]*", GLOB_BRACE, NULL, &nodes) == 0)
        for (size_t i = 0; i < nodes.gl_pathc; i++)
            denied |= access(nodes.gl_pathv[i], R_OK | W_OK) != 0 && errno == EACCES;
    globfree(&nodes);
    return denied;
}

/* Adds to the error's text that a webcam can do without libcamera, if there is one. */
static tsr_status suggest_v4l2(tsr_status status, tsr_error *error)
{
    tsr_camera_info other = TSR_CAMERA_INFO_INIT;
    const tsr_error cause = *error;
    if (tsr_v4l2_describe(0, &other) != TSR_OK)
        return tsr_error_set(error, status, "%s", cause.text);
    return tsr_error_set(error, status, "%s; or try the source %s", cause.text, other.name);
}

static tsr_status no_such_camera(int32_t index, tsr_error *error)
{
    tsr_camera_info first = TSR_CAMERA_INFO_INIT;
    if (lacks_permission())
        return tsr_device_error(error, EACCES, "open the camera");
    if (index > 0 && describe(0, &first) == TSR_OK)
        return tsr_device_error(error, ENOENT, "open the camera");
    tsr_error_set(
        error, TSR_ERROR_DEVICE,
        "libcamera finds no camera; check the cable, that libcamera-ipa is installed, and "
        "what LIBCAMERA_LOG_LEVELS=INFO shows");
    return suggest_v4l2(TSR_ERROR_DEVICE, error);
}

/* Appends the codes of the formats that are `format`, or of those that are not. */
static size_t list_formats(tsr_format format, bool matching, uint32_t *codes, size_t count)
{
    for (int i = 0; i < TSR_PIXEL_FORMAT_COUNT; i++)
        if (tsr_pixel_formats[i].libcamera && (tsr_pixel_formats[i].format == format) == matching)
            codes[count++] = tsr_pixel_formats[i].libcamera;
    return count;
}

static const tsr_pixel_format *find_pixels(uint32_t code)
{
    for (int i = 0; code && i < TSR_PIXEL_FORMAT_COUNT; i++)
        if (tsr_pixel_formats[i].libcamera == code)
            return &tsr_pixel_formats[i];
    return NULL;
}

/* libcamera would take a webcam's largest size, and knows nothing of its rates. */
static void wish_for_webcam(const tsr_source *source, tsr_libcamera_wishes *wishes, uint32_t *codes)
{
    const libcamera_state *state = source->state;
    struct v4l2_format format = {.type = state->webcam.node.type};
    const tsr_pixel_format *pixels =
        tsr_v4l2_choose_format(&state->webcam.node, &source->params, &format);
    if (!pixels || !pixels->libcamera)
        return;
    wishes->width = format.fmt.pix.width;
    wishes->height = format.fmt.pix.height;
    codes[0] = pixels->libcamera;
    wishes->format_count = wishes->wished_count = 1;
}

/* libcamera would take the mode that is nearest in size, though small ones see only the middle. */
static tsr_status wish_for_sensor(tsr_source *source, tsr_libcamera_wishes *wishes,
                                  tsr_error *error)
{
    const libcamera_state *state = source->state;
    tsr_sensor_mode modes[TSR_MOST_SENSOR_MODES];
    int count = state->module->list_modes(state->session, modes);
    if (count == 0)
        return TSR_OK;
    tsr_camera_params aim = source->params;
    tsr_status status = tsr_choose_sensor_mode(modes, count, &aim, &wishes->mode, error);
    wishes->width = (uint32_t)aim.width;
    wishes->height = (uint32_t)aim.height;
    return status;
}

static tsr_status configure(tsr_source *source, tsr_libcamera_grant *grant, tsr_error *error)
{
    libcamera_state *state = source->state;
    const tsr_camera_params *params = &source->params;
    uint32_t codes[TSR_PIXEL_FORMAT_COUNT];
    tsr_libcamera_wishes wishes = {.width = (uint32_t)params->width,
                                   .height = (uint32_t)params->height,
                                   .formats = codes,
                                   .wished_count = list_formats(params->format, true, codes, 0),
                                   .flip = params->flip};
    wishes.format_count = list_formats(params->format, false, codes, wishes.wished_count);
    tsr_status status = TSR_OK;
    if (state->traits.is_webcam)
        wish_for_webcam(source, &wishes, codes);
    else
        status = wish_for_sensor(source, &wishes, error);
    if (status != TSR_OK)
        return status;
    int failure = state->module->configure(state->session, &wishes, grant);
    if (failure && failure != ENOTSUP)
        return tsr_device_error(error, failure, "set the format");
    const tsr_pixel_format *pixels = find_pixels(grant->format);
    if (failure || !pixels)
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                             "the camera offers no YUV, RGB, grey or MJPEG format; libcamera may "
                             "lack support for this board's image processor");
    state->live.strides[0] = grant->stride;
    source->own_flip = (tsr_camera_flip)grant->flip;
    source->mode.sensor_width = grant->mode.width;
    source->mode.sensor_height = grant->mode.height;
    source->mode.sensor_bits = grant->mode.bits;
    return tsr_live_set_picture(source, pixels, grant->width, grant->height, grant->bt709,
                                grant->full_range, error);
}

/* Planes lie at offsets that are not page-aligned, so their dma-buf is mapped whole. */
static int map_dma_buf(tsr_mapping *mapping, int dma_buf)
{
    off_t bytes = lseek(dma_buf, 0, SEEK_END);
    int failure = bytes < 0 ? errno : tsr_live_map(mapping, dma_buf, 0, (size_t)bytes);
    if (failure)
        return failure;
    mapping->dma_buf = fcntl(dma_buf, F_DUPFD_CLOEXEC, 0);
    return mapping->dma_buf < 0 ? errno : 0;
}

static int prepare_buffers(libcamera_state *state, tsr_libcamera_grant *grant)
{
    /* A webcam's driver copies into ordinary memory, which is cached anyway. */
    bool wants_cached = !state->traits.is_webcam && tsr_has_cached_heap();
    int failure =
        state->module->allocate(state->session, wants_cached ? tsr_allocate_cached : NULL, grant);
    state->live.memory_planes = grant->plane_count;
    for (int b = 0; b < grant->buffer_count; b++) {
        tsr_mapping *planes = state->live.buffers[b];
        for (int p = 0; !failure && p < grant->plane_count; p++) {
            if (p > 0 && grant->dma_bufs[b][p] == grant->dma_bufs[b][p - 1])
                planes[p] = planes[p - 1];
            else
                failure = map_dma_buf(&planes[p], grant->dma_bufs[b][p]);
        }
    }
    return failure;
}

static int32_t post(void *mailbox, const tsr_capture *capture)
{
    return tsr_mailbox_post(mailbox, capture);
}

static void stall(void *mailbox)
{
    tsr_mailbox_stall(mailbox);
}

static void fail(void *mailbox, int failure)
{
    tsr_mailbox_fail(mailbox, failure);
}

static void requeue(tsr_source *source, int32_t buffer)
{
    libcamera_state *state = source->state;
    state->module->requeue(state->session, buffer);
}

static int set_controls(tsr_source *source, const tsr_camera_params *params)
{
    libcamera_state *state = source->state;
    const tsr_sensor_settings wishes = tsr_wished_settings(params);
    tsr_sensor_settings granted = wishes;
    int failure = state->module->set(state->session, &granted);
    if (state->traits.is_webcam)
        tsr_webcam_set_controls(&state->webcam, &wishes, &granted);
    tsr_note_granted(&source->mode, &granted);
    return failure;
}

static int start(tsr_source *source)
{
    libcamera_state *state = source->state;
    const tsr_libcamera_sink sink = {&state->live.mailbox, post, stall, fail};
    if (state->traits.is_webcam)
        source->mode.fps = tsr_webcam_set_rate(&state->webcam, source->params.fps);
    sigset_t signals = tsr_block_signals();
    int failure = state->module->start(state->session, &sink);
    tsr_restore_signals(&signals);
    return failure;
}

/* libcamera aborts the process if it is told to stop a camera that has vanished, and may not yet
 * know that it has. Only a webcam can. */
static bool can_be_stopped(const libcamera_state *state)
{
    return !state->traits.is_webcam || tsr_webcam_answers(&state->webcam);
}

static bool restart(tsr_source *source)
{
    libcamera_state *state = source->state;
    int failure = can_be_stopped(state) ? state->module->stop(state->session) : ENODEV;
    if (!failure)
        failure = start(source);
    if (failure == ENODEV)
        tsr_mailbox_fail(&state->live.mailbox, failure);
    return !failure;
}

static tsr_status begin_stream(tsr_source *source, int32_t index, tsr_error *error)
{
    libcamera_state *state = source->state;
    int failure = state->module->open(index, &state->session, &state->traits);
    if (failure == ENOENT)
        return no_such_camera(index, error);
    if (failure)
        return tsr_device_error(error, failure, "open the camera");
    tsr_status status = TSR_OK;
    if (state->traits.is_webcam)
        status = tsr_webcam_open(&state->webcam, state->module, state->session, error);
    tsr_libcamera_grant grant = {0};
    if (status == TSR_OK)
        status = configure(source, &grant, error);
    if (status != TSR_OK)
        return status;
    failure = prepare_buffers(state, &grant);
    if (failure)
        return tsr_device_error(error, failure, "get buffers");
    const tsr_camera_params first = tsr_without_locks(&source->params);
    failure = set_controls(source, &first);
    if (!failure)
        failure = start(source);
    return failure ? tsr_device_error(error, failure, "start the stream") : TSR_OK;
}

/* Otherwise a single picture would be taken before the lens has found its focus. */
static tsr_status settle(tsr_source *source, tsr_error *error)
{
    const libcamera_state *state = source->state;
    if (tsr_has_settled(&source->params, 0, state->traits.has_autofocus))
        return TSR_OK;
    tsr_status status = tsr_live_settle(source, error);
    int failure = status == TSR_OK ? set_controls(source, &source->params) : 0;
    return failure ? tsr_device_error(error, failure, "lock the settings") : status;
}

static tsr_status open_libcamera(tsr_source *source, tsr_error *error)
{
    libcamera_state *state = source->state;
    state->live.requeue = requeue;
    state->live.restart = restart;
    state->webcam.node.descriptor = -1;
    state->live.needs_sync = true;
    tsr_status status = tsr_live_open(source, error);
    if (status != TSR_OK)
        return status;
    int32_t index = index_of(source->name);
    if (index < 0)
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "write camera, or camera:N with a number that `tarsier info` lists");
    state->module = tsr_load_libcamera(error);
    if (!state->module)
        return suggest_v4l2(TSR_ERROR_UNSUPPORTED, error);
    sigset_t signals = tsr_block_signals();
    status = begin_stream(source, index, error);
    tsr_restore_signals(&signals);
    return status == TSR_OK ? settle(source, error) : status;
}

static tsr_status adjust(tsr_source *source, const tsr_camera_params *before, tsr_error *error)
{
    libcamera_state *state = source->state;
    tsr_live_set_jpeg_format(source);
    if (!tsr_controls_differ(before, &source->params))
        return TSR_OK;
    int failure = set_controls(source, &source->params);
    /* A webcam takes a rate only while its stream is off. */
    if (state->traits.is_webcam && source->params.fps != before->fps)
        state->live.has_stalled = !restart(source);
    return failure ? tsr_device_error(error, failure, "change the settings") : TSR_OK;
}

static void close_libcamera(tsr_source *source)
{
    libcamera_state *state = source->state;
    if (state->session)
        state->module->close(state->session, can_be_stopped(state));
    tsr_v4l2_close_device(&state->webcam.node);
    tsr_live_close(source);
}

const tsr_source_kind tsr_libcamera_source = {.name = "libcamera",
                                              .state_bytes = sizeof(libcamera_state),
                                              .claims = claims,
                                              .describe = describe,
                                              .open = open_libcamera,
                                              .acquire = tsr_live_acquire,
                                              .release = tsr_live_release,
                                              .adjust = adjust,
                                              .close = close_libcamera};
