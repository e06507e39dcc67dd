#include "core/ops/tracking/tracker.h"

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/ops/features/corners_keys.h"
#include "core/ops/fitting/fit.h"
#include "core/ops/geometry/pyramid.h"

#include <float.h>
#include <stdlib.h>

enum {
    LEAST_MARGIN = 3 /* what a corner's score and its comparison with neighbours need */
};

static void take_lists(tsr_arena *arena, tsr_tracker *tracker)
{
    const uint64_t count = (uint64_t)tracker->max_tracks;
    tracker->tracks = tsr_take(arena, count, sizeof *tracker->tracks);
    tracker->points = tsr_take(arena, count, sizeof *tracker->points);
    tracker->guesses = tsr_take(arena, count, sizeof *tracker->guesses);
    tracker->results = tsr_take(arena, count, sizeof *tracker->results);
    tracker->inliers = tsr_take(arena, count, sizeof *tracker->inliers);
    tracker->links = tsr_take(arena, count, sizeof *tracker->links);
}

tsr_status tsr_tracker_create(tsr_context *context, int32_t max_tracks, tsr_tracker **tracker)
{
    if (tracker)
        *tracker = NULL;
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_require_cpu(context, "the tracker"));
    TSR_TRY(tsr_check_pointer(&context->error, "tracker", tracker));
    TSR_TRY(tsr_check_int(&context->error, "max_tracks", max_tracks, 1, TSR_MAX_TRACKS));

    tsr_tracker made = {.allocator = context->allocator, .max_tracks = max_tracks};
    tsr_arena arena = {0};
    take_lists(&arena, &made);
    *tracker = tsr_allocate_object(context, "the tracker", sizeof made, &arena);
    if (!*tracker)
        return TSR_ERROR_MEMORY;
    take_lists(&arena, &made);
    **tracker = made;
    return TSR_OK;
}

static void release_pyramids(tsr_tracker *tracker)
{
    tsr_pyramid_destroy(tracker->last);
    tsr_pyramid_destroy(tracker->spare);
    tracker->last = tracker->spare = NULL;
}

void tsr_tracker_destroy(tsr_tracker *tracker)
{
    if (!tracker)
        return;
    release_pyramids(tracker);
    tracker->allocator.release(tracker->allocator.user, tracker);
}

static tsr_status prepare_pyramids(tsr_context *context, tsr_tracker *tracker,
                                   const tsr_image *frame, int32_t levels)
{
    const tsr_pyramid *last = tracker->last;
    if (last && last->level_count == levels && last->levels->width == frame->width &&
        last->levels->height == frame->height)
        return TSR_OK;
    tracker->count = 0;
    release_pyramids(tracker);
    TSR_TRY(tsr_pyramid_create(context, frame->width, frame->height, levels, &tracker->spare));
    return tsr_pyramid_create(context, frame->width, frame->height, levels, &tracker->last);
}

static bool is_allowed(const tsr_image *mask, const tsr_flow_result *result)
{
    return !mask || *tsr_mask_row(mask, (int32_t)roundf(result->x), (int32_t)roundf(result->y));
}

/* Older tracks are placed first, so of two that have run together the younger ends. */
static void keep_found_tracks(tsr_tracker *tracker, const tsr_image *frame,
                              const tsr_tracker_params *params)
{
    const int32_t count = tracker->count;
    tsr_begin_tracks(tracker, frame, params->min_distance);
    for (int32_t i = 0; i < count; i++) {
        const tsr_flow_result *result = &tracker->results[i];
        if (result->outcome != TSR_FLOW_FOUND || !is_allowed(params->mask, result))
            continue;
        const tsr_track *old = &tracker->tracks[i];
        const tsr_track moved = {old->id,
                                 result->x,
                                 result->y,
                                 old->x,
                                 old->y,
                                 result->correlation,
                                 old->age + (old->age < UINT32_MAX)};
        tsr_place_track(tracker, &moved, params->min_distance / 2);
    }
}

static tsr_status drop_outliers(tsr_context *context, tsr_tracker *tracker, const tsr_image *frame,
                                const tsr_tracker_params *params)
{
    const size_t count = (size_t)tracker->count;
    TSR_TRY(tsr_fit(context, TSR_POINTS_AT(tracker->tracks, previous_x, count),
                    TSR_POINTS(tracker->tracks, count), params->fit, &tracker->motion,
                    tracker->inliers));
    if (!tracker->motion.is_found)
        return TSR_OK;
    tsr_begin_tracks(tracker, frame, params->min_distance);
    for (size_t i = 0; i < count; i++)
        if (tracker->inliers[i])
            tsr_place_track(tracker, &tracker->tracks[i], 0);
    return TSR_OK;
}

static void copy_positions(const tsr_tracker *tracker, tsr_position *positions)
{
    for (int32_t i = 0; i < tracker->count; i++)
        positions[i] = (tsr_position){tracker->tracks[i].x, tracker->tracks[i].y};
}

/* The first frame takes every step too, without tracks, and so reserves all scratch. */
static tsr_status advance(tsr_context *context, tsr_tracker *tracker, const tsr_image *frame,
                          const tsr_tracker_params *params, const tsr_flow_params *flow)
{
    TSR_TRY(prepare_pyramids(context, tracker, frame, flow->levels));
    tsr_pyramid *next = tracker->spare;
    TSR_TRY(tsr_pyramid_build(context, frame, NULL, next));
    copy_positions(tracker, tracker->points);
    TSR_TRY(tsr_flow(context, tracker->last, next, tracker->points, tracker->guesses,
                     (size_t)tracker->count, flow, tracker->results));
    tracker->spare = tracker->last;
    tracker->last = next;
    keep_found_tracks(tracker, frame, params);
    if (params->fit)
        TSR_TRY(drop_outliers(context, tracker, frame, params));
    if (tracker->count == tracker->max_tracks ||
        (params->min_tracks > 0 && tracker->count >= params->min_tracks))
        return TSR_OK;
    return tsr_top_up_tracks(context, tracker, next, params);
}

static tsr_status read_params(tsr_error *error, const tsr_tracker_params *given,
                              tsr_tracker_params *params)
{
    *params = (tsr_tracker_params)TSR_TRACKER_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    TSR_TRY(tsr_check_int(error, "grid_columns", params->grid_columns, 1, TSR_MAX_GRID));
    TSR_TRY(tsr_check_int(error, "grid_rows", params->grid_rows, 1, TSR_MAX_GRID));
    TSR_TRY(tsr_check_int(error, "min_tracks", params->min_tracks, 0, TSR_MAX_TRACKS));
    TSR_TRY(tsr_check_float(error, "min_distance", params->min_distance, 0, FLT_MAX));
    TSR_TRY(tsr_check_float(error, "quality", params->quality, 0, 1));
    TSR_TRY(tsr_check_float(error, "threshold", params->threshold, 0, FLT_MAX));
    return tsr_check_int(error, "margin", params->margin, LEAST_MARGIN, INT32_MAX);
}

/* Its memory is reserved for all tracks, however few the first frames have. */
static tsr_status read_fit(tsr_error *error, const tsr_tracker *tracker, const tsr_image *frame,
                           const tsr_fit_params *given, tsr_fit_params *fit)
{
    TSR_TRY(tsr_read_fit_params(error, given, fit));
    fit->reserve = tracker->max_tracks;
    const tsr_lens *lens = fit->lens;
    if (lens && lens->width > 0 && (lens->width != frame->width || lens->height != frame->height))
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "the lens is for %dx%d, but the frame is %dx%d; see tsr_lens_scale()",
                        lens->width, lens->height, frame->width, frame->height);
    return TSR_OK;
}

tsr_status tsr_tracker_update(tsr_context *context, tsr_tracker *tracker, const tsr_image *frame,
                              const tsr_tracker_params *params, tsr_track *tracks, size_t capacity,
                              tsr_count *count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_tracker_params checked;
    tsr_flow_params flow;
    tsr_fit_params fit;
    TSR_TRY(tsr_require_cpu(context, "the tracker"));
    TSR_TRY(tsr_check_pointer(error, "tracker", tracker));
    TSR_TRY(read_params(error, params, &checked));
    TSR_TRY(tsr_read_flow_params(error, checked.flow, &flow));
    TSR_TRY(tsr_check_image(context, "frame", frame, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_mask(context, checked.mask, frame));
    TSR_TRY(tsr_check_list(error, "tracks", tracks, capacity, count));
    if (checked.fit) {
        TSR_TRY(read_fit(error, tracker, frame, checked.fit, &fit));
        checked.fit = &fit;
    }

    tracker->motion.is_found = false;
    const tsr_status status = advance(context, tracker, frame, &checked, &flow);
    if (status != TSR_OK) {
        tracker->count = 0;
        tracker->motion.is_found = false;
        return status;
    }
    copy_positions(tracker, tracker->guesses);
    const size_t live = (size_t)tracker->count;
    *count = (tsr_count){live < capacity ? live : capacity, live > capacity};
    if (count->stored > 0)
        memcpy(tracks, tracker->tracks, count->stored * sizeof *tracks);
    return TSR_OK;
}

static int compare_ids(const void *id, const void *track)
{
    const uint64_t wanted = *(const uint64_t *)id, present = ((const tsr_track *)track)->id;
    return (wanted > present) - (wanted < present);
}

/* -1 if no track has this id. */
static ptrdiff_t index_of(const tsr_tracker *tracker, uint64_t id)
{
    const tsr_track *track =
        bsearch(&id, tracker->tracks, (size_t)tracker->count, sizeof *track, compare_ids);
    return track ? track - tracker->tracks : -1;
}

tsr_status tsr_tracker_guess(tsr_context *context, tsr_tracker *tracker, const tsr_track *guesses,
                             size_t count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_check_pointer(&context->error, "tracker", tracker));
    TSR_TRY(tsr_check_starts(&context->error, "guesses", guesses, count));
    for (size_t i = 0; i < count; i++)
        TSR_TRY(tsr_check_finite(&context->error, "guesses", i, guesses[i].x, guesses[i].y));
    for (size_t i = 0; i < count; i++) {
        const ptrdiff_t index = index_of(tracker, guesses[i].id);
        if (index >= 0)
            tracker->guesses[index] = (tsr_position){guesses[i].x, guesses[i].y};
    }
    return TSR_OK;
}

const tsr_pyramid *tsr_tracker_pyramid(const tsr_tracker *tracker)
{
    return tracker ? tracker->last : NULL;
}

const tsr_fit_result *tsr_tracker_motion(const tsr_tracker *tracker)
{
    return tracker && tracker->motion.is_found ? &tracker->motion : NULL;
}

bool tsr_tracker_drop(tsr_tracker *tracker, uint64_t id)
{
    const ptrdiff_t i = tracker ? index_of(tracker, id) : -1;
    if (i < 0)
        return false;
    const size_t later = (size_t)(--tracker->count - i);
    memmove(&tracker->tracks[i], &tracker->tracks[i + 1], later * sizeof *tracker->tracks);
    memmove(&tracker->guesses[i], &tracker->guesses[i + 1], later * sizeof *tracker->guesses);
    return true;
}

void tsr_tracker_reset(tsr_tracker *tracker)
{
    if (!tracker)
        return;
    tracker->count = 0;
    tracker->next_id = 0;
    tracker->motion.is_found = false;
}
