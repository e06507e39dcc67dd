/* libcamera's cameras as a source, through the module in libcamera/. */
#include "platform/camera/libcamera_loader.h"
#include "platform/camera/v4l2.h"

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
    if (!error || tsr_v4l2_describe(0, &other) != TSR_OK)
        return status;
    const tsr_error cause = *error;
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

static tsr_status configure(tsr_source *source, tsr_libcamera_grant *grant, tsr_error *error)
{
    libcamera_state *state = source->state;
    const tsr_camera_params *params = &source->params;
    uint32_t codes[TSR_PIXEL_FORMAT_COUNT];
    tsr_libcamera_wishes wishes = {.width = (uint32_t)params->width,
                                   .height = (uint32_t)params->height,
                                   .formats = codes,
                                   .wished_count = list_formats(params->format, true, codes, 0),
                                   .settings = {params->fps, params->exposure_us, params->gain}};
    wishes.format_count = list_formats(params->format, false, codes, wishes.wished_count);
    int failure = state->module->configure(state->session, &wishes, grant);
    if (failure && failure != ENOTSUP)
        return tsr_device_error(error, failure, "set the format");
    const tsr_pixel_format *pixels = find_pixels(grant->format);
    if (failure || !pixels)
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                             "the camera offers no YUV, RGB, grey or MJPEG format; libcamera may "
                             "lack support for this board's image processor");
    state->live.strides[0] = grant->stride;
    source->mode.fps = grant->settings.fps;
    source->mode.exposure_us = grant->settings.exposure_us;
    source->mode.gain = grant->settings.gain;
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
    int failure = state->module->allocate(state->session, grant);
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

static void fail(void *mailbox, int failure)
{
    tsr_mailbox_fail(mailbox, failure);
}

static void requeue(tsr_source *source, int32_t buffer)
{
    libcamera_state *state = source->state;
    state->module->requeue(state->session, buffer);
}

static tsr_status start(tsr_source *source, int32_t index, tsr_error *error)
{
    libcamera_state *state = source->state;
    int failure = state->module->open(index, &state->session);
    if (failure == ENOENT)
        return no_such_camera(index, error);
    if (failure)
        return tsr_device_error(error, failure, "open the camera");
    tsr_libcamera_grant grant = {0};
    tsr_status status = configure(source, &grant, error);
    if (status != TSR_OK)
        return status;
    failure = prepare_buffers(state, &grant);
    if (failure)
        return tsr_device_error(error, failure, "get buffers");
    const tsr_libcamera_sink sink = {&state->live.mailbox, post, fail};
    failure = state->module->start(state->session, &sink);
    return failure ? tsr_device_error(error, failure, "start the stream") : TSR_OK;
}

static tsr_status open_libcamera(tsr_source *source, tsr_error *error)
{
    libcamera_state *state = source->state;
    state->live.requeue = requeue;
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
    status = start(source, index, error);
    tsr_restore_signals(&signals);
    return status;
}

static void close_libcamera(tsr_source *source)
{
    libcamera_state *state = source->state;
    if (state->session)
        state->module->close(state->session, tsr_live_patience_ns(source) - state->live.silence_ns);
    tsr_live_close(source);
}

const tsr_source_kind tsr_libcamera_source = {.name = "libcamera",
                                              .state_bytes = sizeof(libcamera_state),
                                              .claims = claims,
                                              .describe = describe,
                                              .open = open_libcamera,
                                              .acquire = tsr_live_acquire,
                                              .release = tsr_live_release,
                                              .close = close_libcamera};
