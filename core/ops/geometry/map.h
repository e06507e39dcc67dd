/* Making a map, whose inside is in core/backend/jobs/remap.h. */
#ifndef TARSIER_CORE_OPS_GEOMETRY_MAP_H
#define TARSIER_CORE_OPS_GEOMETRY_MAP_H

#include "core/ops/geometry/sampler.h"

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

/* A tile of any kind as a group for each row. */
void tsr_unpack_tile(tsr_tile_kind kind, const void *tile, tsr_place_group rows[2]);

#endif
