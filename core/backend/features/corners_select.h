/* Picks corners from candidates: the strongest first, each unless it is near one picked before. */
#ifndef TARSIER_CORE_BACKEND_FEATURES_CORNERS_SELECT_H
#define TARSIER_CORE_BACKEND_FEATURES_CORNERS_SELECT_H

#include "core/backend/jobs/corners.h"
#include "core/base/scratch.h"

/* A grid of cells, each with a chain of the corners picked in it. */
typedef struct tsr_corner_selector {
    uint32_t *cells;
    int32_t width, height; /* of the image */
    int32_t cell_shift, grid_width, grid_height;
    int32_t reach;            /* the farthest that a rival can be along x or y */
    int64_t distance_squared; /* the least that is allowed */
} tsr_corner_selector;

/* The room taken does not depend on `min_distance`. */
tsr_corner_selector tsr_take_corner_selector(tsr_arena *arena, const tsr_image *image,
                                             float min_distance);

/* `keys` are from tsr_corner_key(), in any order, and are used up. */
tsr_count tsr_select_corners(const tsr_corner_selector *selector, uint64_t *keys, size_t key_count,
                             tsr_corner *corners, size_t capacity);

/* The same for keys that are in order, the greatest first. */
tsr_count tsr_select_sorted_corners(const tsr_corner_selector *selector, uint64_t *keys,
                                    size_t key_count, tsr_corner *corners, size_t capacity);

#endif
