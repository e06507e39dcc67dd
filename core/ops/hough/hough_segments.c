/* The CPU's search for segments. First, threads walk the peaks and record their seeds. They go in
 * the accumulator's order, so that each walk reads nearly the same memory as the last. Then the
 * calling thread takes the peaks, strongest first, and grows the seeds that no segment covers. */
#include "core/ops/hough/hough_segments.h"

#include "core/base/ranking.h"
#include "core/base/stripes.h"

enum {
    BLOCK_COST = 12,
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS
};

/* Seeds are recorded in the accumulator's memory, which is free by now and has at least two cells
 * for each peak. A record is the peak's place, the count of its seeds, and then each seed as
 * walk_index << 16 | k. If the seeds do not fit, the count is NO_ROOM and the peak is walked again
 * later. */
enum {
    RECORD_PLACE,
    RECORD_COUNT,
    RECORD_SEEDS
};
#define NO_ROOM UINT32_MAX

typedef struct search {
    const tsr_segments_job *job;
    tsr_hough_votes votes; /* after the walks, a key's place is the index of its record */
    tsr_point_map map;
    tsr_merger merger;
    tsr_walk_angle *walk_angles;
    tsr_seed_scratch *scratch; /* for each worker */
} search;

static search take_buffers(tsr_arena *arena, const tsr_segments_job *job)
{
    const int32_t workers = job->hough.context->threads;
    search s = {.job = job};
    s.votes = tsr_take_hough_votes(arena, &job->hough);
    s.map = tsr_take_point_map(arena, job->hough.edges);
    s.merger = tsr_take_merger(arena, job);
    s.walk_angles = tsr_take(arena, (uint64_t)job->hough.angles, sizeof *s.walk_angles);
    s.scratch = tsr_take(arena, (uint64_t)workers, sizeof *s.scratch);
    for (int32_t i = 0; i < workers; i++) {
        const tsr_seed_scratch scratch = tsr_take_seed_scratch(arena, job->hough.edges);
        if (s.scratch)
            s.scratch[i] = scratch;
    }
    return s;
}

static tsr_walk walk_of(const search *s, uint32_t place, int32_t walk_index)
{
    const uint32_t bins = (uint32_t)s->job->hough.bins;
    const tsr_walk_angle *angle = &s->walk_angles[place / bins];
    return (tsr_walk){&s->map.strips[angle->steep], angle,
                      tsr_walk_origin(s->job, angle, (int32_t)(place % bins), walk_index)};
}

/* Returns the count of seeds, or NO_ROOM. */
static uint32_t record_seeds(const search *s, uint32_t place, const tsr_seed_scratch *scratch,
                             uint32_t *seeds, size_t room)
{
    uint32_t recorded = 0;
    for (int32_t walk_index = 0; walk_index < s->job->walks_per_peak; walk_index++) {
        const tsr_walk walk = walk_of(s, place, walk_index);
        const int32_t count = tsr_find_seeds(s->job->hough.context->kernels->hough, &walk, scratch);
        if (recorded + (size_t)count > room)
            return NO_ROOM;
        for (int32_t i = 0; i < count; i++)
            seeds[recorded++] = (uint32_t)walk_index << 16 | scratch->seeds[i];
    }
    return recorded;
}

/* The stripe's y counts peaks, not rows of pixels. A peak without seeds gets the key 0. */
static void walk_stripe(const void *argument, tsr_stripe *stripe)
{
    const search *s = argument;
    const tsr_hough_votes *votes = &s->votes;
    const size_t share = (size_t)votes->job->angles * (size_t)votes->stride / votes->peaks;
    const size_t end = (size_t)stripe->window.y1;
    size_t used = (size_t)stripe->window.y0 * share;
    for (size_t i = (size_t)stripe->window.y0; i < end; i++) {
        const uint64_t key = votes->keys[i];
        const size_t room = end * share - used - (end - i) * RECORD_SEEDS;
        uint32_t *record = votes->cells + used;
        record[RECORD_PLACE] = tsr_key_place(key);
        const uint32_t count = record[RECORD_COUNT] = record_seeds(
            s, record[RECORD_PLACE], &s->scratch[stripe->worker], record + RECORD_SEEDS, room);
        votes->keys[i] = count ? tsr_rank_key(tsr_key_strength(key), (uint32_t)used) : 0;
        if (count)
            used += RECORD_SEEDS + (count == NO_ROOM ? 0 : count);
    }
}

static size_t drop_zeros(uint64_t *keys, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        keys[kept] = keys[i];
        kept += keys[i] != 0;
    }
    return kept;
}

/* A stable radix sort by votes, most first; a heap takes five times as long. The keys come in the
 * order of their places, which so settles ties. Returns whichever of the two arrays holds the
 * result. */
static const uint64_t *rank_all(uint64_t *keys, uint64_t *spare, size_t count)
{
    uint32_t used_bits = 0;
    for (size_t i = 0; i < count; i++)
        used_bits |= tsr_key_strength(keys[i]);
    for (int32_t shift = 0; shift < 32 && used_bits >> shift; shift += DIGIT_BITS) {
        uint32_t ends[DIGITS] = {0};
        for (size_t i = 0; i < count; i++)
            ends[(tsr_key_strength(keys[i]) >> shift) % DIGITS]++;
        for (size_t digit = DIGITS - 1; digit > 0; digit--)
            ends[digit - 1] += ends[digit];
        for (size_t i = count; i-- > 0;)
            spare[--ends[(tsr_key_strength(keys[i]) >> shift) % DIGITS]] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static void try_seed(search *s, const tsr_walk *walk, int32_t k)
{
    tsr_candidate candidate;
    if (!tsr_seed_is_covered(&s->merger, walk->angle, k, tsr_block_position(walk, k)) &&
        tsr_grow_seed(s->job, walk, k, &candidate))
        tsr_offer_candidate(&s->merger, &candidate);
}

static void try_seeds(search *s, const uint32_t *record)
{
    const uint32_t *seed = record + RECORD_SEEDS;
    for (int32_t walk_index = 0; walk_index < s->job->walks_per_peak; walk_index++) {
        const tsr_walk walk = walk_of(s, record[RECORD_PLACE], walk_index);
        if (record[RECORD_COUNT] == NO_ROOM) {
            const tsr_hough_kernels *kernels = s->job->hough.context->kernels->hough;
            const int32_t count = tsr_find_seeds(kernels, &walk, s->scratch);
            for (int32_t i = 0; i < count; i++)
                try_seed(s, &walk, s->scratch->seeds[i]);
            continue;
        }
        for (; seed < record + RECORD_SEEDS + record[RECORD_COUNT] &&
               *seed >> 16 == (uint32_t)walk_index;
             seed++)
            try_seed(s, &walk, (int32_t)(*seed & UINT16_MAX));
    }
}

static tsr_status walk_peaks(tsr_context *context, search *s)
{
    const tsr_window blocks = {0, 0, tsr_most_seeds(s->job->hough.edges), (int32_t)s->votes.peaks};
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, blocks, 0, BLOCK_COST * s->job->walks_per_peak);
    TSR_TRY(tsr_run_stripes(context, &plan, 0, walk_stripe, s));
    const size_t count = drop_zeros(s->votes.keys, s->votes.peaks);
    const uint64_t *ranked = rank_all(s->votes.keys, s->votes.keys + count, count);
    for (size_t i = 0; i < count; i++)
        try_seeds(s, s->votes.cells + tsr_key_place(ranked[i]));
    return TSR_OK;
}

tsr_status tsr_run_segments_on_cpu(tsr_context *context, const tsr_segments_job *job)
{
    tsr_arena shared = {0};
    take_buffers(&shared, job);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    search s = take_buffers(&shared, job);
    TSR_TRY(tsr_cast_votes(context, &s.votes));
    TSR_TRY(tsr_find_peaks(context, &s.votes));

    tsr_fill_point_map(&s.map, &s.votes);
    for (int32_t i = 0; i < job->hough.angles; i++)
        s.walk_angles[i] = tsr_walk_angle_of(job, &s.votes.angles[i]);
    tsr_start_merging(&s.merger, s.votes.angles, tsr_edge_bits_of(&s.votes));
    TSR_TRY(walk_peaks(context, &s));
    *job->count = tsr_finish_merging(&s.merger);
    return TSR_OK;
}
