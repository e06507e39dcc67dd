/* A patch of 8x8 pixels votes with one population count for each bin, under a mask of the pixels
 * that fall into that bin.
 *
 * At one angle, the masks depend only on the patch's phase: the fraction of a bin in the least rho
 * of its pixels. As the phase grows from 0 to 1, the pixels cross into their next bin one by one.
 * So 64 sets of masks serve all patches, and the votes equal those of the single pixels exactly.
 * Phases have 32 bits of fraction.
 *
 * The halves of a patch's word lie four rows apart. If rho changes by a bin over that distance, no
 * bin has the same bit in both, and they are counted as one. So the patches are transposed for the
 * angles at which rho changes faster along x. */
#include "neon/hough/hough_patches.h"
#include "core/backend/kernels/hough.h"

#include <stdlib.h>
#include <string.h>

enum {
    PIXELS = TSR_PATCH_SIDE * TSR_PATCH_SIDE,
    /* Phases are looked up in 2^11 ranges, so that a range seldom needs more than one set of masks.
     */
    RANGE_BITS = 11,
    RANGE_SHIFT = 32 - RANGE_BITS,
    RHO_BITS = 30 /* of fraction: the most that leaves a weight in 32 bits */
};

_Static_assert(TSR_PATCH_COLUMNS == SIMD_POPCOUNTS, "one call counts all bins of a patch");

typedef struct bin_masks {
    _Alignas(64) simd_popcount_masks columns;
    uint32_t last_phase;
} bin_masks;

typedef struct mask_table {
    bin_masks masks[PIXELS]; /* by rising phase */
    /* The masks of each range of phases. If it has several: the first, less PIXELS. */
    int8_t first[1 << RANGE_BITS];
} mask_table;

/* From rho at a patch's origin to the least in it. */
static int64_t least_rho(uint32_t x_weight, uint32_t y_weight)
{
    return (TSR_PATCH_SIDE - 1) *
           ((int64_t)tsr_min((int32_t)x_weight, 0) + tsr_min((int32_t)y_weight, 0));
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

__attribute__((noinline)) static void make_masks(uint32_t x_weight, uint32_t y_weight,
                                                 int32_t shift, mask_table *set)
{
    uint32_t columns[PIXELS];     /* at phase 0 */
    uint32_t last_phases[PIXELS]; /* in that column */
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++) {
        const uint32_t rho = pixel % TSR_PATCH_SIDE * x_weight + pixel / TSR_PATCH_SIDE * y_weight -
                             (uint32_t)least_rho(x_weight, y_weight);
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
        if (end == ranges)
            continue;
        memset(set->first + ranges, (int)i, end - ranges);
        set->first[end - 1] = (int8_t)((int)i - PIXELS);
        ranges = end;
    }
}

/* From what `first` has for the phase's range to its masks. The search always ends: the pixel with
 * the least rho stays in its bin up to the last phase. */
TSR_INLINE const bin_masks *settle_masks(const bin_masks *masks, ptrdiff_t index, uint64_t rho)
{
    SIMD_ADVANCE(index, 0);
    if (__builtin_expect(index < 0, 0)) {
        for (index += PIXELS; (uint32_t)rho << (32 - RHO_BITS) > masks[index].last_phase;)
            index++;
    }
    return masks + index;
}

typedef struct row_voter {
    uint32_t *row;
    int32_t x_weight, y_weight;
    int64_t offset; /* for the least rho in a patch */
    const bin_masks *masks;
    const int8_t *first;
} row_voter;

TSR_INLINE uint64_t rho_of(const row_voter *voter, const tsr_edge_patch *patch)
{
    return (uint64_t)(voter->offset + (int64_t)(int32_t)patch->x * voter->x_weight +
                      (int64_t)(int32_t)patch->y * voter->y_weight);
}

TSR_INLINE ptrdiff_t first_masks(const row_voter *voter, uint64_t rho)
{
    return voter->first[(rho >> (RHO_BITS - RANGE_BITS)) % (1 << RANGE_BITS)];
}

/* A patch that is ready to vote. */
typedef struct ready_patch {
    const uint64_t *bits;
    const bin_masks *masks;
    uint64_t rho;
} ready_patch;

/* Gives the next patch. Its masks are looked up early, or an in-order core would stall on them. */
TSR_INLINE ready_patch vote_and_look_ahead(const row_voter *voter, ready_patch own,
                                           bool are_disjoint)
{
    SIMD_ADVANCE(own.masks, 0);
    const simd_popcounts votes = simd_masked_popcounts(own.bits, &own.masks->columns, are_disjoint);
    SIMD_ADVANCE(own.bits, 1);
    const tsr_edge_patch *next = (const void *)own.bits;
    const uint64_t rho = rho_of(voter, next);
    const ptrdiff_t index = first_masks(voter, rho);
    simd_accumulate_popcounts(voter->row + (own.rho >> RHO_BITS), votes);
    return (ready_patch){&next->bits, settle_masks(voter->masks, index, rho), rho};
}

TSR_INLINE void vote_with_masks(const tsr_edge_patch *patches, size_t count, row_voter voter,
                                bool are_disjoint)
{
    SIMD_ADVANCE(voter.first, 0);
    const uint64_t rho = rho_of(&voter, patches);
    ready_patch own = {&patches->bits, settle_masks(voter.masks, first_masks(&voter, rho), rho),
                       rho};
    const size_t pairs = are_disjoint ? (count - 1) / 2 : 0; /* unrolled for the usual case */
    for (size_t left = pairs; left > 0; left--)
        own = vote_and_look_ahead(&voter, vote_and_look_ahead(&voter, own, true), true);
    for (size_t left = count - 1 - 2 * pairs; left > 0; left--)
        own = vote_and_look_ahead(&voter, own, are_disjoint);
    simd_accumulate_popcounts(voter.row + (own.rho >> RHO_BITS),
                              simd_masked_popcounts(own.bits, &own.masks->columns, are_disjoint));
}

static void vote_in_row(const tsr_edge_patch *patches, size_t count, uint32_t *row,
                        uint32_t x_weight, uint32_t y_weight, uint32_t offset, int32_t shift)
{
    mask_table set;
    make_masks(x_weight, y_weight, shift, &set);
    const int32_t scale = 1 << (RHO_BITS - shift);
    row_voter voter = {.x_weight = (int32_t)x_weight * scale,
                       .y_weight = (int32_t)y_weight * scale,
                       .offset = (offset + least_rho(x_weight, y_weight)) * scale,
                       .masks = set.masks,
                       .first = set.first};
    voter.row = row;
    if (abs((int32_t)y_weight) >= (1 << shift) / (TSR_PATCH_SIDE / 2))
        vote_with_masks(patches, count, voter, true);
    else
        vote_with_masks(patches, count, voter, false);
}

void NEON_GROUP(vote_patches)(const tsr_edge_patch *patches, const tsr_edge_patch *transposed,
                              size_t count, const tsr_angle_group *group)
{
    for (size_t lane = 0; lane < group->wanted_rows && count > 0; lane++) {
        const uint32_t x_weight = group->x_weights[lane];
        const uint32_t y_weight = group->y_weights[lane];
        const bool transposes = abs((int32_t)x_weight) > abs((int32_t)y_weight);
        vote_in_row(transposes ? transposed : patches, count, group->rows[lane],
                    transposes ? y_weight : x_weight, transposes ? x_weight : y_weight,
                    group->offsets[lane], group->shift);
    }
}
