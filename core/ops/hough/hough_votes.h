/* From an edge image to the peaks of its accumulator, on the CPU. */
#ifndef TARSIER_CORE_OPS_HOUGH_HOUGH_VOTES_H
#define TARSIER_CORE_OPS_HOUGH_HOUGH_VOTES_H

#include "core/backend/jobs/hough.h"
#include "core/backend/kernels.h"
#include "core/base/context.h"

typedef struct tsr_hough_votes {
    const tsr_hough_job *job;
    tsr_hough_angle *angles;
    uint64_t *bits; /* the points, in rows of `words` */
    int32_t words;
    uint32_t *cells; /* in rows of `stride`, which leaves room for a patch after the last bin */
    int32_t stride;
    uint64_t *keys; /* of the peaks, by place, with room for as many again */
    size_t peaks;

    /* The points listed since the last vote. With gradients, those of direction d start at
     * points[starts[d]]. */
    tsr_edge_point *points, *unsorted;
    uint16_t *directions;
    uint32_t *starts;
    size_t point_count;
    tsr_edge_patch *patches; /* the crowded squares among them, whose points are not listed */
    tsr_edge_patch *transposed;
    size_t patch_count, points_in_patches;
    bool is_first_part;
    size_t *stripe_peaks;
} tsr_hough_votes;

tsr_hough_votes tsr_take_hough_votes(tsr_arena *arena, const tsr_hough_job *job);

/* Fills in `angles`, `bits` and `cells`. */
tsr_status tsr_cast_votes(tsr_context *context, tsr_hough_votes *votes);

/* Copies one word of the eight rows from y, with 0 below the image. Returns their union. */
static inline uint64_t tsr_read_eight_rows(const tsr_hough_votes *votes, int32_t word, int32_t y,
                                           uint64_t rows[TSR_PATCH_SIDE])
{
    const int32_t inside = votes->job->edges->height - y;
    const uint64_t *first = votes->bits + y * votes->words + word;
    uint64_t any = 0;
    TSR_UNROLL
    for (int32_t i = 0; i < TSR_PATCH_SIDE; i++)
        any |= rows[i] = i < inside ? first[i * votes->words] : 0;
    return any;
}

static inline tsr_edge_bits tsr_edge_bits_of(const tsr_hough_votes *votes)
{
    const size_t row_bytes = (size_t)votes->words * sizeof *votes->bits;
    return (tsr_edge_bits){.bytes = (const uint8_t *)votes->bits,
                           .width = votes->job->edges->width,
                           .height = votes->job->edges->height,
                           .per_16_columns = 2,
                           .per_row = row_bytes,
                           .per_8_rows = 8 * row_bytes};
}

/* Then `keys` and `peaks`. */
tsr_status tsr_find_peaks(tsr_context *context, tsr_hough_votes *votes);

#endif
