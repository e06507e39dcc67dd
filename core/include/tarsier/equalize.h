/* Spreading an image's grey levels over the whole range. Source and destination are TSR_GRAY8 and
 * of one size; they may be the same image, but not overlap otherwise. */
#ifndef TARSIER_EQUALIZE_H
#define TARSIER_EQUALIZE_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* Histogram equalisation, exactly as OpenCV's equalizeHist(). A flat image stays as it is. */
TSR_API tsr_status tsr_equalize(tsr_context *context, const tsr_image *source,
                                const tsr_image *destination);

#define TSR_MAX_CLAHE_TILES 256

typedef struct tsr_clahe_params {
    uint32_t size;
    float clip_limit; /* the most for one level, as a multiple of the mean; 0 for no limit */
    int32_t grid_columns, grid_rows; /* 1 to TSR_MAX_CLAHE_TILES */
} tsr_clahe_params;

#define TSR_CLAHE_DEFAULTS                    \
    {                                         \
        sizeof(tsr_clahe_params), 40.0f, 8, 8 \
    }

/* Equalises each tile with a clipped histogram and blends between the tiles; within 1 of OpenCV's
 * CLAHE, whose defaults these are. */
TSR_API tsr_status tsr_clahe(tsr_context *context, const tsr_image *source,
                             const tsr_clahe_params *params, const tsr_image *destination);

TSR_END_DECLS

#endif
