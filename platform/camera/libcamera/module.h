/* The C face of the module that talks to libcamera, whose soname changes with every minor version.
 * Calls give 0 or an errno value. */
#ifndef TARSIER_CAMERA_LIBCAMERA_MODULE_H
#define TARSIER_CAMERA_LIBCAMERA_MODULE_H

#include "platform/camera/capture.h"

#include <stddef.h>

/* The one symbol of the module. Count it up with any change to this file or to capture.h. */
#define TSR_LIBCAMERA_ENTRY tsr_libcamera_module_2

typedef struct tsr_libcamera_session tsr_libcamera_session;

typedef struct tsr_libcamera_traits {
    bool is_webcam, has_autofocus;
} tsr_libcamera_traits;

typedef struct tsr_libcamera_wishes {
    uint32_t width, height;  /* or 0 */
    const uint32_t *formats; /* four-character codes, best first */
    size_t format_count;
    size_t wished_count;  /* how many of the first win even at a worse size */
    tsr_sensor_mode mode; /* or zeros */
    uint32_t flip;        /* 1 for left and right, 2 for top and bottom, or both */
} tsr_libcamera_wishes;

typedef struct tsr_libcamera_grant {
    uint32_t width, height, stride, format;
    bool bt709, full_range;
    tsr_sensor_mode mode; /* these two are what the pipeline took of the wishes */
    uint32_t flip;
    int32_t buffer_count, plane_count;
    int dma_bufs[TSR_MOST_BUFFERS][TSR_MOST_PLANES]; /* the session's own */
} tsr_libcamera_grant;

/* Called on libcamera's thread, so none may block. */
typedef struct tsr_libcamera_sink {
    void *user;
    int32_t (*post)(void *user, const tsr_capture *capture); /* returns a buffer to requeue */
    void (*stall)(void *user); /* no frame will come until the stream is stopped and started */
    void (*fail)(void *user, int failure);
} tsr_libcamera_sink;

typedef struct tsr_libcamera_module {
    /* These give ENOENT if there is no camera `index`. */
    int (*describe)(int32_t index, char *text, size_t capacity);
    int (*open)(int32_t index, tsr_libcamera_session **session, tsr_libcamera_traits *traits);

    /* Whether the V4L2 node with this device number is the camera's. */
    bool (*has_node)(tsr_libcamera_session *session, uint64_t device);

    /* Returns how many it stored: 0 if the pipeline lets none be chosen. */
    int (*list_modes)(tsr_libcamera_session *session, tsr_sensor_mode modes[TSR_MOST_SENSOR_MODES]);

    /* ENOTSUP if the camera has none of the formats. */
    int (*configure)(tsr_libcamera_session *session, const tsr_libcamera_wishes *wishes,
                     tsr_libcamera_grant *grant);

    /* Prefers memory from `cached`, which gives a new dma-buf or -1, and may be NULL. */
    int (*allocate)(tsr_libcamera_session *session, int (*cached)(size_t bytes),
                    tsr_libcamera_grant *grant);

    /* Before the start or after it. Replaces the settings by what the camera's limits leave. */
    int (*set)(tsr_libcamera_session *session, tsr_sensor_settings *settings);

    /* Buffers that the sink has stay with it from a stop to the next start. */
    int (*start)(tsr_libcamera_session *session, const tsr_libcamera_sink *sink);
    int (*stop)(tsr_libcamera_session *session);
    void (*requeue)(tsr_libcamera_session *session, int32_t buffer);

    /* The sink is not called afterwards. A running camera that cannot be stopped is abandoned. */
    void (*close)(tsr_libcamera_session *session, bool can_be_stopped);
} tsr_libcamera_module;

#endif
