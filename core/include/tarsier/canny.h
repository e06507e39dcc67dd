/* Canny's edge detector. */
#ifndef TARSIER_CANNY_H
#define TARSIER_CANNY_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* How the strength of an edge follows from the 3x3 Sobel gradients. */
typedef enum tsr_magnitude {
    TSR_MAGNITUDE_L1 = 0, /* |dx| + |dy|, at most 1,530 */
    TSR_MAGNITUDE_L2 = 1  /* sqrt(dx^2 + dy^2), at most 1,141 */
} tsr_magnitude;

typedef struct tsr_canny_params {
    uint32_t size;
    float low;  /* an edge continues through magnitudes above this: 0 or more */
    float high; /* and starts at one above this; the two are swapped if this is the smaller */
    tsr_magnitude magnitude;
    tsr_border border;    /* any but TSR_BORDER_UNDEFINED; OpenCV's Canny replicates */
    int32_t border_value; /* 0 to 255 */
} tsr_canny_params;

#define TSR_CANNY_DEFAULTS                                                                 \
    {                                                                                      \
        sizeof(tsr_canny_params), 50.0f, 150.0f, TSR_MAGNITUDE_L1, TSR_BORDER_REPLICATE, 0 \
    }

/* Sets `edges` to 255 on the thin edges of `source` and to 0 elsewhere, exactly as OpenCV's Canny
 * with an aperture of 3. Both are TSR_GRAY8 and of one size. They may be the same image. */
TSR_API tsr_status tsr_canny(tsr_context *context, const tsr_image *source,
                             const tsr_canny_params *params, const tsr_image *edges);

TSR_END_DECLS

#endif
