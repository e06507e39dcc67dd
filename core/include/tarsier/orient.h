/* Quarter turns, flips and the transpose. */
#ifndef TARSIER_ORIENT_H
#define TARSIER_ORIENT_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* Turns are clockwise. Each value is a set of three steps, of which the transpose comes first: so
 * TSR_ROTATE_90 is TSR_TRANSPOSE | TSR_FLIP_H. */
typedef enum tsr_orientation {
    TSR_UPRIGHT = 0, /* a copy */
    TSR_FLIP_H = 1,  /* left and right change places */
    TSR_FLIP_V = 2,  /* top and bottom do */
    TSR_ROTATE_180 = 3,
    TSR_TRANSPOSE = 4, /* x and y change places */
    TSR_ROTATE_90 = 5,
    TSR_ROTATE_270 = 6,
    TSR_TRANSVERSE = 7 /* the mirror image about the other diagonal */
} tsr_orientation;

typedef struct tsr_orient_params {
    uint32_t size;
    tsr_orientation orientation;
} tsr_orient_params;

#define TSR_ORIENT_DEFAULTS                    \
    {                                          \
        sizeof(tsr_orient_params), TSR_UPRIGHT \
    }

/* Turns or mirrors an image of any format, as OpenCV's rotate(), flip() and transpose() do. The
 * destination has the source's format and colour space, and may not overlap it. It has the source's
 * size, with the sides exchanged where the orientation includes TSR_TRANSPOSE.
 *
 * Chroma samples are moved, never mixed, so mirroring a YUV image along an odd side leaves its
 * colours one pixel off. TSR_YUYV and TSR_UYVY cannot be transposed; convert them to TSR_NV12. */
TSR_API tsr_status tsr_orient(tsr_context *context, const tsr_image *source,
                              const tsr_orient_params *params, const tsr_image *destination);

TSR_END_DECLS

#endif
