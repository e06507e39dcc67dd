/* What the entries of drawing share. */
#ifndef TARSIER_CATALOG_DRAW_SHARED_H
#define TARSIER_CATALOG_DRAW_SHARED_H

#include "board/catalog/call.h"

extern const catalog_params catalog_draw_params, catalog_color_field_params;
extern const catalog_field catalog_draw_position[];

/* Fills the first list with points that zigzag in and out of the image. */
tsr_status catalog_draw_zigzag(catalog_call *call);

/* It is partly clear, so that every run blends. */
#define CATALOG_INK ((tsr_color){255, 160, 32, 224})

#define CATALOG_CANVAS                                                       \
    "image", .role = CATALOG_IN_OUT,                                         \
    {                                                                        \
        TSR_RGB, TSR_GRAY8, TSR_BGR, TSR_RGBA, TSR_BGRA, CATALOG_YUV_FORMATS \
    }
#define CATALOG_POSITIONS(name, count) \
    name, .role = CATALOG_IN, sizeof(tsr_position), count, catalog_draw_position

#endif
