/* Canny's last stage, on 64 pixels at a time: weak ridges that touch strong ones become strong. */
#ifndef TARSIER_CORE_OPS_FEATURES_CANNY_HYSTERESIS_H
#define TARSIER_CORE_OPS_FEATURES_CANNY_HYSTERESIS_H

#include "core/base/scratch.h"

/* Rows of bits, each followed by a word of zeros so that edges do not wrap around. */
typedef struct tsr_ridge_map {
    uint64_t *weak, *strong;
    int32_t *links; /* chains the words that wait for a visit; 0 for any other */
    int32_t stride; /* in words */
} tsr_ridge_map;

tsr_ridge_map tsr_take_ridge_map(tsr_arena *arena, int32_t width, int32_t height);

/* Completes row y, once its weak and strong bits are written. */
void tsr_close_ridge_row(const tsr_ridge_map *map, int32_t y);

/* Follows every edge that starts in the rows of `seeds`, touching only the rows of `limits`. */
void tsr_follow_edges(const tsr_ridge_map *map, tsr_window seeds, tsr_window limits);

#endif
