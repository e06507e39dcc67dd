/* Changing an image's size. */
#ifndef TARSIER_RESIZE_H
#define TARSIER_RESIZE_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

typedef enum tsr_resize_method {
    TSR_RESIZE_BILINEAR = 0, /* between the four nearest pixels; it aliases below half size */
    TSR_RESIZE_AREA = 1,     /* the mean of the area that a pixel covers */
    TSR_RESIZE_NEAREST = 2   /* the pixel under the centre, for masks, labels and depth */
} tsr_resize_method;

typedef struct tsr_resize_params {
    uint32_t size;
    tsr_resize_method method;
} tsr_resize_params;

#define TSR_RESIZE_DEFAULTS                            \
    {                                                  \
        sizeof(tsr_resize_params), TSR_RESIZE_BILINEAR \
    }

/* Scales a TSR_GRAY8, TSR_GRAY16, RGB, TSR_NV12, TSR_NV21 or TSR_I420 image to the size of
 * `destination`, which has the same format and colour space and may not overlap it. The outer edges
 * of the two coincide, as in OpenCV's resize(), and so do those of each plane of chroma. A flat
 * image stays flat. Every value is within 1 of exact; bilinear 16 bits at a side over 32,767 are
 * within 3. */
TSR_API tsr_status tsr_resize(tsr_context *context, const tsr_image *source,
                              const tsr_resize_params *params, const tsr_image *destination);

TSR_END_DECLS

#endif
