/* One way to reach row y, be it of a frame or of a small ring of rows between two fused stages. */
#ifndef TARSIER_ITERATOR_H
#define TARSIER_ITERATOR_H

#include <tarsier/image.h>

TSR_BEGIN_DECLS

typedef struct tsr_iterator {
    uint8_t *first_row;
    ptrdiff_t stride;
    int32_t row_mask; /* all ones for a frame */
} tsr_iterator;

/* The rows of one plane of a host image. */
static inline tsr_iterator tsr_iterate_plane(const tsr_image *image, int32_t plane)
{
    tsr_iterator rows = {(uint8_t *)image->planes[plane].data, image->planes[plane].stride, -1};
    return rows;
}

/* The rows of a host image; of its luma, if it has several planes. */
static inline tsr_iterator tsr_iterate(const tsr_image *image)
{
    return tsr_iterate_plane(image, 0);
}

/* A ring that keeps the last `row_count` rows, a power of two. Any y is valid, also below 0. */
static inline tsr_iterator tsr_iterate_ring(void *memory, ptrdiff_t stride, int32_t row_count)
{
    tsr_iterator rows = {(uint8_t *)memory, stride, row_count - 1};
    return rows;
}

static inline void *tsr_row(tsr_iterator rows, int32_t y)
{
    return rows.first_row + (ptrdiff_t)(y & rows.row_mask) * rows.stride;
}

TSR_END_DECLS

#endif
