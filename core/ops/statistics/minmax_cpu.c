/* The image is cut into runs of whole rows, and stripes count runs, not rows. Each stripe finds its
 * own extremes and searches the runs that hold them while those are in the cache. It counts all
 * occurrences and keeps the first ones in scratch, since it cannot know yet whether they are the
 * image's, nor where they go. Only a list that needs more of them reads runs a second time. */
#include "core/ops/statistics/minmax_cpu.h"

#include "core/backend/kernels.h"
#include "core/base/context.h"
#include "core/base/format.h"
#include "core/base/stripes.h"

#include <string.h>

enum {
    RUN_BYTES = 8192, /* long enough to hide a call, short enough to skip most of a frame */
    BYTES_PER_INSTRUCTION = 6,
    KEPT_PER_THREAD = 2048, /* locations of each extreme, which its stripes divide among them */
    PATIENCE = 4 /* a record is trusted once it has stood for one in this many of the runs */
};

static const tsr_key_range limits[TSR_SAMPLE_TYPES] = {
    {0, UINT8_MAX}, {0, UINT16_MAX}, {INT16_MIN, INT16_MAX}, {INT32_MIN, INT32_MAX}};

/* One stripe's search for one extreme. */
typedef struct share {
    int32_t key;
    int32_t first_run; /* the first with that key */
    int32_t next_run;  /* the first not yet searched */
    tsr_point *locations;
    size_t room; /* in `locations` */
    size_t total;
} share;

typedef struct passes {
    const tsr_minmax_job *job;
    const tsr_minmax_kernels *kernels;
    int32_t rows_per_run, run_count;
    tsr_key_range *run_keys;
    share (*shares)[2]; /* by stripe */
    tsr_point *kept;
} passes;

typedef struct run {
    const void *pixels;
    const uint8_t *mask;
    size_t count;
} run;

TSR_INLINE run run_at(const passes *state, int32_t index)
{
    const tsr_minmax_job *job = state->job;
    const int32_t y = index * state->rows_per_run;
    const int32_t rows = tsr_min(state->rows_per_run, job->source->height - y);
    return (run){tsr_row(tsr_iterate(job->source), y),
                 job->mask ? tsr_row(tsr_iterate(job->mask), y) : NULL,
                 (size_t)(rows * job->source->width)};
}

/* The range of a run of floats by two comparisons a pixel, or false if NaN or a change of sign
 * spoils that. Once `seen` has both signs, only the pixels farthest from 0 can matter, and the
 * range may be too narrow at an end that lies inside `seen`. */
static bool try_shortcut(const tsr_minmax_kernels *kernels, run floats, tsr_key_range seen,
                         tsr_key_range *keys)
{
    const bool both_signs = seen.min < 0 && seen.max > 0;
    const tsr_float_ends ends = both_signs
                                    ? kernels->ends_of_both_signs(floats.pixels, floats.count)
                                    : kernels->ends_of_one_sign(floats.pixels, floats.count);
    if (tsr_bits_are_nan(ends.highest_unsigned) || tsr_bits_are_nan(ends.other) ||
        (!both_signs && (ends.highest_unsigned ^ ends.other) & TSR_FLOAT_SIGN))
        return false;
    *keys = tsr_include_float(tsr_include_float(TSR_NO_KEYS, ends.highest_unsigned), ends.other);
    return true;
}

/* What a stripe has met so far. */
typedef struct progress {
    tsr_key_range seen;
    int32_t runs, failed_shortcuts;
} progress;

TSR_INLINE tsr_key_range measure_run(const passes *state, int32_t index, progress *so_far)
{
    /* Where NaN is common, this bounds the shortcuts that are tried in vain. */
    enum {
        RUNS_PER_FAILURE = 16
    };
    const run part = run_at(state, index);
    if (state->job->type == TSR_SAMPLE_F32 && !part.mask &&
        so_far->failed_shortcuts <= 1 + so_far->runs++ / RUNS_PER_FAILURE) {
        tsr_key_range keys;
        if (try_shortcut(state->kernels, part, so_far->seen, &keys))
            return keys;
        so_far->failed_shortcuts++;
    }
    return state->kernels->range[state->job->type](part.pixels, part.mask, part.count);
}

static int32_t end_of(tsr_key_range keys, size_t side)
{
    return side == 0 ? keys.min : keys.max;
}

/* Turns rising indexes into a run that starts with row y into coordinates. */
static void place(tsr_point *points, size_t count, int32_t y, int32_t width)
{
    int32_t row_start = 0;
    for (size_t i = 0; i < count; i++) {
        for (; points[i].x - row_start >= width; row_start += width)
            y++;
        points[i] = (tsr_point){points[i].x - row_start, y};
    }
}

/* Whether all pixels of a run have one key. The range of floats does not tell of NaN among them. */
static bool is_flat(const passes *state, run part, tsr_key_range keys)
{
    if (keys.min != keys.max || part.mask)
        return false;
    if (state->job->type != TSR_SAMPLE_F32)
        return true;
    const tsr_float_ends ends = state->kernels->ends_of_one_sign(part.pixels, part.count);
    return ends.highest_unsigned == ends.other;
}

static void search_run(const passes *state, int32_t index, share *own)
{
    const tsr_minmax_job *job = state->job;
    const run part = run_at(state, index);
    const size_t room = own->total < own->room ? own->room - own->total : 0;
    tsr_point *points = room ? own->locations + own->total : NULL;
    if (room == 0 && is_flat(state, part, state->run_keys[index])) {
        own->total += part.count;
        return;
    }
    const size_t total =
        state->kernels->find[job->type](part.pixels, part.mask, part.count, own->key, points, room);
    place(points, total < room ? total : room, index * state->rows_per_run, job->source->width);
    own->total += total;
}

/* Goes on with the search up to the run `end`. */
TSR_INLINE void search_up_to(const passes *state, int32_t end, size_t side, share *own)
{
    for (; own->next_run < end; own->next_run++)
        if (end_of(state->run_keys[own->next_run], side) == own->key)
            search_run(state, own->next_run, own);
}

/* Most records are soon broken, so the search for one starts only when it looks final. */
TSR_INLINE void follow_extreme(const passes *state, int32_t index, int32_t key, size_t side,
                               share *own)
{
    if (key != own->key)
        *own = (share){key, index, index, own->locations, own->room, 0};
    if (index - own->first_run > state->run_count / PATIENCE ||
        key == end_of(limits[state->job->type], side))
        search_up_to(state, index + 1, side, own);
}

/* Without a search, a stripe is done once it has met both ends of its type. */
static void measure(const void *argument, tsr_stripe *stripe)
{
    const passes *state = argument;
    const tsr_key_range limit = limits[state->job->type];
    share *shares = state->shares[stripe->index];
    progress so_far = {.seen = TSR_NO_KEYS};
    for (int32_t i = stripe->window.y0; i < stripe->window.y1; i++) {
        so_far.seen = tsr_merge_key_ranges(so_far.seen, measure_run(state, i, &so_far));
        if (so_far.seen.min == limit.min && so_far.seen.max == limit.max)
            break;
    }
    shares[0].key = so_far.seen.min;
    shares[1].key = so_far.seen.max;
}

static void measure_and_search(const void *argument, tsr_stripe *stripe)
{
    const passes *state = argument;
    const bool wanted[2] = {state->job->wanted[0], state->job->wanted[1]};
    share *shares = state->shares[stripe->index];
    share own[2] = {shares[0], shares[1]};
    progress so_far = {.seen = TSR_NO_KEYS};
    for (int32_t i = stripe->window.y0; i < stripe->window.y1; i++) {
        state->run_keys[i] = measure_run(state, i, &so_far);
        so_far.seen = tsr_merge_key_ranges(so_far.seen, state->run_keys[i]);
        TSR_UNROLL
        for (size_t side = 0; side < 2; side++)
            if (wanted[side])
                follow_extreme(state, i, end_of(so_far.seen, side), side, &own[side]);
    }
    for (size_t side = 0; side < 2; side++) {
        if (wanted[side])
            search_up_to(state, stripe->window.y1, side, &own[side]);
        shares[side] = own[side];
        shares[side].key = end_of(so_far.seen, side);
    }
}

/* Fills the room that deal_out_room() has left to the stripe. */
static void search_again(const void *argument, tsr_stripe *stripe)
{
    const passes *state = argument;
    for (size_t side = 0; side < 2; side++) {
        share own = state->shares[stripe->index][side];
        /* The runs end first only if another thread has changed the pixels meanwhile. */
        while (own.total < own.room && own.next_run < stripe->window.y1)
            search_up_to(state, own.next_run + 1, side, &own);
    }
}

static tsr_stripe_plan plan_runs(const passes *state)
{
    const tsr_minmax_job *job = state->job;
    const int32_t pixel_bytes = (int32_t)tsr_sample_bytes(job->type) * (job->mask ? 2 : 1);
    const int32_t run_bytes = job->source->width * state->rows_per_run * pixel_bytes;
    return tsr_plan_stripes(job->context, (tsr_window){0, 0, 1, state->run_count}, 0,
                            1 + run_bytes / BYTES_PER_INSTRUCTION);
}

static size_t capacity_of(const tsr_minmax_job *job, size_t side)
{
    return job->wanted[side] ? job->wanted[side]->capacity : 0;
}

static void start_shares(const passes *state, size_t stripes)
{
    const size_t most = KEPT_PER_THREAD * (size_t)state->job->context->threads / stripes;
    for (size_t i = 0; i < stripes; i++) {
        for (size_t side = 0; side < 2; side++) {
            const size_t capacity = capacity_of(state->job, side);
            state->shares[i][side] = (share){end_of(TSR_NO_KEYS, side),
                                             0,
                                             state->run_count,
                                             state->kept + (2 * i + side) * most,
                                             capacity < most ? capacity : most,
                                             0};
        }
    }
}

/* Adds up the totals and copies the kept locations to the caller's list. A stripe that kept too few
 * is given its part of the list as room instead, and then the result is true. */
static bool deal_out_room(const passes *state, int32_t stripes, size_t side)
{
    const tsr_minmax_job *job = state->job;
    const size_t capacity = capacity_of(job, side);
    size_t *total = &job->found->totals[side];
    bool any = false;
    for (int32_t i = 0; i < stripes; i++) {
        share *own = &state->shares[i][side];
        if (!job->wanted[side] || own->key != end_of(job->found->keys, side)) {
            own->room = 0;
            continue;
        }
        const size_t left = *total < capacity ? capacity - *total : 0;
        const size_t listed = own->total < left ? own->total : left;
        tsr_point *part = listed ? job->wanted[side]->locations + *total : NULL;
        const bool has_all = listed <= own->room;
        if (has_all && listed)
            memcpy(part, own->locations, listed * sizeof *part);
        *total += own->total;
        *own = (share){own->key, own->first_run, own->first_run, part, has_all ? 0 : listed, 0};
        any |= !has_all;
    }
    return any;
}

/* Room for a run to each row, so that a change of stride or mask never needs more. */
static void take_buffers(passes *state, tsr_arena *arena)
{
    const tsr_minmax_job *job = state->job;
    state->run_keys = tsr_take(arena, (uint64_t)job->source->height, sizeof *state->run_keys);
    state->shares = tsr_take(arena, (uint64_t)job->context->threads * TSR_STRIPES_PER_WORKER,
                             sizeof *state->shares);
    state->kept =
        tsr_take(arena, (uint64_t)job->context->threads * 2 * KEPT_PER_THREAD, sizeof *state->kept);
}

static int32_t rows_per_run(const tsr_minmax_job *job)
{
    if (!tsr_rows_are_adjacent(job->source) || (job->mask && !tsr_rows_are_adjacent(job->mask)))
        return 1;
    return tsr_clamp(RUN_BYTES / (int32_t)job->source->planes[0].stride, 1, job->source->height);
}

tsr_status tsr_minmax_on_cpu(tsr_context *context, const tsr_minmax_job *job)
{
    passes state = {job, context->kernels->minmax, .rows_per_run = rows_per_run(job)};
    state.run_count = tsr_divide_up(job->source->height, state.rows_per_run);
    tsr_arena arena = {0};
    take_buffers(&state, &arena);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    take_buffers(&state, &arena);

    const tsr_stripe_plan plan = plan_runs(&state);
    const bool is_searched = job->wanted[0] || job->wanted[1];
    start_shares(&state, (size_t)plan.count);
    TSR_TRY(tsr_run_stripes(context, &plan, 0, is_searched ? measure_and_search : measure, &state));
    tsr_key_range keys = TSR_NO_KEYS;
    for (int32_t i = 0; i < plan.count; i++)
        keys = tsr_merge_key_ranges(
            keys, (tsr_key_range){state.shares[i][0].key, state.shares[i][1].key});
    job->found->keys = keys;
    if (keys.min > keys.max || !is_searched)
        return TSR_OK;

    const bool more_of_min = deal_out_room(&state, plan.count, 0);
    const bool more_of_max = deal_out_room(&state, plan.count, 1);
    return more_of_min || more_of_max ? tsr_run_stripes(context, &plan, 0, search_again, &state)
                                      : TSR_OK;
}
