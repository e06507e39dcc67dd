/* V4L2 devices as a source: mapped buffers, and a thread that moves them to the mailbox. */
#include "platform/camera/v4l2.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

typedef struct v4l2_state {
    tsr_live live;
    tsr_v4l2_device device;
    tsr_v4l2_undo undo;
    int stop_bell; /* an eventfd that ends the thread */
    pthread_t thread;
    bool has_thread;
} v4l2_state;

/* One buffer, described in the multi-planar way whichever the device speaks. */
typedef struct buffer_report {
    struct v4l2_buffer buffer;
    struct v4l2_plane planes[VIDEO_MAX_PLANES];
} buffer_report;

static int call_on_buffer(const tsr_v4l2_device *device, unsigned long request, int32_t index,
                          buffer_report *report)
{
    struct v4l2_buffer *buffer = &report->buffer;
    bool multiplanar = device->type == V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE;
    *report = (buffer_report){
        .buffer = {.index = (uint32_t)index, .type = device->type, .memory = V4L2_MEMORY_MMAP}};
    if (multiplanar) {
        buffer->m.planes = report->planes;
        buffer->length = VIDEO_MAX_PLANES;
    }
    int failure = tsr_v4l2_call(device, request, buffer);
    if (!multiplanar)
        report->planes[0] = (struct v4l2_plane){.bytesused = buffer->bytesused,
                                                .length = buffer->length,
                                                .m.mem_offset = buffer->m.offset};
    return failure;
}

static int queue(const v4l2_state *state, int32_t buffer)
{
    buffer_report report;
    return call_on_buffer(&state->device, VIDIOC_QBUF, buffer, &report);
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
    int failure = call_on_buffer(&state->device, VIDIOC_DQBUF, 0, &report);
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

static int map_buffer(v4l2_state *state, int32_t index)
{
    const tsr_v4l2_device *device = &state->device;
    buffer_report report;
    int failure = call_on_buffer(device, VIDIOC_QUERYBUF, index, &report);
    for (int p = 0; !failure && p < state->live.memory_planes; p++) {
        tsr_mapping *mapping = &state->live.buffers[index][p];
        failure = tsr_live_map(mapping, device->descriptor, report.planes[p].m.mem_offset,
                               report.planes[p].length);
        struct v4l2_exportbuffer export = {.type = device->type,
                                           .index = (uint32_t)index,
                                           .plane = (uint32_t)p,
                                           .flags = O_RDWR | O_CLOEXEC};
        if (!failure && tsr_v4l2_call(device, VIDIOC_EXPBUF, &export) == 0)
            mapping->dma_buf = export.fd;
    }
    return failure;
}

static int prepare_buffers(v4l2_state *state)
{
    struct v4l2_requestbuffers request = {
        .count = TSR_WANTED_BUFFERS, .type = state->device.type, .memory = V4L2_MEMORY_MMAP};
    int failure = tsr_v4l2_call(&state->device, VIDIOC_REQBUFS, &request);
    if (!failure && request.count < TSR_LEAST_BUFFERS)
        return ENOMEM;
    for (int32_t i = 0; !failure && i < (int64_t)request.count && i < TSR_MOST_BUFFERS; i++) {
        failure = map_buffer(state, i);
        if (!failure)
            failure = queue(state, i);
    }
    return failure;
}

static int start(v4l2_state *state)
{
    int failure = tsr_v4l2_call(&state->device, VIDIOC_STREAMON, &state->device.type);
    if (failure)
        return failure;
    state->stop_bell = eventfd(0, EFD_CLOEXEC);
    if (state->stop_bell < 0)
        return errno;
    sigset_t signals = tsr_block_signals();
    failure = pthread_create(&state->thread, NULL, pass_on_buffers, state);
    tsr_restore_signals(&signals);
    state->has_thread = !failure;
    return failure;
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
        status = tsr_v4l2_set_format(&state->device, source, error);
    if (status != TSR_OK)
        return status;
    /* Buffers make the device ours; before that, controls would change another program's picture.
     */
    int failure = prepare_buffers(state);
    if (failure)
        return tsr_device_error(error, failure, "get buffers");
    tsr_v4l2_set_controls(&state->device, source, &state->undo);
    failure = start(state);
    return failure ? tsr_device_error(error, failure, "start the stream") : TSR_OK;
}

static void close_v4l2(tsr_source *source)
{
    v4l2_state *state = source->state;
    if (state->has_thread) {
        eventfd_write(state->stop_bell, 1);
        pthread_join(state->thread, NULL);
        tsr_v4l2_call(&state->device, VIDIOC_STREAMOFF, &state->device.type);
    }
    tsr_v4l2_undo_controls(&state->device, &state->undo);
    tsr_live_close(source);
    if (state->stop_bell >= 0)
        close(state->stop_bell);
    if (state->device.descriptor >= 0)
        close(state->device.descriptor);
}

const tsr_source_kind tsr_v4l2_source = {.name = "v4l2",
                                         .state_bytes = sizeof(v4l2_state),
                                         .claims = tsr_v4l2_claims,
                                         .describe = tsr_v4l2_describe,
                                         .open = open_v4l2,
                                         .acquire = tsr_live_acquire,
                                         .release = tsr_live_release,
                                         .close = close_v4l2};
