/* In a row of a mosaic, green takes turns with the row's own colour; the rows above and below hold
 * the other. A missing colour is the mean of its two or four nearest samples, rounded half up. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_DEMOSAIC_H
#define TARSIER_CORE_BACKEND_KERNELS_DEMOSAIC_H

#include <tarsier/status.h>

typedef struct tsr_mosaic_row {
    const uint8_t *above, *middle, *below; /* each is read one sample beyond both ends */
    bool starts_with_green;
    bool own_color_is_first; /* in the pixels of the result */
} tsr_mosaic_row;

static inline tsr_mosaic_row tsr_mosaic_row_from(tsr_mosaic_row row, size_t x)
{
    return (tsr_mosaic_row){row.above + x, row.middle + x, row.below + x,
                            row.starts_with_green != (x % 2 == 1), row.own_color_is_first};
}

typedef struct tsr_demosaic_kernels {
    /* Writes `count` pixels of three bytes. */
    void (*interpolate)(const tsr_mosaic_row *row, uint8_t *pixels, size_t count);
} tsr_demosaic_kernels;

extern const tsr_demosaic_kernels tsr_scalar_demosaic;

#endif
