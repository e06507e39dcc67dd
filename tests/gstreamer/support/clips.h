/* The same frames as files for the command, and as buffers in each of GStreamer's formats. */
#ifndef TARSIER_TESTS_GSTREAMER_SUPPORT_CLIPS_H
#define TARSIER_TESTS_GSTREAMER_SUPPORT_CLIPS_H

#include "tests/cli/support/shell.h"

#include <gst/video/video.h>

/* A clip has two parts, of 322x242 and of 402x301. */
enum {
    PART_FRAMES = 4,
    CLIP_FRAMES = 2 * PART_FRAMES
};

typedef struct clip {
    const char *name, *colorimetry;
    tsr_format format; /* TSR_GRAY8, TSR_RGB or TSR_I420 */
    tsr_color_space color_space;
    const char *formats[7]; /* GStreamer's that can hold it */
    char parts[2][32];      /* as inputs of the command */
    tsr_image frames[CLIP_FRAMES];
} clip;

enum {
    GRAY,
    RGB,
    YUV,
    YUV_709,
    YUV_FULL,
    GRAY_LIMITED,
    CLIP_COUNT
};

extern clip clips[CLIP_COUNT];

/* Also writes lens.yaml, colors.model, and mask.pgm, which fits MASKED_ROI. */
void make_clips(void);
void free_clips(void);

#define MASKED_ROI "roi=11,7,300,200"

/* The colour of one of the blobs. */
#define RED "hsv=170:10,120:255,80:255"

/* Reads one part, from any input of the command. Free each with tsr_image_free(). */
void read_frames(const char *input, tsr_image frames[PART_FRAMES]);

/* GStreamer's own layout, or one with odd strides and spare rows, which takes a GstVideoMeta. */
GstVideoInfo layout_of(const clip *source, size_t frame, const char *format, bool is_padded);

/* Bytes that belong to no sample hold UNTOUCHED. A frame lasts 40 ms, and the first is at 1 s. */
GstBuffer *buffer_of(const clip *source, size_t frame, const char *format, bool is_padded);

/* How far the buffer's samples are from the image's, in the mean. */
double mean_difference(GstBuffer *buffer, GstVideoInfo *layout, const tsr_image *image);

#endif
