/* Masks in the shape of a polygon, such as the road ahead of a camera. */
#ifndef TARSIER_POLYGON_H
#define TARSIER_POLYGON_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* How far from 0 a vertex may lie along x and y. It need not be in the image. */
#define TSR_MAX_VERTEX_COORDINATE 1000000

/* In the place of a value: leaves those pixels as they are. */
#define TSR_KEEP_PIXELS (-1)

typedef struct tsr_polygon_mask_params {
    uint32_t size;
    int32_t inside, outside; /* 0 to 255, or TSR_KEEP_PIXELS */
} tsr_polygon_mask_params;

#define TSR_POLYGON_MASK_DEFAULTS               \
    {                                           \
        sizeof(tsr_polygon_mask_params), 255, 0 \
    }

/* Fills a TSR_GRAY8 image. A pixel is inside if its centre lies on the outline, or if a ray from
 * there crosses the outline an odd number of times. The 3 or more vertices go round either way, and
 * the last is joined to the first.
 *
 * Keeping the outside adds a further polygon to a mask, or cuts a hole. Keeping the inside clears
 * a picture around the polygon. CPU only. */
TSR_API tsr_status tsr_polygon_mask(tsr_context *context, const tsr_point *vertices,
                                    size_t vertex_count, const tsr_polygon_mask_params *params,
                                    const tsr_image *destination);

TSR_END_DECLS

#endif
