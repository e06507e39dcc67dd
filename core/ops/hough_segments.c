/* Walks are taken in batches, strongest first. Threads find a batch's seeds; the calling thread
 * grows the few that no earlier segment covers. */
#include "core/ops/hough_segments.h"

#include "core/base/ranking.h"
#include "core/base/stripes.h"

enum {
    BATCH_WALKS = 1024,
    BLOCK_COST = 25
};

typedef struct search {
    const tsr_segments_job *job;
    tsr_hough_votes votes;
    tsr_point_map map;
    tsr_merger merger;
    tsr_course *courses;

    tsr_walk *walks;
    int32_t walk_count;
    uint16_t *seeds; /* most_seeds for each walk */
    uint8_t *hits;   /* likewise */
    int32_t most_seeds;
    int32_t *seed_counts;
} search;

static search take_buffers(tsr_arena *arena, const tsr_segments_job *job)
{
    search s = {.job = job, .most_seeds = tsr_most_seeds(job->hough.edges)};
    s.votes = tsr_take_hough_votes(arena, &job->hough);
    s.map = tsr_take_point_map(arena, job->hough.edges);
    s.merger = tsr_take_merger(arena, job);
    s.courses = tsr_take(arena, (uint64_t)job->hough.angles, sizeof *s.courses);
    s.walks = tsr_take(arena, BATCH_WALKS, sizeof *s.walks);
    s.seeds = tsr_take(arena, BATCH_WALKS, (size_t)s.most_seeds * sizeof *s.seeds);
    s.hits = tsr_take(arena, BATCH_WALKS, (size_t)s.most_seeds);
    s.seed_counts = tsr_take(arena, BATCH_WALKS, sizeof *s.seed_counts);
    return s;
}

/* A row of the stripe is a walk. */
static void find_seeds_in_stripe(const void *argument, tsr_stripe *stripe)
{
    const search *s = argument;
    for (int32_t i = stripe->window.y0; i < stripe->window.y1; i++)
        s->seed_counts[i] =
            tsr_find_seeds(s->job->hough.context->kernels->hough, &s->walks[i],
                           s->hits + i * s->most_seeds, s->seeds + i * s->most_seeds);
}

static void grow_seeds(search *s, const tsr_walk *walk, const uint16_t *seeds, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const int32_t k = seeds[i];
        tsr_stroke stroke;
        if (!tsr_seed_is_covered(&s->merger, walk->course, k, tsr_block_position(walk, k)) &&
            tsr_grow_seed(s->job, walk, k, &stroke))
            tsr_offer_stroke(&s->merger, &stroke);
    }
}

static tsr_status finish_batch(tsr_context *context, search *s)
{
    const tsr_window blocks = {0, 0, s->most_seeds, s->walk_count};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, blocks, 0, BLOCK_COST);
    TSR_TRY(tsr_run_stripes(context, &plan, 0, find_seeds_in_stripe, s));
    for (int32_t i = 0; i < s->walk_count; i++)
        grow_seeds(s, &s->walks[i], s->seeds + i * s->most_seeds, s->seed_counts[i]);
    s->walk_count = 0;
    return TSR_OK;
}

static tsr_status walk_peaks(tsr_context *context, search *s)
{
    const tsr_segments_job *job = s->job;
    for (tsr_ranking peaks = tsr_rank(s->votes.keys, s->votes.peaks); peaks.count > 0;) {
        const int32_t place = (int32_t)tsr_key_place(tsr_take_strongest(&peaks));
        const tsr_course *course = &s->courses[place / job->hough.bins];
        for (int32_t lane = 0; lane < job->lanes; lane++) {
            s->walks[s->walk_count++] =
                (tsr_walk){&s->map.strips[course->steep], course,
                           tsr_walk_origin(job, course, place % job->hough.bins, lane)};
            if (s->walk_count == BATCH_WALKS)
                TSR_TRY(finish_batch(context, s));
        }
    }
    return finish_batch(context, s);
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
        s.courses[i] = tsr_course_of(job, &s.votes.angles[i]);
    tsr_start_merging(&s.merger, s.votes.angles, job->segments, job->capacity);
    TSR_TRY(walk_peaks(context, &s));
    *job->count = tsr_finish_merging(&s.merger);
    return TSR_OK;
}
