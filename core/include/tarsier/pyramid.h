/* Gaussian pyramids: an image at a half, a quarter and so on of its size. */
#ifndef TARSIER_PYRAMID_H
#define TARSIER_PYRAMID_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

#define TSR_MAX_LEVELS 16

typedef struct tsr_pyramid_params {
    uint32_t size;
    tsr_border border;    /* any but TSR_BORDER_UNDEFINED */
    int32_t border_value; /* 0 to 255 */
} tsr_pyramid_params;

#define TSR_PYRAMID_DEFAULTS                              \
    {                                                     \
        sizeof(tsr_pyramid_params), TSR_BORDER_REFLECT, 0 \
    }

/* One level, equal to OpenCV's pyrDown: a 5x5 Gaussian of which every other row and column is kept,
 * so that pixel x, y lies over the source's 2x, 2y. Both images are TSR_GRAY8 and must not overlap.
 * The destination has half the source's width and height, rounded up. */
TSR_API tsr_status tsr_pyramid_down(tsr_context *context, const tsr_image *source,
                                    const tsr_pyramid_params *params, const tsr_image *destination);

/* All levels of one frame, as host images. Its memory comes from the allocator of the context that
 * made it, which it may outlive. Any threads and contexts may read it at once, but not while it is
 * being built. */
typedef struct tsr_pyramid tsr_pyramid;

/* A black pyramid for frames of one size. `levels`, 1 to TSR_MAX_LEVELS, counts the full size too.
 * Sets *pyramid to NULL on failure. */
TSR_API tsr_status tsr_pyramid_create(tsr_context *context, int32_t width, int32_t height,
                                      int32_t levels, tsr_pyramid **pyramid);

/* NULL is allowed. */
TSR_API void tsr_pyramid_destroy(tsr_pyramid *pyramid);

/* Copies a TSR_GRAY8 image of the pyramid's size into level 0, and makes the other levels from it.
 * To save the copy, write the frame into level 0 and pass that as the source. */
TSR_API tsr_status tsr_pyramid_build(tsr_context *context, const tsr_image *source,
                                     const tsr_pyramid_params *params, tsr_pyramid *pyramid);

/* A TSR_GRAY8 image that belongs to the pyramid; NULL if there is no such level. */
TSR_API const tsr_image *tsr_pyramid_level(const tsr_pyramid *pyramid, int32_t level);

TSR_END_DECLS

#endif
