/* What V4L2 and libcamera share: mapped buffers, and the way from a capture to a lent frame. */
#ifndef TARSIER_CAMERA_LIVE_H
#define TARSIER_CAMERA_LIVE_H

#include "platform/camera/mailbox.h"
#include "platform/camera/pixel_formats.h"
#include "platform/camera/source.h"

typedef struct tsr_mapping {
    uint8_t *start; /* NULL if there is none */
    size_t bytes;
    int dma_buf; /* or -1 */
} tsr_mapping;

/* The first member of the state of both kinds of source. */
typedef struct tsr_live {
    /* The source sets these before the first capture. */
    void (*requeue)(tsr_source *source, int32_t buffer);
    bool (*restart)(tsr_source *source); /* after a stall; false if it should be tried again */
    const tsr_pixel_format *pixels;
    int32_t memory_planes; /* colour planes beyond these follow the last one in its memory */
    uint32_t strides[TSR_MOST_PLANES]; /* 0 where the stride follows from the first */
    bool needs_sync;                   /* reads must be announced to the dma-buf */
    tsr_mapping buffers[TSR_MOST_BUFFERS][TSR_MOST_PLANES];

    tsr_mailbox mailbox;
    int32_t held;            /* or TSR_NO_BUFFER */
    tsr_image decoded;       /* kept from frame to frame */
    uint64_t first_sequence; /* the frames before it were spent on settling */
    bool is_focusing;        /* as the latest frame said */
    bool has_stalled;
    int64_t next_restart_ns;
    int64_t silence_ns;    /* how long the reader has asked in vain */
    int64_t last_asked_ns; /* 0 before the first time */
    bool saw_damage;       /* during that silence */
    int64_t slowest_ns;    /* the longest time for a frame, by the recent settings */
    int32_t faster_frames; /* that have come since it last held */
} tsr_live;

/* A source calls these first and last, even if it fails to open. */
tsr_status tsr_live_open(tsr_source *source, tsr_error *error);
void tsr_live_close(tsr_source *source);

/* The acquire() and release() of both kinds. */
tsr_status tsr_live_acquire(tsr_source *source, int64_t deadline_ns, tsr_frame *frame,
                            tsr_error *error);
void tsr_live_release(tsr_source *source);

/* Sets the size, format and colour space of the mode, unless the size is past the limit. */
tsr_status tsr_live_set_picture(tsr_source *source, const tsr_pixel_format *pixels, uint32_t width,
                                uint32_t height, bool bt709, bool full_range, tsr_error *error);

/* Sets the mode's format to what MJPEG is to be decoded to, if that is what the camera sends. */
void tsr_live_set_jpeg_format(tsr_source *source);

/* Passes over the first frames, until tsr_has_settled(). */
tsr_status tsr_live_settle(tsr_source *source, tsr_error *error);

/* Gives 0 or an errno value. */
int tsr_live_map(tsr_mapping *mapping, int descriptor, int64_t offset, size_t bytes);

/* Unmaps all buffers, and closes their dma-bufs. */
void tsr_live_unmap(tsr_live *live);

/* Makes the frame's image from the held buffer. TSR_ERROR_FORMAT if the capture is damaged. */
tsr_status tsr_live_view(tsr_source *source, const tsr_capture *capture, tsr_frame *frame,
                         tsr_error *error);

/* Words an errno value from a driver, with what to do about it. `step` ends "cannot ...". */
tsr_status tsr_device_error(tsr_error *error, int number, const char *step);

#endif
