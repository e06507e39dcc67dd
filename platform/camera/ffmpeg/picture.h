/* Makes a decoded frame an upright image in one of Tarsier's formats. */
#ifndef TARSIER_CAMERA_FFMPEG_PICTURE_H
#define TARSIER_CAMERA_FFMPEG_PICTURE_H

#include "platform/camera/ffmpeg/module.h"
#include "platform/camera/ffmpeg/scaler.h"

typedef struct picture_buffers {
    scaler converter;
    AVFrame *converted, *turned;
} picture_buffers;

/* Starts zeroed but for the first two fields. */
typedef struct picture_maker {
    bool is_still;
    const int32_t *display_matrix; /* the container's, or NULL */
    picture_buffers image, deep_color;
} picture_maker;

/* Fills in all but the time, and gives 0 or FFmpeg's error code. The image may be a view of
 * `decoded`. */
int picture_make(picture_maker *maker, const AVFrame *decoded, tsr_ffmpeg_frame *frame);

void picture_maker_free(picture_maker *maker);

#endif
