#include "platform/camera/live.h"

#include "platform/camera/settings.h"

#include <errno.h>
#include <linux/dma-buf.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 5,
    PATIENCE_FRAMES = 10, /* a Pi keeps back its first six or so */
    LOOK_EVERY_MS = 500
};

tsr_status tsr_device_error(tsr_error *error, int number, const char *step)
{
    const char *advice = "reconnect it, and see what dmesg says";
    switch (number) {
    case ENOENT:
        return tsr_error_set(
            error, TSR_ERROR_DEVICE,
            "there is no such camera; plug it in, or see `tarsier info` for a list");
    case ENODEV:
    case ENXIO:
        return tsr_error_set(
            error, TSR_ERROR_DEVICE,
            "the camera was unplugged; check its cable and power, then start again");
    case EBUSY:
        return tsr_error_set(error, TSR_ERROR_DEVICE,
                             "the camera is busy; close the program that uses it "
                             "(`fuser -v /dev/video* /dev/media*` names it)");
    case EACCES:
    case EPERM:
        return tsr_error_set(error, TSR_ERROR_DEVICE,
                             "no permission to use the camera; run `sudo usermod -aG video $USER` "
                             "and log in again");
    case ECANCELED:
        return tsr_error_set(error, TSR_ERROR_DEVICE,
                             "the camera was unplugged or has failed; check its cable and power, "
                             "then start again");
    case ENOSPC:
        advice = "the USB bus may be full: try a smaller size, a lower rate or another port";
        break;
    case ENOMEM:
        advice = "try a smaller size";
        break;
    default:
        break;
    }
    return tsr_error_set(error, TSR_ERROR_DEVICE, "cannot %s (%s); %s", step, strerror(number),
                         advice);
}

tsr_status tsr_live_open(tsr_source *source, tsr_error *error)
{
    tsr_live *live = source->state;
    source->mode.is_live = true;
    live->held = TSR_NO_BUFFER;
    int failure = tsr_mailbox_open(&live->mailbox);
    if (failure)
        return tsr_error_set(error, TSR_ERROR_IO, "cannot open: %s", strerror(failure));
    return TSR_OK;
}

void tsr_live_unmap(tsr_live *live)
{
    for (int b = 0; b < TSR_MOST_BUFFERS; b++) {
        const uint8_t *unmapped = NULL; /* neighbouring planes may share a mapping */
        for (int p = 0; p < TSR_MOST_PLANES; p++) {
            const tsr_mapping *mapping = &live->buffers[b][p];
            if (!mapping->start || mapping->start == unmapped)
                continue;
            unmapped = mapping->start;
            munmap(mapping->start, mapping->bytes);
            if (mapping->dma_buf >= 0)
                close(mapping->dma_buf);
        }
    }
    memset(live->buffers, 0, sizeof live->buffers);
}

void tsr_live_close(tsr_source *source)
{
    tsr_live *live = source->state;
    tsr_live_unmap(live);
    tsr_image_free(&live->decoded);
    tsr_mailbox_close(&live->mailbox);
}

int tsr_live_map(tsr_mapping *mapping, int descriptor, int64_t offset, size_t bytes)
{
    void *start = mmap(NULL, bytes, PROT_READ, MAP_SHARED, descriptor, offset);
    if (start == MAP_FAILED)
        return errno;
    *mapping = (tsr_mapping){start, bytes, -1};
    return 0;
}

/* Keeps the processor's cache right for the held buffer. */
static void sync_reads(const tsr_live *live, uint64_t start_or_end)
{
    const tsr_mapping *planes = live->buffers[live->held];
    struct dma_buf_sync sync = {start_or_end | DMA_BUF_SYNC_READ};
    for (int p = 0; live->needs_sync && p < live->memory_planes; p++) {
        if (p > 0 && planes[p].start == planes[p - 1].start)
            continue;
        while (ioctl(planes[p].dma_buf, DMA_BUF_IOCTL_SYNC, &sync) != 0 &&
               (errno == EINTR || errno == EAGAIN))
            continue;
    }
}

void tsr_live_release(tsr_source *source)
{
    tsr_live *live = source->state;
    sync_reads(live, DMA_BUF_SYNC_END);
    live->requeue(source, live->held);
    live->held = TSR_NO_BUFFER;
}

/* TSR_NO_VALUE if no sound frame waits. */
static tsr_status take_frame(tsr_source *source, tsr_frame *frame, tsr_error *error)
{
    tsr_live *live = source->state;
    tsr_mail mail = tsr_mailbox_take(&live->mailbox);
    live->saw_damage |= mail.saw_damage;
    live->has_stalled |= mail.has_stalled;
    if (mail.failure)
        return tsr_device_error(error, mail.failure, "get a frame");
    if (mail.capture.buffer == TSR_NO_BUFFER)
        return TSR_NO_VALUE;

    live->held = mail.capture.buffer;
    sync_reads(live, DMA_BUF_SYNC_START);
    tsr_status status = tsr_live_view(source, &mail.capture, frame, error);
    if (status != TSR_OK) {
        tsr_live_release(source);
        live->saw_damage = true;
        return status == TSR_ERROR_MEMORY ? status : TSR_NO_VALUE;
    }
    frame->sequence = mail.sequence - live->first_sequence;
    frame->timestamp_ns = mail.capture.timestamp_ns;
    live->is_focusing = mail.capture.is_focusing;
    tsr_note_reported(&source->mode, &mail.capture.settings);
    return TSR_OK;
}

/* A sensor takes some frames to follow a change, and until then the next one may have the old
 * settings or the new. */
static void note_frame_time(tsr_source *source)
{
    tsr_live *live = source->state;
    int64_t period_ns = tsr_frame_time_ns(1, source->mode.fps);
    int64_t exposure_ns = source->mode.exposure_us * INT64_C(1000);
    int64_t frame_ns = period_ns > exposure_ns ? period_ns : exposure_ns;
    if (frame_ns < live->slowest_ns && live->faster_frames < PATIENCE_FRAMES)
        return;
    live->slowest_ns = frame_ns;
    live->faster_frames = 0;
}

/* How long a camera that works can take over its next frame. */
static int64_t usual_patience_ns(const tsr_live *live)
{
    return PATIENCE_SECONDS * TSR_NS_PER_SECOND + PATIENCE_FRAMES * live->slowest_ns;
}

/* A long pause between two looks counts for little: the whole process may have been stopped. */
static tsr_status check_silence(tsr_source *source, int64_t now_ns, tsr_error *error)
{
    tsr_live *live = source->state;
    const int64_t most_ns = TSR_NS_PER_MS * LOOK_EVERY_MS * 2;
    int64_t pause_ns = live->last_asked_ns ? now_ns - live->last_asked_ns : 0;
    live->silence_ns += pause_ns < most_ns ? pause_ns : most_ns;
    live->last_asked_ns = now_ns;
    double seconds = source->params.patience_ms > 0
                         ? source->params.patience_ms / 1000.0
                         : (double)usual_patience_ns(live) / TSR_NS_PER_SECOND;
    if ((double)live->silence_ns / TSR_NS_PER_SECOND < seconds)
        return TSR_OK;
    if (live->saw_damage)
        return tsr_error_set(error, TSR_ERROR_DEVICE,
                             "the camera has sent only damaged frames for %.3g s; check its cable, "
                             "or try a smaller size",
                             seconds);
    return tsr_error_set(error, TSR_ERROR_DEVICE,
                         "the camera has sent no frame for %.3g s; check its cable and power, then "
                         "start again",
                         seconds);
}

/* Pauses between restarts of a stream that keeps failing, until the patience runs out. */
static void restart_if_stalled(tsr_source *source, int64_t now_ns)
{
    tsr_live *live = source->state;
    if (!live->has_stalled || now_ns < live->next_restart_ns)
        return;
    live->has_stalled = !live->restart(source);
    live->next_restart_ns = now_ns + LOOK_EVERY_MS * TSR_NS_PER_MS;
}

tsr_status tsr_live_acquire(tsr_source *source, int64_t deadline_ns, tsr_frame *frame,
                            tsr_error *error)
{
    tsr_live *live = source->state;
    tsr_status status;
    note_frame_time(source);
    while ((status = take_frame(source, frame, error)) == TSR_NO_VALUE) {
        int64_t now_ns = tsr_camera_clock_ns();
        restart_if_stalled(source, now_ns);
        status = check_silence(source, now_ns, error);
        if (status != TSR_OK)
            return status;
        if (now_ns >= deadline_ns)
            return tsr_timed_out(error);
        int64_t look_ns = now_ns + LOOK_EVERY_MS * TSR_NS_PER_MS;
        look_ns = look_ns < deadline_ns ? look_ns : deadline_ns;
        status = tsr_wait_readable(live->mailbox.bell, look_ns, error);
        if (status != TSR_OK && tsr_camera_clock_ns() < look_ns)
            return status; /* a signal, or a failure to wait */
    }
    if (status == TSR_OK) {
        live->silence_ns = live->last_asked_ns = 0;
        live->saw_damage = false;
        live->faster_frames++;
        note_frame_time(source);
    }
    return status;
}

tsr_status tsr_live_settle(tsr_source *source, tsr_error *error)
{
    tsr_live *live = source->state;
    int64_t start_ns = tsr_camera_clock_ns();
    for (bool is_first = true;; is_first = false) {
        tsr_frame frame = {0};
        int64_t deadline_ns = start_ns + TSR_MOST_SETTLING_MS * TSR_NS_PER_MS;
        tsr_status status = tsr_live_acquire(source, deadline_ns, &frame, error);
        if (status != TSR_OK)
            return status == TSR_ERROR_TIMEOUT ? TSR_OK : status;
        tsr_live_release(source);
        live->first_sequence += frame.sequence + 1;
        if (is_first)
            start_ns = frame.timestamp_ns;
        int64_t running_ms = (frame.timestamp_ns - start_ns) / TSR_NS_PER_MS;
        if (tsr_has_settled(&source->params, running_ms, live->is_focusing))
            return TSR_OK;
    }
}
