/* Frames from cameras, video, image files and the built-in scene, all through one set of calls.
 * Link with tarsier_camera. A camera serves one caller at a time. */
#ifndef TARSIER_CAMERA_H
#define TARSIER_CAMERA_H

#include <tarsier/io.h>

TSR_BEGIN_DECLS

typedef struct tsr_camera tsr_camera;

typedef struct tsr_camera_info {
    uint32_t size;
    char name[256]; /* what to give tsr_camera_open() */
    char kind[32];  /* as in tsr_camera_mode */
    char description[256];
} tsr_camera_info;

#define TSR_CAMERA_INFO_INIT                \
    {                                       \
        sizeof(tsr_camera_info), "", "", "" \
    }

/* Describes entry `index` of the sources that this machine offers: its cameras, then the scene.
 * TSR_END after the last. */
TSR_API tsr_status tsr_describe_camera(int32_t index, tsr_camera_info *info);

typedef enum tsr_camera_flip {
    TSR_CAMERA_FLIP_NONE = 0,
    TSR_CAMERA_FLIP_H = 1, /* left and right change places */
    TSR_CAMERA_FLIP_V = 2,
    TSR_CAMERA_FLIP_HV = 3 /* half a turn, for a camera that is mounted upside down */
} tsr_camera_flip;

/* As a focus or a white balance: keep what the camera has found by itself. Opening then gives it
 * one to three seconds to find it. */
#define TSR_CAMERA_LOCK (-1)

/* A focus at this many metres, or more, is at infinity. */
#define TSR_CAMERA_INFINITY 1000

/* Wishes, where 0 leaves the choice to the source. A source grants what comes nearest, and a file
 * stays as it is: tsr_camera_granted() tells. `fps` is also the rate of a file that has no times,
 * such as raw MJPEG. */
typedef struct tsr_camera_params {
    uint32_t size;
    int32_t width, height; /* both or neither */
    tsr_format format;
    double fps;
    int32_t exposure_us;
    float gain;              /* a factor: 1 or more */
    uint64_t max_pixels;     /* no wish: a larger frame is refused before memory is taken */
    int32_t open_timeout_ms; /* for the header of a pipe; 0 and TSR_WAIT_FOREVER set none */
    int32_t patience_ms;     /* a camera silent for this long has failed; 0 is 5 s + 10 frames */
    tsr_camera_flip flip;    /* no wish: every source does it, a file too */
    float focus_m;           /* a distance in metres, or TSR_CAMERA_LOCK; 0 focuses continuously */
    int32_t white_balance_k; /* the light's colour temperature in kelvin, or TSR_CAMERA_LOCK */
    /* One of a camera module's sensor modes; the error for any other lists them. Without one, it
     * gets the widest view that the rate allows. */
    int32_t sensor_width, sensor_height, sensor_bits;
    /* What a webcam's MJPEG is decoded to: TSR_GRAY8 takes the least time, then TSR_I420, then
     * TSR_RGB. 0 is `format` if that is one of these, and else TSR_RGB. */
    tsr_format jpeg_format;
} tsr_camera_params;

#define TSR_CAMERA_DEFAULTS                                                                      \
    {                                                                                            \
        sizeof(tsr_camera_params), 0, 0, (tsr_format)0, 0.0, 0, 0.0f, TSR_DEFAULT_MAX_PIXELS, 0, \
            0, TSR_CAMERA_FLIP_NONE, 0.0f, 0, 0, 0, 0, (tsr_format)0                             \
    }

/* Opens a source and starts it. Sets *camera to NULL on failure. `name` is one of:
 *
 *   camera, camera:N the first of libcamera's cameras, or number N from 0
 *   /dev/video0      a V4L2 device, by any path
 *   scene            the picture of <tarsier/scene.h>, without end: live if `fps` is given, and
 *                    otherwise as fast as it is read
 *   -, a pipe, *.y4m Y4M video, as TSR_I420, TSR_GRAY8 or TSR_GRAY16; opening waits for its header.
 *                    A pipe may hold one picture instead.
 *   frames/%04d.png  numbered image files from 0 or 1, up to the first that is missing
 *   any other path   one image file; or through the FFmpeg module a video (MP4, MOV, MKV, WebM,
 *                    AVI, MJPEG), upright and with its own timestamps, or a BMP, TIFF or WebP
 *
 * A camera that is missing, busy or not permitted is TSR_ERROR_DEVICE, and libcamera without a
 * module that fits it is TSR_ERROR_UNSUPPORTED, as is a file that needs the FFmpeg module where
 * there is none; the text says what to do. A process can run libcamera only once, so one that uses
 * it directly must neither list sources nor open `camera` meanwhile. */
TSR_API tsr_status tsr_camera_open(const char *name, const tsr_camera_params *params,
                                   tsr_camera **camera, tsr_error *error);

/* Changes the settings of an open source: fps, exposure_us, gain, focus_m, white_balance_k, flip
 * and jpeg_format. Give the parameters of tsr_camera_open() with your changes; 0 makes a setting
 * automatic again. Another size, format or sensor mode is TSR_ERROR_INVALID.
 *
 * A frame that is held stays as it is. The next has the new flip and format, while a sensor takes
 * a few frames to follow, and a webcam pauses for a new rate. Without a change the call does
 * nothing, so it may be made for every frame. */
TSR_API tsr_status tsr_camera_adjust(tsr_camera *camera, const tsr_camera_params *params,
                                     tsr_error *error);

/* Stops the source and frees everything, a frame that is still held too. NULL is allowed. */
TSR_API void tsr_camera_close(tsr_camera *camera);

/* What a source delivers. A number that is unknown, automatic or does not apply is 0. */
typedef struct tsr_camera_mode {
    const char *kind;      /* "libcamera", "v4l2", "scene", "y4m", "ffmpeg" or "images" */
    bool is_live;          /* frames come at their own pace, and a slow reader misses some */
    bool is_still;         /* one picture, and no more */
    int32_t width, height; /* these and the format can change from one image file to the next */
    tsr_format format;
    tsr_color_space color_space;
    double fps;
    int32_t exposure_us;
    float gain;
    tsr_camera_flip flip;
    float focus_m; /* this and the next are TSR_CAMERA_LOCK if locked at an unknown value */
    int32_t white_balance_k;
    int32_t sensor_width, sensor_height, sensor_bits;
} tsr_camera_mode;

/* Belongs to the camera. With libcamera, each acquired frame brings the settings up to date with
 * what the sensor really used. */
TSR_API const tsr_camera_mode *tsr_camera_granted(const tsr_camera *camera);

/* Belongs to the camera, which may lend its driver's own buffer: read the pixels, never write. */
typedef struct tsr_frame {
    tsr_image image;      /* with its colour space */
    int64_t timestamp_ns; /* live: the capture, on CLOCK_MONOTONIC; else the time into the video */
    uint64_t sequence;    /* from 0, counting dropped frames too */
    uint64_t dropped;     /* how many were missed since the frame before */
    tsr_dma_buf dma_buf[3]; /* for tsr_device_image_import(); do not close the descriptors */
    const char *path;       /* the image file that it came from, or NULL */
    int32_t gray16_white;   /* as in tsr_load_params */
    const tsr_file_details *details; /* of an image file; otherwise NULL */
} tsr_frame;

#define TSR_WAIT_FOREVER (-1)

/* Lends the next frame, or the newest if the source is live, until it is released. One frame can be
 * held at a time. Unless the status is TSR_OK, *frame is NULL:
 *
 *   TSR_END            the source has ended in good order
 *   TSR_ERROR_TIMEOUT  no frame came in time, or a signal handler ran; call again to go on waiting
 *   TSR_ERROR_FORMAT   the stream is damaged or cut short
 *   TSR_ERROR_DEVICE   the camera was unplugged or failed, or was asked in vain for `patience_ms`
 *
 * A camera's damaged frames are dropped, and one whose stream times out is restarted. */
TSR_API tsr_status tsr_camera_acquire(tsr_camera *camera, int32_t timeout_ms,
                                      const tsr_frame **frame, tsr_error *error);

/* Gives a frame back. NULL is allowed. */
TSR_API void tsr_camera_release(tsr_camera *camera, const tsr_frame *frame);

/* Now, on the clock of live frames' timestamps. */
TSR_API int64_t tsr_camera_clock_ns(void);

TSR_END_DECLS

#endif
