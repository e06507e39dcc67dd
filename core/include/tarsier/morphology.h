/* Erosion and dilation: the least and the greatest value under a shape centred on each pixel.
 * Eroding and then dilating ("opening") removes specks; the reverse ("closing") fills gaps. */
#ifndef TARSIER_MORPHOLOGY_H
#define TARSIER_MORPHOLOGY_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

#define TSR_MAX_MORPHOLOGY_SIDE 255

/* The same pixels as from OpenCV's getStructuringElement(). */
typedef enum tsr_shape {
    TSR_SHAPE_RECTANGLE = 0,
    TSR_SHAPE_CROSS = 1,
    TSR_SHAPE_ELLIPSE = 2
} tsr_shape;

typedef struct tsr_morphology_params {
    uint32_t size;
    int32_t width, height; /* odd, 1 to TSR_MAX_MORPHOLOGY_SIDE */
    tsr_shape shape;
    tsr_border border;    /* reflecting and replicating both amount to ignoring the outside */
    int32_t border_value; /* 0 to 255 */
} tsr_morphology_params;

#define TSR_MORPHOLOGY_DEFAULTS                                                         \
    {                                                                                   \
        sizeof(tsr_morphology_params), 3, 3, TSR_SHAPE_RECTANGLE, TSR_BORDER_REFLECT, 0 \
    }

/* Both images are TSR_GRAY8, have the same size and may not overlap. */
TSR_API tsr_status tsr_erode(tsr_context *context, const tsr_image *source,
                             const tsr_morphology_params *params, const tsr_image *destination);
TSR_API tsr_status tsr_dilate(tsr_context *context, const tsr_image *source,
                              const tsr_morphology_params *params, const tsr_image *destination);

/* The pixels that TSR_BORDER_UNDEFINED writes; empty for an invalid size or parameter. */
TSR_API tsr_window tsr_morphology_valid_region(const tsr_image *source,
                                               const tsr_morphology_params *params);

TSR_END_DECLS

#endif
