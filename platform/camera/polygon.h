/* Smooth convex polygons, in integers so that every machine draws the same pixels. */
#ifndef TARSIER_CAMERA_POLYGON_H
#define TARSIER_CAMERA_POLYGON_H

#include <tarsier/image.h>

/* Vertices are in this many steps to a pixel, from the image's top left corner. */
#define TSR_SUBPIXELS 256

typedef struct tsr_vertex {
    int32_t x, y;
} tsr_vertex;

/* Paints 0xRRGGBB onto a TSR_RGB image. What lies outside the image is left out. */
void tsr_fill_polygon(const tsr_image *image, const tsr_vertex *vertices, int count,
                      uint32_t color);

#endif
