/* The image is cut into runs of whole rows. The first pass keeps the range of each run, so that the
 * search for counts and locations reads only the runs that hold an extreme. The stripes of both
 * passes count runs, not rows. */
#include "core/ops/minmax_cpu.h"

#include "core/base/context.h"
#include "core/base/format.h"
#include "core/base/stripes.h"

enum {
    RUN_BYTES = 8192, /* long enough to hide a call, short enough to skip most of a frame */
    BYTES_PER_INSTRUCTION = 6
};

/* One stripe's share of the search for one extreme. */
typedef struct share {
    size_t first; /* where its locations start in the caller's array */
    size_t room;  /* how many of them it is to store */
    size_t total;
} share;

typedef struct passes {
    const tsr_minmax_job *job;
    const tsr_minmax_kernels *kernels;
    int32_t rows_per_run, run_count;
    tsr_key_range *run_keys;
    tsr_key_range keys;
    share (*shares)[2]; /* by stripe */
    bool counting;      /* otherwise totals are known, and a stripe stops when it has no room */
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

static void measure_floats(const void *argument, tsr_stripe *stripe)
{
    /* Where NaN is common, this bounds the shortcuts that are tried in vain. */
    enum {
        RUNS_PER_FAILURE = 16
    };
    const passes *state = argument;
    tsr_key_range seen = TSR_NO_KEYS;
    int32_t failures = 0;
    for (int32_t i = stripe->window.y0; i < stripe->window.y1; i++) {
        const run floats = run_at(state, i);
        tsr_key_range *keys = &state->run_keys[i];
        const bool worth_trying = failures <= 1 + (i - stripe->window.y0) / RUNS_PER_FAILURE;
        if (!worth_trying || !try_shortcut(state->kernels, floats, seen, keys)) {
            *keys = state->kernels->range[TSR_SAMPLE_F32](floats.pixels, NULL, floats.count);
            failures += worth_trying;
        }
        seen = tsr_merge_key_ranges(seen, *keys);
    }
}

static bool is_searched(const tsr_minmax_job *job)
{
    return job->wanted[0] || job->wanted[1];
}

/* Without a search to come, a stripe is done once it has met both ends of its type. */
static void measure(const void *argument, tsr_stripe *stripe)
{
    static const tsr_key_range limits[TSR_SAMPLE_TYPES] = {
        {0, UINT8_MAX}, {0, UINT16_MAX}, {INT16_MIN, INT16_MAX}, {INT32_MIN, INT32_MAX}};
    const passes *state = argument;
    const tsr_sample_type type = state->job->type;
    const bool may_stop = !is_searched(state->job);
    tsr_key_range seen = TSR_NO_KEYS;
    int32_t i = stripe->window.y0;
    for (; i < stripe->window.y1; i++) {
        if (may_stop && seen.min == limits[type].min && seen.max == limits[type].max)
            break;
        const run part = run_at(state, i);
        state->run_keys[i] = state->kernels->range[type](part.pixels, part.mask, part.count);
        seen = tsr_merge_key_ranges(seen, state->run_keys[i]);
    }
    for (; i < stripe->window.y1; i++)
        state->run_keys[i] = seen;
}

static int32_t end_of(tsr_key_range keys, size_t side)
{
    return side == 0 ? keys.min : keys.max;
}

static bool run_is_searched(const passes *state, int32_t index, size_t side)
{
    return state->job->wanted[side] &&
           end_of(state->run_keys[index], side) == end_of(state->keys, side);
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

static void search_run(const passes *state, int32_t index, size_t side, share *own)
{
    const tsr_minmax_job *job = state->job;
    const run part = run_at(state, index);
    tsr_point *points = own->room ? job->wanted[side]->locations + own->first : NULL;
    const size_t total = state->kernels->find[job->type](
        part.pixels, part.mask, part.count, end_of(state->keys, side), points, own->room);
    const size_t stored = total < own->room ? total : own->room;
    place(points, stored, index * state->rows_per_run, job->source->width);
    *own = (share){own->first + stored, own->room - stored, own->total + total};
}

/* Both extremes in one sweep, so that the second finds the run in the cache. */
static void search(const void *argument, tsr_stripe *stripe)
{
    const passes *state = argument;
    share *shares = state->shares[stripe->index];
    share own[2] = {shares[0], shares[1]};
    for (int32_t i = stripe->window.y0; i < stripe->window.y1; i++) {
        TSR_UNROLL
        for (size_t side = 0; side < 2; side++)
            if (run_is_searched(state, i, side) && (state->counting || own[side].room > 0))
                search_run(state, i, side, &own[side]);
    }
    shares[0] = own[0];
    shares[1] = own[1];
}

/* Stripes of all the runs, with as many threads as reading `runs_read` of them is worth. */
static tsr_stripe_plan plan_runs(const passes *state, int32_t runs_read)
{
    const tsr_minmax_job *job = state->job;
    const int32_t pixel_bytes = (int32_t)tsr_sample_bytes(job->type) * (job->mask ? 2 : 1);
    const int64_t bytes =
        (int64_t)job->source->width * state->rows_per_run * pixel_bytes * runs_read;
    const int32_t work_per_run = 1 + (int32_t)(bytes / BYTES_PER_INSTRUCTION / state->run_count);
    return tsr_plan_stripes(job->context, (tsr_window){0, 0, 1, state->run_count}, 0, work_per_run);
}

static size_t capacity_of(const tsr_minmax_job *job, size_t side)
{
    return job->wanted[side] ? job->wanted[side]->capacity : 0;
}

/* Adds up the totals and tells each later stripe where its locations go. True if any has some. */
static bool deal_out_room(const passes *state, int32_t stripes, size_t side, size_t *total)
{
    const size_t capacity = capacity_of(state->job, side);
    bool any = false;
    for (int32_t i = 0; i < stripes; i++) {
        share *own = &state->shares[i][side];
        const size_t left = i > 0 && *total < capacity ? capacity - *total : 0;
        own->first = *total;
        own->room = own->total < left ? own->total : left;
        any |= own->room > 0;
        *total += own->total;
    }
    return any;
}

/* Only the first stripe knows from the start where its locations go. The others count first. */
static tsr_status find_occurrences(tsr_context *context, passes *state, size_t *totals)
{
    int32_t runs_read = 0;
    for (int32_t i = 0; context->threads > 1 && i < state->run_count; i++)
        runs_read += run_is_searched(state, i, 0) + run_is_searched(state, i, 1);
    const tsr_stripe_plan plan = plan_runs(state, runs_read);
    for (int32_t i = 0; i < plan.count; i++)
        for (size_t side = 0; side < 2; side++)
            state->shares[i][side] = (share){.room = i == 0 ? capacity_of(state->job, side) : 0};

    state->counting = true;
    TSR_TRY(tsr_run_stripes(context, &plan, 0, search, state));
    const bool more_of_min = deal_out_room(state, plan.count, 0, &totals[0]);
    const bool more_of_max = deal_out_room(state, plan.count, 1, &totals[1]);
    state->counting = false;
    return more_of_min || more_of_max ? tsr_run_stripes(context, &plan, 0, search, state) : TSR_OK;
}

/* Room for a run to each row, so that a change of stride or mask never needs more. */
static void take_buffers(passes *state, tsr_arena *arena)
{
    const tsr_minmax_job *job = state->job;
    state->run_keys = tsr_take(arena, (uint64_t)job->source->height, sizeof *state->run_keys);
    state->shares = tsr_take(arena, (uint64_t)job->context->threads * TSR_STRIPES_PER_WORKER,
                             sizeof *state->shares);
}

static int32_t rows_per_run(const tsr_minmax_job *job)
{
    if (!tsr_rows_are_adjacent(job->source) || (job->mask && !tsr_rows_are_adjacent(job->mask)))
        return 1;
    return tsr_clamp(RUN_BYTES / (int32_t)job->source->planes[0].stride, 1, job->source->height);
}

tsr_status tsr_minmax_on_cpu(tsr_context *context, const tsr_minmax_job *job)
{
    passes state = {job, context->kernels->minmax, rows_per_run(job), .keys = TSR_NO_KEYS};
    state.run_count = tsr_divide_up(job->source->height, state.rows_per_run);
    tsr_arena arena = {0};
    take_buffers(&state, &arena);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    take_buffers(&state, &arena);

    const tsr_stripe_plan plan = plan_runs(&state, state.run_count);
    const bool has_shortcut = job->type == TSR_SAMPLE_F32 && !job->mask;
    TSR_TRY(tsr_run_stripes(context, &plan, 0, has_shortcut ? measure_floats : measure, &state));
    for (int32_t i = 0; i < state.run_count; i++)
        state.keys = tsr_merge_key_ranges(state.keys, state.run_keys[i]);

    job->found->keys = state.keys;
    if (state.keys.min > state.keys.max || !is_searched(job))
        return TSR_OK;
    return find_occurrences(context, &state, job->found->totals);
}
