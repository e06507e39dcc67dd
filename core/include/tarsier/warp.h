/* Affine and perspective warps. */
#ifndef TARSIER_WARP_H
#define TARSIER_WARP_H

#include <tarsier/image.h>
#include <tarsier/points.h>

TSR_BEGIN_DECLS

/* The matrix, by rows, that takes four points to four others: OpenCV's getPerspectiveTransform().
 * Its last entry is 1, or where that is 0 its largest is. TSR_ERROR_INVALID if three of either four
 * lie on a line. */
TSR_API tsr_status tsr_homography_from_quad(tsr_points from, tsr_points to, double homography[9],
                                            tsr_error *error);

TSR_END_DECLS

#endif
