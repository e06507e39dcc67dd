/* Maps of where segments lie already, so that their near-copies can be told from new ones.
 *
 * A map has an entry for every eighth step along a and each pixel along b. The entry has a bit for
 * each of 16 ranges of slopes, so segments that merely cross do not cover each other. A test costs
 * one read for every eight steps, however many segments came before.
 *
 * Most of a map stays empty. So its entries come in tiles of 16 along b, which get their memory
 * when they are first marked. Little needs clearing, and a segment's tiles lie side by side. */
#ifndef TARSIER_CORE_BACKEND_HOUGH_HOUGH_COVERAGE_H
#define TARSIER_CORE_BACKEND_HOUGH_HOUGH_COVERAGE_H

#include "core/backend/jobs/hough_segments.h"

void tsr_take_coverage(tsr_arena *arena, tsr_merger *merger);
void tsr_clear_coverage(tsr_merger *merger);

/* Blocks are counted by their first step. */
static inline int32_t tsr_nearest_block(int32_t step)
{
    return (step + TSR_BLOCK_STEPS / 2) / TSR_BLOCK_STEPS;
}

/* The first block from k on that is covered, or that is not. Gives the one after the candidate's
 * last if there is none. */
int32_t tsr_find_block(const tsr_merger *merger, const tsr_candidate *candidate, int32_t k,
                       bool covered);

/* Covers all that is nearer to a listed segment than min_distance. */
void tsr_cover_corridor(tsr_merger *merger, const tsr_candidate *candidate);

/* Keeps the seeds on a candidate's own pixels from being grown, without covering anything. */
void tsr_mark_visited(tsr_merger *merger, const tsr_candidate *candidate);

/* Covers a candidate's own pixels. */
void tsr_cover_pixels(tsr_merger *merger, const tsr_candidate *candidate);

#endif
