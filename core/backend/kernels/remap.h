/* Bilinear sampling at any places, and the places of the warps.
 *
 * A place is its corner, the pixel above and to the left of it, and how far right and down of that
 * it lies, in 1/32 pixel. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_REMAP_H
#define TARSIER_CORE_BACKEND_KERNELS_REMAP_H

#include "core/base/common.h"

enum {
    TSR_FRACTION_BITS = 5,
    TSR_FRACTION_ONE = 1 << TSR_FRACTION_BITS,
    TSR_GROUP = 16,       /* the pixels of one step */
    TSR_PATCH_WIDTH = 16, /* of the source pixels that serve a block */
    TSR_PATCH_HEIGHT = 4,
    TSR_GATHER_WIDTH = 3,   /* the pixels that `gather` may read, from each corner to the right */
    TSR_SEGMENT_GROUPS = 4, /* the most in a tsr_perspective_segment */
    TSR_SEGMENT_MIDDLE = TSR_SEGMENT_GROUPS * TSR_GROUP / 2
};

/* The places of pixels in a row. A corner is x + 65536 y. */
typedef struct tsr_place_group {
    uint32_t corners[TSR_GROUP];
    uint8_t right[TSR_GROUP], down[TSR_GROUP];
} tsr_place_group;

/* The places of two rows of eight pixels, which all lie in one patch of the source. Under a lens
 * nearly all do, and table lookups then replace a load for each pixel. */
typedef struct tsr_place_block {
    uint16_t x, y;              /* of the patch */
    uint8_t corners[TSR_GROUP]; /* x + 16 y in the patch; x is 15 only where `right` is 0 */
    uint8_t right[TSR_GROUP], down[TSR_GROUP];
} tsr_place_block;

/* A plane of 8 bits, and 1 to 4 channels. */
typedef struct tsr_sampled_plane {
    const uint8_t *pixels;
    ptrdiff_t stride;
    size_t channels;
} tsr_sampled_plane;

/* Each pair is x, y. In 16.16 bits, pixel i of group n is at start + n * step + lanes[i]. Sums
 * wrap. */
typedef struct tsr_affine_run {
    uint32_t step[2];
    uint32_t lanes[2][TSR_GROUP];
} tsr_affine_run;

/* In 16.16 bits, the pixel t after TSR_SEGMENT_MIDDLE is at
 * middle + trunc(slope * (t / (1 + bend * t))), in floats. */
typedef struct tsr_perspective_segment {
    uint32_t middle[2];
    float slope[2];
    float bend;
} tsr_perspective_segment;

/* Counts are of 16 pixels in a row. */
typedef struct tsr_remap_kernels {
    /* Takes every `step`th group. All offsets in the plane fit an int32_t. */
    void (*gather)(const tsr_sampled_plane *source, const tsr_place_group *groups, size_t step,
                   uint8_t *row, size_t count);
    /* Takes two blocks for each count. */
    void (*look_up)(const tsr_sampled_plane *source, const tsr_place_block *blocks, uint8_t *upper,
                    uint8_t *lower, size_t count);
    void (*place_affine)(const tsr_affine_run *run, const uint32_t start[2],
                         tsr_place_group *groups, size_t count);
    /* Takes a segment for every TSR_SEGMENT_GROUPS. */
    void (*place_perspective)(const tsr_perspective_segment *segments, tsr_place_group *groups,
                              size_t count);
} tsr_remap_kernels;

extern const tsr_remap_kernels tsr_scalar_remap;

static inline int32_t tsr_bilinear(int32_t top_left, int32_t top_right, int32_t bottom_left,
                                   int32_t bottom_right, int32_t right, int32_t down)
{
    const int32_t top = top_left * TSR_FRACTION_ONE + (top_right - top_left) * right;
    const int32_t bottom = bottom_left * TSR_FRACTION_ONE + (bottom_right - bottom_left) * right;
    return (top * TSR_FRACTION_ONE + (bottom - top) * down +
            TSR_FRACTION_ONE * TSR_FRACTION_ONE / 2) >>
           2 * TSR_FRACTION_BITS;
}

#endif
