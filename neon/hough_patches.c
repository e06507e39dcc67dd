/* A patch votes by counting its points under a mask for each column.
 *
 * At one angle, which pixels share a column depends only on the patch's phase: how far into its
 * column the pixel with the least rho lies. As the phase grows, the pixels move on to their next
 * column one by one. So 64 stencils serve all patches, and the votes are exactly those of the
 * points. Phases are fractions of 2^32. */
#include "neon/hough_patches.h"

#include <string.h>

enum {
    PIXELS = TSR_PATCH_SIDE * TSR_PATCH_SIDE,
    /* So many that a range of phases seldom holds more than one stencil. */
    RANGE_BITS = 11,
    RANGE_SHIFT = 32 - RANGE_BITS
};

_Static_assert(TSR_PATCH_COLUMNS == SIMD_POPCOUNTS, "a stencil is tallied in one go");

typedef struct stencil {
    _Alignas(64) simd_popcount_masks columns;
    uint32_t last_phase;
} stencil;

typedef struct stencil_set {
    uint8_t first[1 << RANGE_BITS]; /* the first that serves each range of phases */
    stencil stencils[PIXELS];       /* by rising phase */
} stencil_set;

/* From rho at a patch's origin to the least in it. */
static uint32_t least_rho(uint32_t x_weight, uint32_t y_weight)
{
    return (TSR_PATCH_SIDE - 1) *
           ((uint32_t)tsr_min((int32_t)x_weight, 0) + (uint32_t)tsr_min((int32_t)y_weight, 0));
}

/* Sorts by counting the smaller ones, which takes vectors and no branch. */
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

static void make_stencils(uint32_t x_weight, uint32_t y_weight, int32_t shift, stencil_set *set)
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
        set->stencils[i].columns = masks;
        set->stencils[i].last_phase = last_phases[pixel];
        simd_flip_mask_bit(&masks, columns[pixel], pixel);
        simd_flip_mask_bit(&masks, columns[pixel] + 1, pixel);
        const size_t end = (last_phases[pixel] >> RANGE_SHIFT) + 1;
        memset(set->first + ranges, (int)i, end - ranges);
        ranges = end;
    }
}

/* Nearly always the right one. */
TSR_INLINE const stencil *first_stencil(const stencil_set *set, uint32_t phase)
{
    const stencil *found = &set->stencils[set->first[phase >> RANGE_SHIFT]];
    SIMD_ADVANCE(found, 0);
    return found;
}

/* The pixel with the least rho never moves on, so the last stencil ends every search. */
TSR_INLINE const stencil *stencil_at(const stencil_set *set, uint32_t phase)
{
    const stencil *found = first_stencil(set, phase);
    while (phase > found->last_phase)
        found++;
    return found;
}

static void vote_in_row(const tsr_edge_patch *patches, size_t count, const tsr_ballot *ballot,
                        size_t lane)
{
    const uint32_t x_weight = ballot->x_weights[lane];
    const uint32_t y_weight = ballot->y_weights[lane];
    const uint32_t offset = ballot->offsets[lane] + least_rho(x_weight, y_weight);
    const int32_t shift = ballot->shift;
    uint32_t *row = ballot->rows[lane];
    stencil_set set;
    make_stencils(x_weight, y_weight, shift, &set);
    /* Each stencil is looked up a turn ahead, or a core that runs in order would wait for it. */
    const tsr_edge_patch *last = patches + count - 1;
    uint32_t rho = patches->x * x_weight + patches->y * y_weight + offset;
    const stencil *next = stencil_at(&set, rho << (32 - shift));
    for (const tsr_edge_patch *patch = patches; patch < last; patch++) {
        const simd_popcounts votes = simd_masked_popcounts(&patch->bits, &next->columns);
        uint32_t *cells = row + (rho >> shift);
        rho = patch[1].x * x_weight + patch[1].y * y_weight + offset;
        next = first_stencil(&set, rho << (32 - shift));
        const uint32_t last_phase = next->last_phase;
        simd_accumulate_popcounts(cells, votes);
        if (__builtin_expect(rho << (32 - shift) > last_phase, 0))
            next = stencil_at(&set, rho << (32 - shift));
    }
    simd_accumulate_popcounts(row + (rho >> shift),
                              simd_masked_popcounts(&last->bits, &next->columns));
}

void NEON_GROUP(vote_patches)(const tsr_edge_patch *patches, size_t count, const tsr_ballot *ballot)
{
    for (size_t lane = 0; lane < TSR_BALLOT_ANGLES && count > 0; lane++)
        vote_in_row(patches, count, ballot, lane);
}
