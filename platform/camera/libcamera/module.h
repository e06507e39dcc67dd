/* The C face of the module that talks to libcamera, whose soname changes with every minor version.
 * Calls give 0 or an errno value. */
#ifndef TARSIER_CAMERA_LIBCAMERA_MODULE_H
#define TARSIER_CAMERA_LIBCAMERA_MODULE_H

#include "platform/camera/capture.h"

#include <stddef.h>

/* The one symbol of the module. Count it up with any change to this file or to capture.h. */
#define TSR_LIBCAMERA_ENTRY tsr_libcamera_module_1

typedef struct tsr_libcamera_session tsr_libcamera_session;

typedef struct tsr_libcamera_wishes {
    uint32_t width, height;  /* or 0 */
    const uint32_t *formats; /* four-character codes, best first */
    size_t format_count;
    size_t wished_count; /* how many of the first win even at a worse size */
    tsr_sensor_settings settings;
} tsr_libcamera_wishes;

typedef struct tsr_libcamera_grant {
    uint32_t width, height, stride, format;
    bool bt709, full_range;
    tsr_sensor_settings settings;
    int32_t buffer_count, plane_count;
    int dma_bufs[TSR_MOST_BUFFERS][TSR_MOST_PLANES]; /* the session's own */
} tsr_libcamera_grant;

/* Called on libcamera's thread, so neither may block. */
typedef struct tsr_libcamera_sink {
    void *user;
    int32_t (*post)(void *user, const tsr_capture *capture); /* returns a buffer to requeue */
    void (*fail)(void *user, int failure);
} tsr_libcamera_sink;

typedef struct tsr_libcamera_module {
    /* These give ENOENT if there is no camera `index`. */
    int (*describe)(int32_t index, char *text, size_t capacity);
    int (*open)(int32_t index, tsr_libcamera_session **session);

    /* ENOTSUP if the camera has none of the formats. */
    int (*configure)(tsr_libcamera_session *session, const tsr_libcamera_wishes *wishes,
                     tsr_libcamera_grant *grant);
    int (*allocate)(tsr_libcamera_session *session, tsr_libcamera_grant *grant);
    int (*start)(tsr_libcamera_session *session, const tsr_libcamera_sink *sink);
    void (*requeue)(tsr_libcamera_session *session, int32_t buffer);

    /* Waits up to `patience_ns` for a sign of life. The sink is not called afterwards. */
    void (*close)(tsr_libcamera_session *session, int64_t patience_ns);
} tsr_libcamera_module;

#endif
