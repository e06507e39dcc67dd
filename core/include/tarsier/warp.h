/* Affine and perspective warps. */
#ifndef TARSIER_WARP_H
#define TARSIER_WARP_H

#include <tarsier/remap.h>

TSR_BEGIN_DECLS

typedef struct tsr_warp_params {
    uint32_t size;
    tsr_interpolation interpolation;
    int32_t inverse;   /* 1 if the matrix takes the destination to the source; or 0 */
    tsr_border border; /* TSR_BORDER_CONSTANT or TSR_BORDER_REPLICATE */
    tsr_color border_color;
} tsr_warp_params;

#define TSR_WARP_DEFAULTS                                                          \
    {                                                                              \
        sizeof(tsr_warp_params), TSR_INTERPOLATE_BILINEAR, 0, TSR_BORDER_CONSTANT, \
        {                                                                          \
            0, 0, 0, 0                                                             \
        }                                                                          \
    }

/* The matrix, two rows of three, takes (x, y, 1) of the source to the destination, which may have
 * any size. It must be finite, and unless `inverse` have an inverse. Formats are as for
 * tsr_remap(). Places in the source are right to 1/2000 pixel before they are rounded. */
TSR_API tsr_status tsr_warp_affine(tsr_context *context, const tsr_image *source,
                                   const double matrix[6], const tsr_warp_params *params,
                                   const tsr_image *destination);

/* The same with a homography, three rows of three, of any scale. */
TSR_API tsr_status tsr_warp_perspective(tsr_context *context, const tsr_image *source,
                                        const double homography[9], const tsr_warp_params *params,
                                        const tsr_image *destination);

/* The matrix, by rows, that takes four points to four others: OpenCV's getPerspectiveTransform().
 * Its last entry is 1, or where that is 0 its largest is. TSR_ERROR_INVALID if three of either four
 * lie on a line. */
TSR_API tsr_status tsr_homography_from_quad(tsr_points from, tsr_points to, double homography[9],
                                            tsr_error *error);

TSR_END_DECLS

#endif
