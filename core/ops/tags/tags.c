/* Tags are looked for in several passes, each with its own threshold and size of the picture. A
 * pass follows the outlines of the dark blobs, and decodes those that have four sides. */
#include "core/backend/device.h"
#include "core/backend/kernels.h"
#include "core/base/check.h"
#include "core/base/ranking.h"
#include "core/base/stripes.h"
#include "core/ops/tags/claims.h"
#include "core/ops/tags/decode.h"
#include "core/ops/tags/hull.h"

#include <string.h>

enum {
    MIN_SIDE = 6,  /* of a tag, in pixels */
    BAND_ROWS = 8, /* stripes are whole bands, each of which has its own room for results */
    PIXEL_COST = 10,
    /* A threshold near black or white would make blobs of the noise in anything fainter. */
    OFF_CENTER_CONTRAST = 24
};

typedef struct pass {
    uint8_t layer;
    uint8_t share;  /* as for tsr_find_dark() */
    uint8_t erodes; /* to part a tag from what touches it at a corner or by a thin line */
} pass;

/* The middle between black and white suits most tags. A darker threshold keeps a tag apart from a
 * shadow and from dark ground beyond a thin margin, and a lighter one closes a thin border. Small
 * layers have less noise and narrower edges. */
static const pass passes[] = {{0, 128, 0}, {0, 128, 1}, {0, 64, 0},  {0, 166, 0},
                              {1, 128, 0}, {1, 56, 0},  {2, 128, 0}, {2, 128, 1},
                              {2, 56, 0},  {3, 128, 0}, {4, 128, 0}};

typedef struct tags_job {
    tsr_decoder decoder;
    uint32_t *dark_room, *eroded_room, *passed_room;
    tsr_claims claims;
    tsr_tag *found;
    size_t found_count, found_room;
    uint64_t *keys;

    /* Of the current pass. */
    const tsr_layer *layer;
    float growth;
    tsr_bitmap dark, passed;
    tsr_tag *band_tags;
    int32_t *band_counts;
    int32_t band_room;
} tags_job;

typedef struct stripe_work {
    const tags_job *job;
    tsr_span *spans;
    tsr_hull_vertex *hull;
} stripe_work;

static tsr_quad quad_of(const tsr_tag *tag)
{
    tsr_quad quad = {0};
    memcpy(quad.corners, tag->corners, sizeof quad.corners);
    return quad;
}

static void examine_outline(void *user, const tsr_outline *outline)
{
    const stripe_work *work = user;
    const tags_job *job = work->job;
    const int32_t band = outline->top / BAND_ROWS;
    /* What is thinner in a halved layer shows better in the one before it. */
    const float min_depth = job->layer->scale < 1 ? 8 : 5.5f;
    tsr_quad quad;
    if (job->band_counts[band] == job->band_room ||
        !tsr_enclose_outline(outline, job->growth, work->hull, &quad) ||
        !tsr_quad_is_plausible(&quad, min_depth))
        return;
    for (int32_t i = 0; i < 4; i++)
        quad.corners[i] = tsr_from_layer(job->layer, quad.corners[i]);
    tsr_tag *tags = job->band_tags + (size_t)band * (size_t)job->band_room;
    if (!tsr_is_claimed(&job->claims, &quad) && !tsr_is_refused(&job->claims, &quad) &&
        tsr_decode_quad(&job->decoder, job->layer, quad, &tags[job->band_counts[band]]))
        job->band_counts[band]++;
}

static stripe_work take_stripe_work(const tags_job *job, tsr_arena *arena)
{
    const int32_t height = job->decoder.layers.each[0].height;
    stripe_work work = {.job = job};
    work.spans = tsr_take(arena, (uint64_t)height, sizeof(tsr_span));
    work.hull = tsr_take(arena, (uint64_t)tsr_hull_room(height), sizeof(tsr_hull_vertex));
    return work;
}

static void search_stripe(const void *argument, tsr_stripe *stripe)
{
    const tags_job *job = argument;
    stripe_work work = take_stripe_work(job, &stripe->scratch);
    const tsr_tracer tracer = {job->dark,    job->passed,     work.spans,
                               MIN_SIDE - 1, examine_outline, &work};
    for (int32_t band = stripe->window.y0; band < stripe->window.y1; band++)
        job->band_counts[band] = 0;
    tsr_trace_outlines(&tracer, stripe->window.y0 * BAND_ROWS,
                       tsr_min(stripe->window.y1 * BAND_ROWS, job->layer->height));
}

static void record(tags_job *job, const tsr_tag *tag)
{
    const tsr_quad quad = quad_of(tag);
    if (tag->id < 0) {
        tsr_refuse(&job->claims, &quad, tag->id == TSR_OTHER_CODE);
    } else if (job->found_count < job->found_room && !tsr_is_claimed(&job->claims, &quad)) {
        tsr_claim(&job->claims, &quad);
        job->keys[job->found_count] =
            tsr_rank_key(tsr_quad_whole_area(&quad), (uint32_t)job->found_count);
        job->found[job->found_count++] = *tag;
    }
}

static void collect(tags_job *job, int32_t bands)
{
    for (int32_t band = 0; band < bands; band++)
        for (int32_t i = 0; i < job->band_counts[band]; i++)
            record(job, &job->band_tags[(size_t)band * (size_t)job->band_room + (size_t)i]);
}

static tsr_status run_pass(tsr_context *context, tags_job *job, pass how)
{
    const tsr_layer *layer = &job->decoder.layers.each[how.layer];
    job->layer = layer;
    job->growth = how.erodes;
    job->passed = tsr_start_bitmap(job->passed_room, layer);
    job->dark = tsr_start_bitmap(job->dark_room, layer);
    /* A pass that erodes takes the bitmap of the one before it. */
    if (how.erodes) {
        const tsr_bitmap eroded = tsr_start_bitmap(job->eroded_room, layer);
        tsr_erode_bitmap(layer, job->dark, eroded);
        job->dark = eroded;
    } else {
        int32_t contrast = job->decoder.params.min_contrast;
        if (how.share != 128)
            contrast = tsr_max(contrast, OFF_CENTER_CONTRAST);
        TSR_TRY(tsr_find_dark(context, layer, how.share, (uint8_t)contrast, job->dark));
    }
    const tsr_window bands = {0, 0, layer->width, tsr_divide_up(layer->height, BAND_ROWS)};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, bands, 0, BAND_ROWS * PIXEL_COST);
    tsr_arena needed = {0};
    take_stripe_work(job, &needed);
    TSR_TRY(tsr_run_stripes(context, &plan, needed.used, search_stripe, job));
    collect(job, bands.y1);
    return TSR_OK;
}

/* There is room for tags of 8 pixels with no gaps between them, which is more than can be read. */
static void take_shared(tags_job *job, const tsr_image *source, tsr_arena *arena)
{
    const uint64_t bands = (uint64_t)tsr_divide_up(source->height, BAND_ROWS);
    job->decoder.layers = tsr_take_layers(arena, source);
    job->dark_room = tsr_take_bitmap(arena, source);
    job->eroded_room = tsr_take_bitmap(arena, source);
    job->passed_room = tsr_take_bitmap(arena, source);
    job->claims = tsr_take_claims(arena, source);
    job->band_room = tsr_divide_up(source->width, 8);
    job->found_room = (size_t)bands * (size_t)job->band_room;
    job->band_counts = tsr_take(arena, bands, sizeof(int32_t));
    job->band_tags = tsr_take(arena, job->found_room, sizeof(tsr_tag));
    job->found = tsr_take(arena, job->found_room, sizeof(tsr_tag));
    job->keys = tsr_take(arena, job->found_room, sizeof(uint64_t));
}

static tsr_status find_tags(tsr_context *context, const tsr_image *source, tags_job *job)
{
    tsr_arena shared = {0};
    take_shared(job, source, &shared);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_shared(job, source, &shared);
    tsr_clear_claims(&job->claims);
    TSR_TRY(tsr_fill_layers(context, &job->decoder.layers));
    for (size_t i = 0; i < TSR_COUNT_OF(passes); i++)
        if (passes[i].layer < job->decoder.layers.count)
            TSR_TRY(run_pass(context, job, passes[i]));
    return TSR_OK;
}

static tsr_status check_params(tsr_error *error, const tsr_tags_params *params)
{
    TSR_TRY(tsr_check_int(error, "families", params->families, 1, TSR_ALL_TAG_FAMILIES));
    TSR_TRY(tsr_check_int(error, "max_id", params->max_id, 0, 999));
    TSR_TRY(tsr_check_int(error, "max_hamming", params->max_hamming, 0, 4));
    return tsr_check_int(error, "min_contrast", params->min_contrast, 1, UINT8_MAX);
}

tsr_status tsr_tags(tsr_context *context, const tsr_image *source, const tsr_tags_params *params,
                    tsr_tag *tags, size_t capacity, tsr_count *count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tags_job job = {.decoder = {context->kernels->tags, .params = TSR_TAGS_DEFAULTS}};
    TSR_TRY(tsr_require_cpu(context, "the search for tags"));
    TSR_TRY(tsr_read_params(error, params, &job.decoder.params, sizeof job.decoder.params));
    TSR_TRY(check_params(error, &job.decoder.params));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_list(error, "tags", tags, capacity, count));
    if (tsr_min(source->width, source->height) <= MIN_SIDE) {
        *count = (tsr_count){0};
        return TSR_OK;
    }
    TSR_TRY(find_tags(context, source, &job));

    tsr_ranking ranking = tsr_rank(job.keys, job.found_count);
    size_t stored = 0;
    while (stored < capacity && ranking.count > 0)
        tags[stored++] = job.found[tsr_key_place(tsr_take_strongest(&ranking))];
    *count = (tsr_count){stored, ranking.count > 0};
    return TSR_OK;
}
