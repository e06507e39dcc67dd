/* What a driver reports of a filled buffer. Needs nothing else of Tarsier, since the libcamera
 * module shares it. */
#ifndef TARSIER_CAMERA_CAPTURE_H
#define TARSIER_CAMERA_CAPTURE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    /* One with the reader, one that waits for it, and two for the driver to alternate between. */
    TSR_WANTED_BUFFERS = 4,
    TSR_LEAST_BUFFERS = 3,
    TSR_MOST_BUFFERS = 32,
    TSR_MOST_PLANES = 3,
    TSR_NO_BUFFER = -1
};

/* Each is 0 if it is unknown or left to the camera. */
typedef struct tsr_sensor_settings {
    double fps;
    int32_t exposure_us;
    float gain;
} tsr_sensor_settings;

typedef struct tsr_capture {
    int32_t buffer;
    bool damaged;
    uint32_t sequence; /* the driver's own count, which may start anywhere or stand still */
    int64_t timestamp_ns;
    struct {
        uint32_t offset, bytes; /* of the pixels within the plane's memory */
    } planes[TSR_MOST_PLANES];
    tsr_sensor_settings settings;
} tsr_capture;

#endif
