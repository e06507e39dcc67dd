/* Changing an image's size. This runs on the CPU only. */
#ifndef TARSIER_RESIZE_H
#define TARSIER_RESIZE_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

typedef enum tsr_resize_method {
    TSR_RESIZE_BILINEAR = 0, /* between the four nearest pixels; it aliases below half size */
    TSR_RESIZE_AREA = 1      /* the mean of the area that a pixel covers */
} tsr_resize_method;

typedef struct tsr_resize_params {
    uint32_t size;
    tsr_resize_method method;
} tsr_resize_params;

#define TSR_RESIZE_DEFAULTS                            \
    {                                                  \
        sizeof(tsr_resize_params), TSR_RESIZE_BILINEAR \
    }

/* Scales a TSR_GRAY8, TSR_RGB, TSR_BGR, TSR_RGBA or TSR_BGRA image to the size of `destination`,
 * which has the same format and may not overlap it. The outer edges of the two coincide, as in
 * OpenCV's resize(). Every value is within 1 of exact, and a flat image stays flat. */
TSR_API tsr_status tsr_resize(tsr_context *context, const tsr_image *source,
                              const tsr_resize_params *params, const tsr_image *destination);

TSR_END_DECLS

#endif
