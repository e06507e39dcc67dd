/* Levels through a table for each channel. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_COLOR_MAP_H
#define TARSIER_CORE_BACKEND_KERNELS_COLOR_MAP_H

#include "core/base/common.h"

typedef struct tsr_color_table {
    uint8_t channels[4][256]; /* in the order of the destination's bytes */
    size_t channel_count;     /* 3 or 4 */
} tsr_color_table;

typedef struct tsr_color_map_kernels {
    void (*row)(const tsr_color_table *table, const uint8_t *levels, uint8_t *pixels, size_t count);
} tsr_color_map_kernels;

extern const tsr_color_map_kernels tsr_scalar_color_map;

#endif
