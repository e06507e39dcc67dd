#ifndef TARSIER_CORE_BACKEND_KERNELS_ORIENT_H
#define TARSIER_CORE_BACKEND_KERNELS_ORIENT_H

#include <tarsier/status.h>

/* A rectangle of the destination, and where its pixels come from. Strides may be negative. */
typedef struct tsr_orient_tile {
    const uint8_t *source;
    uint8_t *destination;
    ptrdiff_t source_stride, destination_stride;
    size_t width, height; /* in the destination */
    size_t pixel_bytes;   /* 1 to 4 */
} tsr_orient_tile;

/* Vector kernels leave a tile with a shorter side than this to the scalar ones. */
#define TSR_ORIENT_BLOCK 16

typedef struct tsr_orient_kernels {
    /* Pixel (x, y) comes from (width - 1 - x, y). */
    void (*mirror)(const tsr_orient_tile *tile);

    /* Pixel (x, y) comes from (y, x). */
    void (*transpose)(const tsr_orient_tile *tile);
} tsr_orient_kernels;

extern const tsr_orient_kernels tsr_scalar_orient;

#endif
