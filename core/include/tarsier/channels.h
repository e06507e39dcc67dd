/* One channel out of a colour image, or into it. */
#ifndef TARSIER_CHANNELS_H
#define TARSIER_CHANNELS_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* A channel is named by its meaning, whatever the order of the bytes: red is 0 in TSR_BGR too. */
typedef enum tsr_channel {
    TSR_CHANNEL_RED = 0,
    TSR_CHANNEL_GREEN = 1,
    TSR_CHANNEL_BLUE = 2,
    TSR_CHANNEL_ALPHA = 3,
    TSR_CHANNEL_Y = 0,
    TSR_CHANNEL_U = 1,
    TSR_CHANNEL_V = 2
} tsr_channel;

typedef struct tsr_channel_params {
    uint32_t size;
    tsr_channel channel;
} tsr_channel_params;

#define TSR_CHANNEL_DEFAULTS                        \
    {                                               \
        sizeof(tsr_channel_params), TSR_CHANNEL_RED \
    }

/* Copies one channel of an RGB or YUV image, as it is stored, to a TSR_GRAY8 image of the channel's
 * size. For U and V that is half the width, and in NV12, NV21 and I420 half the height too, rounded
 * up. The two images may not overlap. */
TSR_API tsr_status tsr_extract_channel(tsr_context *context, const tsr_image *source,
                                       const tsr_channel_params *params,
                                       const tsr_image *destination);

/* The reverse: a TSR_GRAY8 source replaces one channel of the destination, and the others keep
 * their values. They are rewritten, though, so two threads may not fill one image at once. */
TSR_API tsr_status tsr_insert_channel(tsr_context *context, const tsr_image *source,
                                      const tsr_channel_params *params,
                                      const tsr_image *destination);

TSR_END_DECLS

#endif
