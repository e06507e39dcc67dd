/* One plane or one channel of a host image, as a grid of its own size. */
#ifndef TARSIER_CORE_BASE_PLANES_H
#define TARSIER_CORE_BASE_PLANES_H

#include "core/base/format.h"

/* The formats whose chroma has half the width and half the height. */
#define TSR_420_FORMATS \
    (TSR_FORMAT_BIT(TSR_NV12) | TSR_FORMAT_BIT(TSR_NV21) | TSR_FORMAT_BIT(TSR_I420))

typedef struct tsr_grid {
    tsr_iterator rows;
    int32_t width, height;
    size_t step; /* bytes from one item of a row to the next */
} tsr_grid;

/* The items are the plane's groups: pixels, pairs of chroma, or in YUYV two pixels. */
tsr_grid tsr_plane_grid(const tsr_image *image, int32_t plane);

/* Where the samples of a channel lie, and how many there are. */
typedef struct tsr_channel_place {
    int32_t plane, offset, step; /* the last two in bytes, along a row */
    int32_t width, height;
} tsr_channel_place;

/* Channels are R, G, B, A or Y, U, V, whatever their order in memory. The format is RGB or YUV, and
 * has the channel. */
tsr_channel_place tsr_place_of_channel(const tsr_image *image, int32_t channel);

/* The items are that channel's bytes. */
tsr_grid tsr_channel_grid(const tsr_image *image, int32_t channel);

/* Samples that are only moved keep their meaning, so a YUV destination must state the same. */
tsr_status tsr_check_same_color_space(tsr_error *error, const tsr_image *destination,
                                      const tsr_image *source);

#endif
