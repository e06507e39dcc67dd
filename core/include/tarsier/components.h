/* Connected components: the blobs of non-zero pixels that touch at a side or a corner. */
#ifndef TARSIER_COMPONENTS_H
#define TARSIER_COMPONENTS_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* Pixel centres have whole coordinates. */
typedef struct tsr_blob {
    double x, y; /* the centroid */
    /* The second moments about the centroid, divided by the area: the covariance of the pixels'
     * places. The long axis turns by atan2(2 xy, xx - yy) / 2 from the x axis towards y. */
    double xx, xy, yy;
    tsr_window box;
    uint32_t area;   /* in pixels */
    int32_t first_x; /* (first_x, box.y0) is the blob's first pixel, by row, then column */
} tsr_blob;

typedef struct tsr_components_params {
    uint32_t size;
    int32_t min_area;      /* 0 or more; a blob of just this area counts */
    const tsr_image *mask; /* TSR_GRAY8 of the source's size, 0 where to ignore; or NULL */
} tsr_components_params;

#define TSR_COMPONENTS_DEFAULTS                \
    {                                          \
        sizeof(tsr_components_params), 1, NULL \
    }

/* Finds the blobs of a TSR_GRAY8 image and stores up to `capacity`, largest first; equal areas go
 * by their first pixels. `blobs` may be NULL if `capacity` is 0.
 *
 * `labels` is NULL, or a TSR_S32 image of the source's size that overlaps no other. It receives
 * i + 1 for the pixels of blobs[i], and 0 for all others. CPU only. */
TSR_API tsr_status tsr_components(tsr_context *context, const tsr_image *source,
                                  const tsr_components_params *params, tsr_blob *blobs,
                                  size_t capacity, tsr_count *count, const tsr_image *labels);

TSR_END_DECLS

#endif
