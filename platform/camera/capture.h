/* What a driver reports of a sensor and of a filled buffer. Needs nothing else of Tarsier, since
 * the libcamera module shares it. */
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
    TSR_MOST_SENSOR_MODES = 32,
    TSR_NO_BUFFER = -1
};

typedef enum tsr_control_mode {
    TSR_AUTOMATIC, /* or lacking */
    TSR_LOCKED,    /* where it was, at a value that is not known */
    TSR_FIXED      /* at the value beside it */
} tsr_control_mode;

/* Each is 0 if it is unknown or left to the camera. */
typedef struct tsr_sensor_settings {
    double fps;
    int32_t exposure_us;
    float gain;
    tsr_control_mode focus;
    float dioptres; /* 1 / distance in metres */
    tsr_control_mode balance;
    int32_t kelvin;
} tsr_sensor_settings;

/* One way to read out a raw sensor. */
typedef struct tsr_sensor_mode {
    int32_t width, height, bits;
    int32_t view_width, view_height; /* the part of the sensor that it sees, in sensor pixels */
    double most_fps;                 /* 0 if unknown */
} tsr_sensor_mode;

typedef struct tsr_capture {
    int32_t buffer;
    bool damaged;
    bool is_focusing;
    uint32_t sequence; /* the driver's own count, which may start anywhere or stand still */
    int64_t timestamp_ns;
    struct {
        uint32_t offset, bytes; /* of the pixels within the plane's memory */
    } planes[TSR_MOST_PLANES];
    tsr_sensor_settings settings;
} tsr_capture;

#endif
