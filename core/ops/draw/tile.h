/* A mark is painted a tile at a time. Its parts first record how deep each pixel lies in them, and
 * the tile is then blended into the image once, so that joints and crossings do not show. */
#ifndef TARSIER_CORE_OPS_DRAW_TILE_H
#define TARSIER_CORE_OPS_DRAW_TILE_H

#include "core/base/points.h"

#include <tarsier/draw.h>

enum {
    TSR_TILE_WIDTH = 256,
    TSR_TILE_HEIGHT = 32,
    TSR_COVERED = 256 /* a whole pixel, of depth or of opacity */
};

typedef struct tsr_tile {
    tsr_window window; /* it starts at even coordinates, as chroma does */
    double radius;     /* half a stroke's thickness */
    double reach;      /* pixels this far from a stroke's middle are untouched */
    int32_t solid;     /* the depth from which a pixel is all ink; it starts where the rim does */
    int16_t starts[TSR_TILE_HEIGHT], ends[TSR_TILE_HEIGHT]; /* each row is 0 outside them */
    uint16_t depths[TSR_TILE_HEIGHT][TSR_TILE_WIDTH];
} tsr_tile;

typedef struct tsr_mark {
    void (*trace)(tsr_tile *tile, const void *shape);
    const void *shape;
    tsr_xy least, most; /* around the middles of its strokes; `most` is -infinity for no mark */
} tsr_mark;

/* Checks the image and the colour, and paints. The style has been checked. */
tsr_status tsr_paint_mark(tsr_context *context, const tsr_image *image, const tsr_mark *mark,
                          tsr_color color, const tsr_draw_params *style);

/* Beyond this, products of coordinates would overflow. It is false for NaN. */
static inline bool tsr_is_drawable(tsr_xy point)
{
    return point.x > -1e150 && point.x < 1e150 && point.y > -1e150 && point.y < 1e150;
}

/* Both ends are drawable. */
void tsr_trace_segment(tsr_tile *tile, tsr_xy from, tsr_xy to);

void tsr_trace_circle(tsr_tile *tile, tsr_xy center, double radius, bool is_filled);
void tsr_trace_box(tsr_tile *tile, tsr_window box, bool is_filled);

/* The inside of a polygon of drawable points. It must be the first thing in the tile. */
void tsr_trace_inside(tsr_tile *tile, tsr_points polygon);

#endif
