/* An edge votes along its gradient, both ways, by setting the bit of its direction. A peak's count
 * of bits is then the share of a rim that shows, to which a straight edge adds little however long
 * it is. */
#include "core/ops/hough/circles_votes.h"

#include "core/base/context.h"
#include "core/base/stripes.h"

#include <stdlib.h>
#include <string.h>
#include <tarsier/canny.h>

enum {
    SPANS = TSR_CIRCLE_SPANS, /* span s has the three radii from nearest + 2 s */
    MOST_RADII = 2 * SPANS + 1,
    SLOPES = 64, /* steps of direction in half a turn */
    SECTORS = 8, /* bits for half a turn */
    REACH = TSR_FURTHEST_VOTE,
    VOTE_ROWS = 64,
    PIXEL_COST = 20
};

typedef struct vote_job {
    const tsr_kernels *kernels;
    const tsr_circle_search *search;
    int32_t level_index;
    const tsr_circle_level *level;
    const tsr_rim_list *known;
    tsr_rims_by_row found;
    uint8_t too_few_directions;
    int32_t stride;                          /* of the votes, in pixels */
    int32_t offsets[SLOPES + 1][MOST_RADII]; /* from an edge to its votes, in bytes */
} vote_job;

typedef struct voter {
    const vote_job *job;
    tsr_iterator magnitudes, counts;
    uint64_t *bits, *no_bits;
    uint64_t *votes; /* VOTE_ROWS rows from `top`, with REACH pixels at both sides */
    int32_t top;
} voter;

static int32_t stride_of(const tsr_circle_level *level)
{
    return level->dx.width + 2 * REACH;
}

static voter take_voter(const tsr_circle_level *level, tsr_arena *arena)
{
    const int32_t length = tsr_round_up(level->dx.width, TSR_WORD_BITS);
    voter own = {.magnitudes = tsr_take_ring(arena, 3, length, 1, sizeof(int16_t))};
    own.counts = tsr_take_ring(arena, 3, length, 1, SPANS);
    own.bits = tsr_take(arena, (uint64_t)length / TSR_WORD_BITS * SPANS, sizeof *own.bits);
    own.no_bits = tsr_take(arena, (uint64_t)length / TSR_WORD_BITS, sizeof *own.bits);
    own.votes = tsr_take(arena, (uint64_t)stride_of(level) * VOTE_ROWS, sizeof *own.votes);
    if (arena->memory)
        memset(arena->memory, 0, arena->used);
    return own;
}

static uint64_t *votes_of_row(const voter *own, int32_t y)
{
    return own->votes + (ptrdiff_t)(y - own->top) * own->job->stride + REACH;
}

/* Makes room for the votes of row y. The rows that are still needed move to the top, which is
 * cheaper than wrapping each vote around a ring. */
static void slide_votes(voter *own, int32_t y)
{
    if (y + REACH < own->top + VOTE_ROWS)
        return;
    const size_t row = (size_t)own->job->stride, kept = 2 * REACH + 1;
    memcpy(own->votes, own->votes + (VOTE_ROWS - kept) * row, kept * row * sizeof *own->votes);
    memset(own->votes + kept * row, 0, (VOTE_ROWS - kept) * row * sizeof *own->votes);
    own->top += VOTE_ROWS - (int32_t)kept;
}

/* Directions are measured along a diamond, which needs no arctangent. */
static void plan_votes(vote_job *job)
{
    for (int32_t slope = 0; slope <= SLOPES; slope++) {
        const float dx = (float)(2 * slope - SLOPES), dy = SLOPES - fabsf(dx);
        const float step = 1 / sqrtf(dx * dx + dy * dy);
        for (int32_t i = 0; i < MOST_RADII; i++) {
            const float reach = (float)tsr_min(job->level->nearest + i, REACH) * step;
            const int32_t x = (int32_t)(dx * reach + (REACH + 0.5f)) - REACH;
            const int32_t y = (int32_t)(dy * reach + 0.5f);
            job->offsets[slope][i] = (y * job->stride + x) * (int32_t)sizeof(uint64_t);
        }
    }
}

/* Moves a bit into each span, or 16-bit lane, that radius i belongs to. */
TSR_INLINE uint64_t in_spans_of(int32_t i, uint64_t bit)
{
    const bool is_shared = i % 2 == 0 && i > 0 && i < 2 * SPANS;
    return (is_shared ? bit | bit << 16 : bit) << 16 * (tsr_max(i - 1, 0) / 2);
}

/* A gradient and its opposite have one slope, so light and dark circles vote alike. */
TSR_INLINE void cast_votes(const vote_job *job, uint64_t *place, int32_t dx, int32_t dy,
                           int32_t radii)
{
    const int32_t sum = abs(dx) + abs(dy);
    /* As exact as a division of integers, which ARMv7 lacks. */
    const uint32_t slope =
        (uint32_t)((float)((dy < 0 ? -dx : dx) * SLOPES + (SLOPES + 1) * sum) / (float)(2 * sum));
    const uint32_t sector = (slope + SLOPES / SECTORS / 2) / (SLOPES / SECTORS);
    const uint32_t opposite = (sector + SECTORS) % (2 * SECTORS);
    /* Of 16 bits, so that a 32-bit processor touches only the word that holds the span. */
    const uint16_t ahead = (uint16_t)(1u << sector), behind = (uint16_t)(1u << opposite);
    TSR_UNROLL
    for (int32_t i = 0; i < MOST_RADII; i++) {
        /* Radii come in pairs after the first. One too many adds nothing to a span that counts. */
        if (i % 2 && i > 1 && i >= radii)
            break;
        const ptrdiff_t offset = job->offsets[slope][i];
        *(uint64_t *)((char *)place + offset) |= in_spans_of(i, ahead);
        *(uint64_t *)((char *)place - offset) |= in_spans_of(i, behind);
    }
}

static const void *measure_row(const voter *own, int32_t y)
{
    const tsr_circle_level *level = own->job->level;
    void *magnitudes = tsr_row(own->magnitudes, y);
    own->job->kernels->canny->magnitude[TSR_MAGNITUDE_L1](tsr_row(tsr_iterate(&level->dx), y),
                                                          tsr_row(tsr_iterate(&level->dy), y),
                                                          magnitudes, (size_t)level->dx.width);
    return magnitudes;
}

/* The magnitudes of the row and of the one above are in the ring. */
static void vote_from_row(const voter *own, int32_t y)
{
    const vote_job *job = own->job;
    const tsr_circle_level *level = job->level;
    const int32_t least = (int32_t)fminf(job->search->params.min_contrast * level->gain, INT16_MAX);
    const tsr_ridge_input input = {tsr_row(own->magnitudes, y - 1),
                                   tsr_row(own->magnitudes, y),
                                   measure_row(own, y + 1),
                                   tsr_row(tsr_iterate(&level->dx), y),
                                   tsr_row(tsr_iterate(&level->dy), y),
                                   least,
                                   least};
    const size_t words = (size_t)tsr_divide_up(level->dx.width, TSR_WORD_BITS);
    job->kernels->canny->find_ridges[TSR_MAGNITUDE_L1](&input, own->no_bits, own->bits, words);
    uint64_t *votes = votes_of_row(own, y);
    const int32_t radii = level->furthest - level->nearest + 1;
    for (size_t i = 0; i < words; i++) {
        for (uint64_t word = own->bits[i]; word; word &= word - 1) {
            const size_t x = i * TSR_WORD_BITS + (size_t)__builtin_ctzll(word);
            cast_votes(job, votes + x, input.dx[x], input.dy[x], radii);
        }
    }
}

/* Neighbouring spans and levels often lead to the same rim. */
static void fit_peak(const vote_job *job, int32_t y, tsr_rim guess)
{
    tsr_found_rim *row = job->found.rims + (size_t)y * (size_t)job->found.room;
    int32_t *count = &job->found.counts[y];
    if (*count == job->found.room || tsr_repeats_any_rim(job->known, job->level_index, &guess))
        return;
    for (int32_t i = tsr_max(*count - SPANS, 0); i < *count; i++)
        if (tsr_repeats_rim(&row[i], job->level_index, &guess))
            return;
    *count += tsr_fit_rim(job->search, job->level_index, guess, &row[*count]);
}

/* Of equal neighbours the first wins. Spans do not compete, since each may have a ring. */
static bool is_peak(const uint8_t *above, const uint8_t *middle, const uint8_t *below)
{
    const uint8_t count = *middle;
    return count > middle[-SPANS] && count >= middle[SPANS] && count > above[-SPANS] &&
           count > above[0] && count > above[SPANS] && count >= below[-SPANS] &&
           count >= below[0] && count >= below[SPANS];
}

static void fit_peaks(const voter *own, int32_t y)
{
    const vote_job *job = own->job;
    const uint8_t *above = tsr_row(own->counts, y - 1), *middle = tsr_row(own->counts, y);
    const uint8_t *below = tsr_row(own->counts, y + 1);
    const size_t count = (size_t)job->level->dx.width * SPANS;
    job->kernels->bits->pack(middle, middle, own->bits, count);
    job->found.counts[y] = 0;
    for (size_t i = 0; i * TSR_WORD_BITS < count; i++) {
        for (uint64_t word = own->bits[i]; word; word &= word - 1) {
            const size_t at = i * TSR_WORD_BITS + (size_t)__builtin_ctzll(word);
            const int32_t x = (int32_t)(at / SPANS), span = (int32_t)(at % SPANS);
            const int32_t radius = job->level->nearest + 2 * span + 1;
            const tsr_rim guess = {(float)x + 0.5f, (float)y + 0.5f, .radius = (float)radius};
            if (radius <= job->level->furthest && is_peak(above + at, middle + at, below + at))
                fit_peak(job, y, guess);
        }
    }
}

/* A row's counts need the votes of it and the next, and its peaks the counts above and below. */
static void vote_stripe(const void *argument, tsr_stripe *stripe)
{
    const vote_job *job = argument;
    const int32_t height = job->level->dx.height;
    const int32_t first = stripe->window.y0 - 1 - REACH;
    voter own = take_voter(job->level, &stripe->scratch);
    own.job = job;
    own.top = first - REACH;
    measure_row(&own, tsr_max(first, 0) - 1);
    measure_row(&own, tsr_max(first, 0));
    for (int32_t y = first; y <= stripe->window.y1 + 1 + REACH; y++) {
        slide_votes(&own, y);
        if (y >= 0 && y < height)
            vote_from_row(&own, y);
        const int32_t counted = y - REACH - 1;
        if (counted >= stripe->window.y0 - 1)
            job->kernels->circles->count_directions(
                (const uint16_t *)votes_of_row(&own, counted),
                (const uint16_t *)votes_of_row(&own, counted + 1), job->too_few_directions,
                tsr_row(own.counts, counted), (size_t)job->level->dx.width * SPANS);
        if (counted > stripe->window.y0)
            fit_peaks(&own, counted - 1);
    }
}

static tsr_stripe_plan plan_stripes(const tsr_context *context, const tsr_circle_level *level)
{
    return tsr_plan_stripes(context, tsr_image_window(&level->dx), REACH, PIXEL_COST);
}

static size_t scratch_bytes(const tsr_circle_level *level)
{
    tsr_arena needed = {0};
    take_voter(level, &needed);
    return needed.used;
}

tsr_status tsr_reserve_circle_votes(tsr_context *context, const tsr_circle_search *search,
                                    int32_t level)
{
    const tsr_circle_level *voting = &search->levels[level];
    if (voting->furthest == 0)
        return TSR_OK;
    return tsr_reserve_worker_scratch(context, plan_stripes(context, voting).workers,
                                      scratch_bytes(voting));
}

tsr_status tsr_vote_for_circles(tsr_context *context, const tsr_circle_search *search,
                                int32_t level, const tsr_rim_list *known,
                                const tsr_rims_by_row *found)
{
    vote_job job = {.kernels = context->kernels,
                    .search = search,
                    .level_index = level,
                    .level = &search->levels[level],
                    .known = known,
                    .found = *found};
    job.stride = stride_of(job.level);
    /* By default half a rim will do. Texture has many peaks with less. */
    job.too_few_directions = (uint8_t)(8 * search->params.min_score + 5.5f);
    plan_votes(&job);
    const tsr_stripe_plan plan = plan_stripes(context, job.level);
    return tsr_run_stripes(context, &plan, scratch_bytes(job.level), vote_stripe, &job);
}
