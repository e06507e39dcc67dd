/* The picture at full size or halved some times, and which of its pixels are dark. */
#ifndef TARSIER_CORE_OPS_TAGS_LAYER_H
#define TARSIER_CORE_OPS_TAGS_LAYER_H

#include "core/base/context.h"

#include <tarsier/points.h>

#define TSR_MOST_LAYERS 6

typedef struct tsr_layer {
    uint8_t *pixels;
    ptrdiff_t stride;
    int32_t width, height;
    float scale; /* 1, 1/2, 1/4... */
    /* The extremes of each tile, with one more column on each side. */
    uint8_t *lows, *highs;
} tsr_layer;

typedef struct tsr_layers {
    tsr_layer each[TSR_MOST_LAYERS];
    int32_t count;
} tsr_layers;

/* A bit for each pixel of a layer, in rows of 32-bit words. Around them lie a clear row above and
 * below, and at least one clear bit between rows. */
typedef struct tsr_bitmap {
    uint32_t *words; /* of the first row */
    size_t row_words;
} tsr_bitmap;

static inline const uint8_t *tsr_layer_row(const tsr_layer *layer, int32_t y)
{
    return layer->pixels + y * layer->stride;
}

/* From the coordinates of the full picture, and back. */
static inline tsr_position tsr_to_layer(const tsr_layer *layer, tsr_position point)
{
    const float shift = 0.5f * layer->scale - 0.5f;
    return (tsr_position){point.x * layer->scale + shift, point.y * layer->scale + shift};
}

static inline tsr_position tsr_from_layer(const tsr_layer *layer, tsr_position point)
{
    return (tsr_position){(point.x + 0.5f) / layer->scale - 0.5f,
                          (point.y + 0.5f) / layer->scale - 0.5f};
}

/* The smallest layer in which `length` pixels of the full picture are still `least` or more. */
const tsr_layer *tsr_layer_for(const tsr_layers *layers, float length, float least);

/* The source has at least one tile. */
tsr_layers tsr_take_layers(tsr_arena *arena, const tsr_image *source);
tsr_status tsr_fill_layers(tsr_context *context, const tsr_layers *layers);

/* Room for the bitmap of any layer of the source. */
uint32_t *tsr_take_bitmap(tsr_arena *arena, const tsr_image *source);

/* Lays out a layer's bitmap in that room, and clears the rows around it. */
tsr_bitmap tsr_start_bitmap(uint32_t *room, const tsr_layer *layer);

/* Marks the pixels that are less than share / 256 of the way from the darkest nearby to the
 * lightest. */
tsr_status tsr_find_dark(tsr_context *context, const tsr_layer *layer, uint8_t share,
                         uint8_t min_contrast, tsr_bitmap dark);

/* Keeps the pixels whose eight neighbours are set too. */
void tsr_erode_bitmap(const tsr_layer *layer, tsr_bitmap source, tsr_bitmap destination);

#endif
