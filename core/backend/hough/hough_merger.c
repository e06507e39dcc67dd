/* Decides, for one candidate after another, what of it goes into the list: all of it, the part that
 * no earlier segment covers, or nothing. */
#include "core/backend/hough/hough_coverage.h"
#include "core/backend/hough/hough_trim.h"

#include <math.h>

enum {
    /* An overlap of fewer blocks is not worth trimming. */
    MIN_TRIMMED_BLOCKS = 2,
    /* One uncovered block is no more than the error of an end. */
    MIN_PIECE_BLOCKS = 2
};

tsr_merger tsr_take_merger(tsr_arena *arena, const tsr_segments_job *job)
{
    tsr_merger merger = {.job = job};
    tsr_take_coverage(arena, &merger);
    return merger;
}

void tsr_start_merging(tsr_merger *merger, const tsr_hough_angle *angles, tsr_edge_bits edges)
{
    tsr_clear_coverage(merger);
    merger->angles = angles;
    merger->edges = edges;
    merger->count = (tsr_count){0};
}

/* Fitting can turn a candidate away from its peak's angle, and so out of the caller's range. */
static bool is_in_range(const tsr_merger *merger, const tsr_segment *segment)
{
    const tsr_hough_job *job = &merger->job->hough;
    if (job->wraps)
        return true;
    const double dx = segment->x1 - segment->x0;
    const double dy = segment->y1 - segment->y0;
    const tsr_hough_angle *first = &merger->angles[0];
    const tsr_hough_angle *last = &merger->angles[job->angles - 1];
    /* How far the segment deviates from a line at each end of the range, in pixels. */
    const double from_first = (dx * first->cosine + dy * first->sine) * 0x1p-30;
    const double from_last = (dx * last->cosine + dy * last->sine) * 0x1p-30;
    const double slack = 1 + sqrt(dx * dx + dy * dy) * (double)job->params.theta_step / 2;
    return from_first * from_last < 0 || fmin(fabs(from_first), fabs(from_last)) <= slack;
}

static bool comes_before(const tsr_segment *a, const tsr_segment *b)
{
    if (a->votes != b->votes)
        return a->votes > b->votes;
    if (a->y0 != b->y0)
        return a->y0 < b->y0;
    if (a->x0 != b->x0)
        return a->x0 < b->x0;
    return a->y1 != b->y1 ? a->y1 < b->y1 : a->x1 < b->x1;
}

/* Until the end, the caller's array is a heap with the worst segment at its root. */
static void replace_worst(tsr_segment *heap, size_t count, tsr_segment segment)
{
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && comes_before(&heap[child], &heap[child + 1]);
        if (!comes_before(&segment, &heap[child]))
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = segment;
}

static void keep_if_among_best(tsr_merger *merger, const tsr_segment *segment)
{
    tsr_segment *heap = merger->job->segments;
    if (merger->count.stored == merger->job->capacity) {
        merger->count.more = true;
        if (merger->job->capacity > 0 && comes_before(segment, &heap[0]))
            replace_worst(heap, merger->job->capacity, *segment);
        return;
    }
    size_t hole = merger->count.stored++;
    for (; hole > 0 && comes_before(&heap[(hole - 1) / 2], segment); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = *segment;
}

static bool falls_short(const tsr_segments_job *job, const tsr_segment *segment)
{
    const int64_t dx = segment->x1 - segment->x0;
    const int64_t dy = segment->y1 - segment->y0;
    return segment->votes < (uint32_t)job->listed_votes ||
           dx * dx + dy * dy < job->listed_square_length;
}

/* Part of a filled area, or long and without a gap. */
static bool is_solid(const tsr_candidate *candidate)
{
    const int32_t steps = candidate->last - candidate->first + 1;
    return candidate->width > 4 * TSR_POSITION_ONE ||
           (steps > 2 * TSR_LONG_CANDIDATE && candidate->segment.votes == (uint32_t)steps);
}

static void accept(tsr_merger *merger, const tsr_candidate *candidate)
{
    tsr_cover_corridor(merger, candidate);
    keep_if_among_best(merger, &candidate->segment);
}

/* In blocks. */
typedef struct overlap {
    int32_t first, end; /* the candidate's first block, and the one after its last */
    int32_t covered;
    int32_t head, tail; /* covered in a row from the start, and up to the end */
} overlap;

static overlap overlap_of(const tsr_merger *merger, const tsr_candidate *candidate)
{
    overlap found = {.first = tsr_nearest_block(candidate->first),
                     .end = tsr_nearest_block(candidate->last) + 1};
    for (int32_t k = found.first; k < found.end;) {
        const int32_t uncovered = tsr_find_block(merger, candidate, k, false);
        found.covered += uncovered - k;
        found.head = k == found.first ? uncovered - k : found.head;
        found.tail = uncovered == found.end ? uncovered - k : 0;
        k = tsr_find_block(merger, candidate, uncovered, true);
    }
    return found;
}

/* Whether the covered steps are no more crowded than the rest of the candidate. Then it shares
 * their pixels with the earlier segment, as on a bowed edge. Else two edges meet there at a sharp
 * angle, and each keeps its end. Thick edges are crowded everywhere, so they keep theirs. */
static bool shares_pixels(const tsr_merger *merger, const tsr_candidate *candidate, int32_t first,
                          int32_t last)
{
    if (tsr_is_thick(candidate))
        return false;
    const int64_t steps = last - first + 1;
    const int64_t other_steps = candidate->last - candidate->first + 1 - steps;
    const int64_t pixels = tsr_count_pixels_near(&merger->edges, candidate, first, last);
    const int64_t other_pixels =
        tsr_count_pixels_near(&merger->edges, candidate, candidate->first, first - 1) +
        tsr_count_pixels_near(&merger->edges, candidate, last + 1, candidate->last);
    return 8 * pixels * other_steps <= 9 * other_pixels * steps;
}

/* For a candidate that is mostly new: cuts off an end that an earlier segment has already. */
static void accept_trimmed(tsr_merger *merger, const tsr_candidate *candidate, overlap shared)
{
    int32_t first = (shared.first + shared.head - 1) * TSR_BLOCK_STEPS;
    int32_t last = (shared.end - shared.tail) * TSR_BLOCK_STEPS;
    if (shared.head < MIN_TRIMMED_BLOCKS ||
        !shares_pixels(merger, candidate, candidate->first, first))
        first = candidate->first;
    if (shared.tail < MIN_TRIMMED_BLOCKS ||
        !shares_pixels(merger, candidate, last, candidate->last))
        last = candidate->last;
    if (first == candidate->first && last == candidate->last) {
        accept(merger, candidate);
        return;
    }
    const tsr_candidate trimmed = tsr_trim_candidate(&merger->edges, candidate, first, last);
    accept(merger, falls_short(merger->job, &trimmed.segment) ? candidate : &trimmed);
    tsr_mark_visited(merger, candidate);
}

/* Lists the steps from `first` to `last` if they are nearly unbroken, which clutter seldom is. A
 * piece with more than half of min_length is lengthened to that, into the covered part. */
static void offer_piece(tsr_merger *merger, const tsr_candidate *candidate, int32_t first,
                        int32_t last)
{
    const double slope = candidate->slope * 0x1p-16;
    const int32_t min_steps =
        (int32_t)sqrt((double)merger->job->listed_square_length / (1 + slope * slope)) + 2;
    const int32_t missing = min_steps - (last - first);
    if (2 * missing >= min_steps)
        return;
    if (missing > 0) {
        first =
            tsr_max(candidate->first, tsr_min(first - missing / 2, candidate->last - min_steps));
        last = tsr_min(first + min_steps, candidate->last);
    }
    const tsr_candidate piece = tsr_trim_candidate(&merger->edges, candidate, first, last);
    if (!falls_short(merger->job, &piece.segment) &&
        4 * (int32_t)piece.segment.votes >= 3 * (last - first + 1))
        accept(merger, &piece);
}

/* For a candidate that is mostly a copy. Each piece reaches to the covered blocks beside it. */
static void offer_uncovered_pieces(tsr_merger *merger, const tsr_candidate *candidate,
                                   overlap shared)
{
    for (int32_t k = shared.first + shared.head; k < shared.end - shared.tail;) {
        const int32_t covered = tsr_find_block(merger, candidate, k, true);
        const int32_t next = tsr_find_block(merger, candidate, covered, false);
        if (covered - k >= MIN_PIECE_BLOCKS)
            offer_piece(merger, candidate, tsr_max((k - 1) * TSR_BLOCK_STEPS, candidate->first),
                        tsr_min(covered * TSR_BLOCK_STEPS, candidate->last));
        k = next;
    }
}

/* A candidate that is not listed still marks its pixels. Else every seed along it would grow it
 * again, which in a solid area takes seconds. */
void tsr_offer_candidate(tsr_merger *merger, const tsr_candidate *candidate)
{
    if (falls_short(merger->job, &candidate->segment)) {
        /* Another seed may carry a broken one farther, but not a solid one. */
        if (is_solid(candidate))
            tsr_mark_visited(merger, candidate);
        return;
    }
    if (!is_in_range(merger, &candidate->segment)) {
        tsr_cover_pixels(merger, candidate);
        return;
    }
    const tsr_candidate whole = tsr_extend_candidate(&merger->edges, candidate);
    const overlap shared = overlap_of(merger, &whole);
    if (2 * shared.covered <= shared.end - shared.first) {
        accept_trimmed(merger, &whole, shared);
    } else if (tsr_is_thick(&whole)) {
        tsr_cover_pixels(merger, &whole);
    } else {
        offer_uncovered_pieces(merger, &whole, shared);
        tsr_mark_visited(merger, &whole);
    }
}

tsr_count tsr_finish_merging(tsr_merger *merger)
{
    tsr_segment *heap = merger->job->segments;
    for (size_t left = merger->count.stored; left > 1; left--) {
        const tsr_segment worst = heap[0];
        replace_worst(heap, left - 1, heap[left - 1]);
        heap[left - 1] = worst;
    }
    return merger->count;
}
