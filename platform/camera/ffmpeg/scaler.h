/* Converts frames between pixel formats, colour matrices and ranges, at the same size. */
#ifndef TARSIER_CAMERA_FFMPEG_SCALER_H
#define TARSIER_CAMERA_FFMPEG_SCALER_H

#include <libavutil/frame.h>
#include <stdbool.h>

typedef struct pixel_coding {
    enum AVPixelFormat format;
    enum AVColorSpace matrix;
    bool is_full_range;
} pixel_coding;

/* Starts zeroed, and is set up again only when the frames change. */
typedef struct scaler {
    struct SwsContext *context;
    int width, height;
    pixel_coding from, to;
} scaler;

/* These give 0 or FFmpeg's error code. */

/* Gives `frame` pixels of this shape that nothing else refers to; keeps those that already are. */
int reserve_frame(AVFrame *frame, int width, int height, enum AVPixelFormat format);

int scaler_convert(scaler *converter, const AVFrame *source, pixel_coding from,
                   AVFrame *destination, pixel_coding to);

void scaler_free(scaler *converter);

#endif
