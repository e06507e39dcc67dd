/* A patch of 8x8 pixels votes with one population count for each bin, under a mask of the pixels
 * that fall into that bin.
 *
 * At one angle, the masks depend only on the patch's phase: the fraction of a bin in the least rho
 * of its pixels. As the phase grows from 0 to 1, the pixels cross into their next bin one by one.
 * So 64 sets of masks serve all patches, and the votes equal those of the single pixels exactly.
 * Phases have 32 bits of fraction. */
#include "neon/hough/hough_patches.h"
#include "core/backend/kernels/hough.h"

#include <string.h>

enum {
    PIXELS = TSR_PATCH_SIDE * TSR_PATCH_SIDE,
    /* Phases are looked up in 2^11 ranges, so that a range seldom needs more than one set of masks.
     */
    RANGE_BITS = 11,
    RANGE_SHIFT = 32 - RANGE_BITS
};

_Static_assert(TSR_PATCH_COLUMNS == SIMD_POPCOUNTS, "one call counts all bins of a patch");

typedef struct bin_masks {
    _Alignas(64) simd_popcount_masks columns;
    uint32_t last_phase;
} bin_masks;

typedef struct mask_table {
    uint8_t first[1 << RANGE_BITS]; /* the first that serves each range of phases */
    bin_masks masks[PIXELS];        /* by rising phase */
} mask_table;

/* From rho at a patch's origin to the least in it. */
static uint32_t least_rho(uint32_t x_weight, uint32_t y_weight)
{
    return (TSR_PATCH_SIDE - 1) *
           ((uint32_t)tsr_min((int32_t)x_weight, 0) + (uint32_t)tsr_min((int32_t)y_weight, 0));
}

/* A rank sort, which vectorises and has no branch. */
static void order_pixels(const uint32_t phases[PIXELS], uint8_t order[PIXELS])
{
    uint8_t ties[PIXELS] = {0};
    for (size_t pixel = 0; pixel < PIXELS; pixel++) {
        uint32_t smaller = 0;
        for (size_t other = 0; other < PIXELS; other++)
            smaller += phases[other] < phases[pixel];
        order[smaller + ties[smaller]++] = (uint8_t)pixel;
    }
}

static void make_masks(uint32_t x_weight, uint32_t y_weight, int32_t shift, mask_table *set)
{
    uint32_t columns[PIXELS];     /* at phase 0 */
    uint32_t last_phases[PIXELS]; /* in that column */
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++) {
        const uint32_t rho = pixel % TSR_PATCH_SIDE * x_weight + pixel / TSR_PATCH_SIDE * y_weight -
                             least_rho(x_weight, y_weight);
        columns[pixel] = rho >> shift;
        last_phases[pixel] = ~(rho << (32 - shift));
    }
    uint8_t order[PIXELS];
    order_pixels(last_phases, order);

    simd_popcount_masks masks = {0};
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++)
        simd_flip_mask_bit(&masks, columns[pixel], pixel);
    size_t ranges = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        const uint32_t pixel = order[i];
        set->masks[i].columns = masks;
        set->masks[i].last_phase = last_phases[pixel];
        simd_flip_mask_bit(&masks, columns[pixel], pixel);
        simd_flip_mask_bit(&masks, columns[pixel] + 1, pixel);
        const size_t end = (last_phases[pixel] >> RANGE_SHIFT) + 1;
        memset(set->first + ranges, (int)i, end - ranges);
        ranges = end;
    }
}

/* The first masks of the phase's range, which are nearly always the right ones. */
TSR_INLINE const bin_masks *first_masks(const mask_table *set, uint32_t phase)
{
    const bin_masks *found = &set->masks[set->first[phase >> RANGE_SHIFT]];
    SIMD_ADVANCE(found, 0);
    return found;
}

/* The search always ends: the pixel with the least rho stays in its bin up to the last phase. */
TSR_INLINE const bin_masks *masks_at(const mask_table *set, uint32_t phase)
{
    const bin_masks *found = first_masks(set, phase);
    while (phase > found->last_phase)
        found++;
    return found;
}

static void vote_in_row(const tsr_edge_patch *patches, size_t count, const tsr_angle_group *group,
                        size_t lane)
{
    const uint32_t x_weight = group->x_weights[lane];
    const uint32_t y_weight = group->y_weights[lane];
    const uint32_t offset = group->offsets[lane] + least_rho(x_weight, y_weight);
    const int32_t shift = group->shift;
    uint32_t *row = group->rows[lane];
    mask_table set;
    make_masks(x_weight, y_weight, shift, &set);
    /* The masks are looked up one patch ahead, or an in-order core would stall on them. */
    const tsr_edge_patch *last = patches + count - 1;
    uint32_t rho = patches->x * x_weight + patches->y * y_weight + offset;
    const bin_masks *next = masks_at(&set, rho << (32 - shift));
    for (const tsr_edge_patch *patch = patches; patch < last; patch++) {
        const simd_popcounts votes = simd_masked_popcounts(&patch->bits, &next->columns);
        uint32_t *cells = row + (rho >> shift);
        rho = patch[1].x * x_weight + patch[1].y * y_weight + offset;
        next = first_masks(&set, rho << (32 - shift));
        const uint32_t last_phase = next->last_phase;
        simd_accumulate_popcounts(cells, votes);
        if (__builtin_expect(rho << (32 - shift) > last_phase, 0))
            next = masks_at(&set, rho << (32 - shift));
    }
    simd_accumulate_popcounts(row + (rho >> shift),
                              simd_masked_popcounts(&last->bits, &next->columns));
}

void NEON_GROUP(vote_patches)(const tsr_edge_patch *patches, size_t count,
                              const tsr_angle_group *group)
{
    for (size_t lane = 0; lane < TSR_GROUP_ANGLES && count > 0; lane++)
        vote_in_row(patches, count, group, lane);
}
