/* What remapping and the warps share: reading one plane at any places, with its border. */
#ifndef TARSIER_CORE_OPS_GEOMETRY_SAMPLER_H
#define TARSIER_CORE_OPS_GEOMETRY_SAMPLER_H

#include "core/backend/jobs/remap.h"
#include "core/base/points.h"

#include <tarsier/iterator.h>
#include <tarsier/remap.h>

typedef struct tsr_sampler {
    const tsr_remap_kernels *kernels;
    tsr_sampled_plane plane;
    int32_t width, height;
    size_t pixel_bytes;
    bool is_deep; /* it has 16 bits, which the kernels do not take */
    bool replicates;
    uint8_t border[4]; /* one pixel */
} tsr_sampler;

/* Checks the images and the border, and makes a sampler for each plane. */
tsr_status tsr_make_samplers(tsr_context *context, const tsr_image *source, tsr_border border,
                             tsr_color color, const tsr_image *destination,
                             tsr_sampler samplers[3]);

/* The same for a device. */
tsr_sampling tsr_sampling_of(const tsr_image *source, const tsr_sampler samplers[3],
                             const tsr_image *destination);

/* Rounds a place, and moves it to at most 1 beyond the outer pixels of a plane of that size. */
void tsr_set_place(tsr_place_group *group, size_t index, tsr_xy place, int32_t width,
                   int32_t height, tsr_interpolation interpolation);

/* The corner's x or y, from its 16 bits. */
static inline int32_t tsr_corner_coordinate(uint32_t bits)
{
    return (int32_t)((bits + 1) & 0xFFFF) - 1;
}

/* The first `count` places of a group, which may be anywhere. */
void tsr_sample_anywhere(const tsr_sampler *sampler, const tsr_place_group *group, uint8_t *row,
                         size_t count);

/* The kernel `gather`, for any depth. */
void tsr_sample_inside(const tsr_sampler *sampler, const tsr_place_group *groups, size_t step,
                       uint8_t *row, size_t count);

void tsr_fill_with_border(const tsr_sampler *sampler, uint8_t *row, size_t count);

#endif
