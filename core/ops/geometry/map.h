/* The inside of a map. It is cut into bands of two rows, and those into tiles of 16 columns. Each
 * tile is stored in the form of the fastest kernel that can serve it. */
#ifndef TARSIER_CORE_OPS_GEOMETRY_MAP_H
#define TARSIER_CORE_OPS_GEOMETRY_MAP_H

#include "core/ops/geometry/sampler.h"

typedef enum tsr_tile_kind {
    TSR_TILE_PATCHES, /* a tsr_place_block for its left half and one for its right */
    TSR_TILE_INSIDE,  /* a tsr_place_group for each row, as for the next two */
    TSR_TILE_OUTSIDE, /* no place is within a pixel of the source */
    TSR_TILE_EDGE
} tsr_tile_kind;

typedef struct tsr_tile_run {
    uint16_t kind, count;
} tsr_tile_run;

typedef struct tsr_map_sizes {
    int32_t width, height, source_width, source_height;
} tsr_map_sizes;

/* Tiles that reach past the last column or row repeat it. */
typedef struct tsr_plane_map {
    tsr_map_sizes sizes;
    size_t tiles;            /* in a band */
    tsr_tile_run *runs;      /* room for one a tile; a partial tile is a run by itself */
    tsr_place_group *places; /* room for two a tile; each band packs its own at the start */
} tsr_plane_map;

struct tsr_map {
    tsr_allocator allocator;
    tsr_plane_map full, chroma;
};

typedef struct tsr_map_recipe {
    tsr_map_sizes sizes;
    tsr_interpolation interpolation;
    /* For chroma, `pixel` lies between four, and may be half a pixel past the last. */
    tsr_xy (*place_of)(const void *argument, tsr_xy pixel);
    const void *argument;
} tsr_map_recipe;

/* The checks that every maker of a map starts with. Sets the recipe's interpolation. */
tsr_status tsr_begin_map(tsr_context *context, const tsr_map_params *params, tsr_map **map,
                         tsr_map_recipe *recipe);

tsr_status tsr_build_map(tsr_context *context, const tsr_map_recipe *recipe, tsr_map **map);

static inline size_t tsr_tile_bytes(tsr_tile_kind kind)
{
    return 2 * (kind == TSR_TILE_PATCHES ? sizeof(tsr_place_block) : sizeof(tsr_place_group));
}

/* A tile of any kind as a group for each row. */
void tsr_unpack_tile(tsr_tile_kind kind, const void *tile, tsr_place_group rows[2]);

#endif
