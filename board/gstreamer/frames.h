/* GStreamer's buffers as Tarsier's images. */
#ifndef TARSIER_GSTREAMER_FRAMES_H
#define TARSIER_GSTREAMER_FRAMES_H

#include <gst/video/video.h>
#include <tarsier/image.h>

/* Free the result. Remapping cannot take packed YUV. */
GstCaps *supported_caps(bool with_packed_yuv, bool with_gray16);

typedef struct mapped_frame {
    GstVideoFrame video;
    tsr_image image;
    bool is_limited_gray; /* TSR_GRAY8 with black at 16 */
} mapped_frame;

/* Gives NULL, or else what is wrong with the buffer, which is then not mapped. */
const char *map_frame(mapped_frame *frame, GstVideoInfo *info, GstBuffer *buffer,
                      GstMapFlags flags);
void unmap_frame(mapped_frame *frame);

/* The unused byte of BGRx and RGBx may hold anything, and drawing takes it for alpha. */
void prepare_canvas(const mapped_frame *frame);

#endif
