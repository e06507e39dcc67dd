/* V4L2 devices as a source: mapped buffers, and a thread that moves them to the mailbox. */
#include "platform/camera/v4l2.h"

#include "platform/camera/dma_heap.h"
#include "platform/camera/settings.h"
#include "platform/camera/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

typedef struct v4l2_state {
    tsr_live live;
    tsr_v4l2_device device;
    uint32_t memory; /* V4L2_MEMORY_MMAP, or _DMABUF for buffers from the cached heap */
    int32_t buffer_count;
    int stop_bell; /* an eventfd that ends the thread */
    pthread_t thread;
    bool has_thread;
} v4l2_state;

/* One buffer, described in the multi-planar way whichever the device speaks. */
typedef struct buffer_report {
    struct v4l2_buffer buffer;
    struct v4l2_plane planes[VIDEO_MAX_PLANES];
} buffer_report;

static int call_on_buffer(const v4l2_state *state, unsigned long request, int32_t index,
                          buffer_report *report)
{
    struct v4l2_buffer *buffer = &report->buffer;
    bool multiplanar = state->device.type == V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE;
    *report = (buffer_report){
        .buffer = {.index = (uint32_t)index, .type = state->device.type, .memory = state->memory}};
    for (int p = 0; state->memory == V4L2_MEMORY_DMABUF && p < state->live.memory_planes; p++)
        report->planes[p].m.fd = state->live.buffers[index][p].dma_buf;
    if (multiplanar) {
        buffer->m.planes = report->planes;
        buffer->length = VIDEO_MAX_PLANES;
    } else {
        buffer->m.fd = report->planes[0].m.fd;
    }
    int failure = tsr_v4l2_call(&state->device, request, buffer);
    if (!multiplanar)
        report->planes[0] = (struct v4l2_plane){.bytesused = buffer->bytesused,
                                                .length = buffer->length,
                                                .m.mem_offset = buffer->m.offset};
    return failure;
}

static int queue(const v4l2_state *state, int32_t buffer)
{
    buffer_report report;
    return call_on_buffer(state, VIDIOC_QBUF, buffer, &report);
}

/* The thread or the reader, whichever meets a fault first, must tell it in the same words. An
 * unplugged webcam fails its queue a moment before its node goes. */
static void end_stream(v4l2_state *state, int failure)
{
    tsr_mailbox_fail(&state->live.mailbox, failure == EIO ? ECANCELED : failure);
}

static void requeue(tsr_source *source, int32_t buffer)
{
    v4l2_state *state = source->state;
    int failure = queue(state, buffer);
    if (failure)
        end_stream(state, failure);
}

static tsr_capture capture_of(const buffer_report *report)
{
    const struct v4l2_buffer *buffer = &report->buffer;
    tsr_capture capture = {.buffer = (int32_t)buffer->index,
                           .damaged = buffer->flags & V4L2_BUF_FLAG_ERROR,
                           .sequence = buffer->sequence,
                           .timestamp_ns = buffer->timestamp.tv_sec * TSR_NS_PER_SECOND +
                                           buffer->timestamp.tv_usec * INT64_C(1000)};
    for (int p = 0; p < TSR_MOST_PLANES; p++) {
        const struct v4l2_plane *plane = &report->planes[p];
        capture.planes[p].offset = plane->data_offset;
        if (plane->bytesused > plane->data_offset)
            capture.planes[p].bytes = plane->bytesused - plane->data_offset;
    }
    return capture;
}

/* Gives 0 or the errno value that ends the stream. */
static int pass_on_a_buffer(v4l2_state *state, bool device_complains)
{
    buffer_report report;
    int failure = call_on_buffer(state, VIDIOC_DQBUF, 0, &report);
    if (failure == EAGAIN)
        return device_complains ? EIO : 0;
    if (failure)
        return failure;
    tsr_capture capture = capture_of(&report);
    int32_t spare = tsr_mailbox_post(&state->live.mailbox, &capture);
    return spare == TSR_NO_BUFFER ? 0 : queue(state, spare);
}

static void *pass_on_buffers(void *argument)
{
    v4l2_state *state = argument;
    struct pollfd events[] = {{.fd = state->device.descriptor, .events = POLLIN},
                              {.fd = state->stop_bell, .events = POLLIN}};
    int failure = 0;
    while (!failure) {
        if (TEMP_FAILURE_RETRY(poll(events, 2, -1)) < 0)
            failure = errno;
        else if (events[1].revents)
            return NULL;
        else
            failure = pass_on_a_buffer(state, events[0].revents & (POLLERR | POLLHUP));
    }
    end_stream(state, failure);
    return NULL;
}

static int map_own_plane(v4l2_state *state, int32_t index, int p, const struct v4l2_plane *plane)
{
    const tsr_v4l2_device *device = &state->device;
    tsr_mapping *mapping = &state->live.buffers[index][p];
    int failure = tsr_live_map(mapping, device->descriptor, plane->m.mem_offset, plane->length);
    struct v4l2_exportbuffer export = {.type = device->type,
                                       .index = (uint32_t)index,
                                       .plane = (uint32_t)p,
                                       .flags = O_RDWR | O_CLOEXEC};
    if (!failure && tsr_v4l2_call(device, VIDIOC_EXPBUF, &export) == 0)
        mapping->dma_buf = export.fd;
    return failure;
}

static int map_cached_plane(tsr_mapping *mapping, size_t bytes)
{
    int dma_buf = tsr_allocate_cached(bytes);
    if (dma_buf < 0)
        return ENOMEM;
    int failure = tsr_live_map(mapping, dma_buf, 0, bytes);
    if (failure)
        close(dma_buf);
    else
        mapping->dma_buf = dma_buf;
    return failure;
}

static int map_buffer(v4l2_state *state, int32_t index)
{
    buffer_report report;
    int failure = call_on_buffer(state, VIDIOC_QUERYBUF, index, &report);
    for (int p = 0; !failure && p < state->live.memory_planes; p++)
        failure = state->memory == V4L2_MEMORY_MMAP
                      ? map_own_plane(state, index, p, &report.planes[p])
                      : map_cached_plane(&state->live.buffers[index][p], report.planes[p].length);
    return failure;
}

static int queue_all_but_the_held(const v4l2_state *state)
{
    int failure = 0;
    for (int32_t i = 0; !failure && i < state->buffer_count; i++)
        failure = i == state->live.held ? 0 : queue(state, i);
    return failure;
}

/* Asking for buffers frees those of an earlier attempt. */
static int try_buffers(v4l2_state *state, uint32_t memory)
{
    struct v4l2_requestbuffers request = {
        .count = TSR_WANTED_BUFFERS, .type = state->device.type, .memory = memory};
    tsr_live_unmap(&state->live);
    state->memory = memory;
    state->live.needs_sync = memory == V4L2_MEMORY_DMABUF;
    int failure = tsr_v4l2_call(&state->device, VIDIOC_REQBUFS, &request);
    if (!failure && request.count < TSR_LEAST_BUFFERS)
        return ENOMEM;
    state->buffer_count =
        request.count < TSR_MOST_BUFFERS ? (int32_t)request.count : TSR_MOST_BUFFERS;
    for (int32_t i = 0; !failure && i < state->buffer_count; i++)
        failure = map_buffer(state, i);
    return failure ? failure : queue_all_but_the_held(state);
}

/* The driver of a USB camera copies into ordinary memory, which is cached anyway. */
static int prepare_buffers(v4l2_state *state)
{
    bool is_usb = strncmp((const char *)state->device.capability.bus_info, "usb-", 4) == 0;
    if (!is_usb && tsr_has_cached_heap() && try_buffers(state, V4L2_MEMORY_DMABUF) == 0)
        return 0;
    return try_buffers(state, V4L2_MEMORY_MMAP);
}

static int start(v4l2_state *state)
{
    int failure = tsr_v4l2_call(&state->device, VIDIOC_STREAMON, &state->device.type);
    if (failure)
        return failure;
    sigset_t signals = tsr_block_signals();
    failure = pthread_create(&state->thread, NULL, pass_on_buffers, state);
    tsr_restore_signals(&signals);
    state->has_thread = !failure;
    return failure;
}

/* Afterwards the driver has no buffer. */
static void stop(v4l2_state *state)
{
    if (!state->has_thread)
        return;
    eventfd_t rings;
    eventfd_write(state->stop_bell, 1);
    pthread_join(state->thread, NULL);
    eventfd_read(state->stop_bell, &rings);
    state->has_thread = false;
    tsr_v4l2_call(&state->device, VIDIOC_STREAMOFF, &state->device.type);
}

static void set_controls(tsr_source *source, const tsr_camera_params *params)
{
    v4l2_state *state = source->state;
    tsr_sensor_settings settings = tsr_wished_settings(params);
    settings.fps = source->mode.fps;
    tsr_v4l2_set_exposure(&state->device, &settings);
    tsr_v4l2_set_focus_and_balance(&state->device, &settings);
    tsr_note_granted(&source->mode, &settings);
}

static tsr_status begin_stream(tsr_source *source, tsr_error *error)
{
    v4l2_state *state = source->state;
    tsr_status status = tsr_v4l2_set_format(&state->device, source, error);
    if (status != TSR_OK)
        return status;
    /* Until buffers make the device ours, controls could change another program's picture. */
    int failure = prepare_buffers(state);
    if (failure)
        return tsr_device_error(error, failure, "get buffers");
    const tsr_camera_params first = tsr_without_locks(&source->params);
    source->mode.fps = tsr_v4l2_set_rate(&state->device, first.fps);
    source->own_flip = tsr_v4l2_set_flip(&state->device, first.flip);
    set_controls(source, &first);
    state->stop_bell = eventfd(0, EFD_CLOEXEC);
    failure = state->stop_bell < 0 ? errno : start(state);
    return failure ? tsr_device_error(error, failure, "start the stream") : TSR_OK;
}

static tsr_status open_v4l2(tsr_source *source, tsr_error *error)
{
    v4l2_state *state = source->state;
    state->device.descriptor = state->stop_bell = -1;
    state->live.requeue = requeue;
    tsr_status status = tsr_live_open(source, error);
    if (status == TSR_OK)
        status = tsr_v4l2_open_device(source->name, &state->device, error);
    if (status == TSR_OK)
        status = begin_stream(source, error);
    /* Such a node does work once media-ctl has set it up, so it is not refused untried. */
    if (status == TSR_ERROR_DEVICE && tsr_v4l2_needs_libcamera(&state->device.capability))
        return tsr_error_set(error, status,
                             "this is only one part of a camera module's pipeline; use `camera`");
    if (status != TSR_OK || !tsr_has_locks(&source->params))
        return status;
    status = tsr_live_settle(source, error);
    set_controls(source, &source->params);
    return status;
}

/* Drivers take a rate only while the stream is off. */
static int change_rate(tsr_source *source)
{
    v4l2_state *state = source->state;
    stop(state);
    int failure = tsr_mailbox_take(&state->live.mailbox).failure;
    source->mode.fps = tsr_v4l2_set_rate(&state->device, source->params.fps);
    if (!failure)
        failure = queue_all_but_the_held(state);
    return failure ? failure : start(state);
}

static tsr_status adjust(tsr_source *source, const tsr_camera_params *before, tsr_error *error)
{
    tsr_live_set_jpeg_format(source);
    int failure = source->params.fps != before->fps ? change_rate(source) : 0;
    if (failure) {
        end_stream(source->state, failure);
        return tsr_device_error(error, failure, "change the rate");
    }
    if (tsr_controls_differ(before, &source->params))
        set_controls(source, &source->params);
    return TSR_OK;
}

static void close_v4l2(tsr_source *source)
{
    v4l2_state *state = source->state;
    stop(state);
    tsr_live_close(source);
    if (state->stop_bell >= 0)
        close(state->stop_bell);
    tsr_v4l2_close_device(&state->device);
}

const tsr_source_kind tsr_v4l2_source = {.name = "v4l2",
                                         .state_bytes = sizeof(v4l2_state),
                                         .claims = tsr_v4l2_claims,
                                         .describe = tsr_v4l2_describe,
                                         .open = open_v4l2,
                                         .acquire = tsr_live_acquire,
                                         .release = tsr_live_release,
                                         .adjust = adjust,
                                         .close = close_v4l2};
