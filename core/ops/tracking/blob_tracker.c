/* Each target is an alpha-beta filter of a box. */
#include "core/ops/tracking/blob_tracker.h"

#include "core/backend/device.h"
#include "core/base/check.h"

#include <float.h>
#include <math.h>

static void take_lists(tsr_arena *arena, tsr_blob_tracker *tracker)
{
    const uint64_t most = (uint64_t)tracker->max_tracks;
    tracker->targets = tsr_take(arena, most, sizeof *tracker->targets);
    tracker->sightings = tsr_take(arena, most, sizeof *tracker->sightings);
    tracker->keys = tsr_take(arena, most * TSR_CANDIDATES, sizeof *tracker->keys);
}

tsr_status tsr_blob_tracker_create(tsr_context *context, int32_t max_tracks,
                                   tsr_blob_tracker **tracker)
{
    if (tracker)
        *tracker = NULL;
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_require_cpu(context, "the blob tracker"));
    TSR_TRY(tsr_check_pointer(&context->error, "tracker", tracker));
    TSR_TRY(tsr_check_int(&context->error, "max_tracks", max_tracks, 1, TSR_MAX_BLOB_TRACKS));

    tsr_blob_tracker made = {.allocator = context->allocator, .max_tracks = max_tracks};
    tsr_arena arena = {0};
    take_lists(&arena, &made);
    *tracker = tsr_allocate_object(context, "the blob tracker", sizeof made, &arena);
    if (!*tracker)
        return TSR_ERROR_MEMORY;
    take_lists(&arena, &made);
    **tracker = made;
    return TSR_OK;
}

void tsr_blob_tracker_destroy(tsr_blob_tracker *tracker)
{
    if (tracker)
        tracker->allocator.release(tracker->allocator.user, tracker);
}

void tsr_blob_tracker_reset(tsr_blob_tracker *tracker)
{
    if (tracker) {
        tracker->target_count = 0;
        tracker->last_id = 0;
    }
}

static tsr_extent extent_of(int32_t start, int32_t end)
{
    return (tsr_extent){(start + end - 1) / 2.0, end - start};
}

static void begin_frame(tsr_blob_tracker *tracker, const tsr_blob *blobs)
{
    for (int32_t b = 0; b < tracker->sighting_count; b++) {
        const tsr_window box = blobs[b].box;
        tracker->sightings[b] =
            (tsr_sighting){.bounds = {{extent_of(box.x0, box.x1), extent_of(box.y0, box.y1)}},
                           .owner = TSR_NO_MATCH,
                           .least = {DBL_MAX, DBL_MAX},
                           .most = {-DBL_MAX, -DBL_MAX}};
    }
    for (int32_t t = 0; t < tracker->target_count; t++) {
        tsr_target *target = &tracker->targets[t];
        for (size_t i = 0; i < 2; i++) {
            if (target->id > 0)
                target->previous[i] = target->seen.axes[i].middle;
            target->expected.axes[i].middle += target->velocity[i];
        }
        target->blob = TSR_NO_MATCH;
        target->is_hidden = false;
        target->age += target->age < UINT32_MAX;
    }
}

/* Of a blob's two edges, the one that is nearer to its place tells how the thing has moved. The
 * other may be a swinging leg, or have been cut off. */
static double steady_shift(tsr_extent expected, tsr_extent seen)
{
    const double start = tsr_extent_start(seen) - tsr_extent_start(expected);
    const double end = tsr_extent_end(seen) - tsr_extent_end(expected);
    if (start * end <= 0)
        return 0;
    return fabs(start) < fabs(end) ? start : end;
}

static void follow_alone(tsr_target *target, const tsr_sighting *sighting)
{
    const double youth = 1.0 / target->sightings;
    const double gain = (youth > 0.3 ? youth : 0.3) / (target->missed + 1);
    for (size_t i = 0; i < 2; i++) {
        tsr_extent *expected = &target->expected.axes[i];
        const tsr_extent seen = sighting->bounds.axes[i];
        const double shift = steady_shift(*expected, seen);
        const double rest = seen.middle - expected->middle - shift;
        const double follow = youth > 0.25 ? youth : 0.25;
        target->velocity[i] += gain * (shift + follow * rest);
        expected->middle += shift + follow * rest;
        expected->length += follow * (seen.length - expected->length);
    }
    target->seen = sighting->bounds;
    target->sightings += target->sightings < UINT32_MAX;
    target->hidden = 0;
}

/* Each keeps its size. Whichever is expected at an edge of the blob is there, and the others stay
 * inside. Velocities change little, so that they carry the targets through a crossing. */
static void follow_in_group(tsr_target *target, const tsr_sighting *sighting)
{
    for (size_t i = 0; i < 2; i++) {
        tsr_extent *expected = &target->expected.axes[i];
        const tsr_extent group = sighting->bounds.axes[i];
        const double start = tsr_extent_start(group) - tsr_extent_start(*expected);
        const double end = tsr_extent_end(group) - tsr_extent_end(*expected);
        const bool is_first = tsr_extent_start(*expected) == sighting->least[i] || start > 0;
        const bool is_last = tsr_extent_end(*expected) == sighting->most[i] || end < 0;
        double shift = is_first ? start : is_last ? end : 0;
        if (is_first && is_last)
            shift = steady_shift(*expected, group);
        expected->middle += shift;
        target->velocity[i] += 0.1 * shift;
    }
    target->seen = target->expected;
    target->hidden++;
}

static void span_groups(tsr_blob_tracker *tracker)
{
    for (int32_t t = 0; t < tracker->target_count; t++) {
        const tsr_target *target = &tracker->targets[t];
        for (size_t i = 0; i < 2 && target->blob != TSR_NO_MATCH; i++) {
            tsr_sighting *group = &tracker->sightings[target->blob];
            const double start = tsr_extent_start(target->expected.axes[i]);
            const double end = tsr_extent_end(target->expected.axes[i]);
            group->least[i] = start < group->least[i] ? start : group->least[i];
            group->most[i] = end > group->most[i] ? end : group->most[i];
        }
    }
}

/* Also ends the targets that are lost. */
static void follow_targets(tsr_blob_tracker *tracker, uint32_t max_missed)
{
    int32_t kept = 0;
    for (int32_t t = 0; t < tracker->target_count; t++) {
        tsr_target target = tracker->targets[t];
        if (target.blob == TSR_NO_MATCH) {
            target.seen = target.expected;
            if (++target.missed > max_missed || target.id == 0)
                continue;
        } else {
            const tsr_sighting *sighting = &tracker->sightings[target.blob];
            (sighting->members > 1 ? follow_in_group : follow_alone)(&target, sighting);
            target.missed = 0;
        }
        tracker->targets[kept++] = target;
    }
    tracker->target_count = kept;
}

/* Blobs that are there come before targets that are missed or hidden, of which the youngest go. */
static void make_room(tsr_blob_tracker *tracker)
{
    int32_t excess = tracker->target_count - tracker->max_tracks;
    for (int32_t b = 0; b < tracker->sighting_count; b++)
        excess += tracker->sightings[b].owner == TSR_NO_MATCH;
    for (int32_t t = tracker->target_count - 1; t >= 0 && excess > 0; t--) {
        tsr_target *target = &tracker->targets[t];
        if (target->blob == TSR_NO_MATCH || target->is_hidden) {
            memmove(target, target + 1, (size_t)(--tracker->target_count - t) * sizeof *target);
            excess--;
        }
    }
}

static void start_targets(tsr_blob_tracker *tracker)
{
    for (int32_t b = 0; b < tracker->sighting_count; b++) {
        const tsr_rectangle bounds = tracker->sightings[b].bounds;
        if (tracker->sightings[b].owner == TSR_NO_MATCH)
            tracker->targets[tracker->target_count++] =
                (tsr_target){.expected = bounds,
                             .seen = bounds,
                             .previous = {bounds.axes[0].middle, bounds.axes[1].middle},
                             .blob = b,
                             .sightings = 1};
    }
}

/* The pixel after an edge. A missed target may coast far. */
static int32_t pixel_after(double edge)
{
    const double limit = 1e9;
    return (int32_t)floor((edge > limit ? limit : edge < -limit ? -limit : edge) + 1);
}

static tsr_blob_track track_of(const tsr_target *target)
{
    const tsr_extent x = target->seen.axes[0], y = target->seen.axes[1];
    return (tsr_blob_track){.id = target->id,
                            .x = (float)x.middle,
                            .y = (float)y.middle,
                            .previous_x = (float)target->previous[0],
                            .previous_y = (float)target->previous[1],
                            .velocity_x = (float)target->velocity[0],
                            .velocity_y = (float)target->velocity[1],
                            .box = {pixel_after(tsr_extent_start(x)),
                                    pixel_after(tsr_extent_start(y)),
                                    pixel_after(tsr_extent_end(x)), pixel_after(tsr_extent_end(y))},
                            .blob = target->blob,
                            .age = target->age,
                            .missed = target->missed,
                            .is_hidden = target->is_hidden};
}

/* Most pieces soon rejoin, so they wait, unless every blob is to have an id. */
static bool has_earned_id(const tsr_blob_tracker *tracker, const tsr_target *target,
                          uint32_t min_frames)
{
    return target->sightings >= min_frames &&
           (min_frames == 1 || !tracker->sightings[target->blob].is_piece);
}

static tsr_count report(tsr_blob_tracker *tracker, uint32_t min_frames, tsr_blob_track *tracks,
                        size_t capacity)
{
    tsr_count count = {0};
    for (int32_t t = 0; t < tracker->target_count; t++) {
        tsr_target *target = &tracker->targets[t];
        if (target->id == 0 && has_earned_id(tracker, target, min_frames))
            target->id = ++tracker->last_id;
        if (target->id > 0 && count.stored == capacity)
            count.more = true;
        else if (target->id > 0)
            tracks[count.stored++] = track_of(target);
    }
    return count;
}

static tsr_status check_params(tsr_error *error, const tsr_blob_tracker_params *params)
{
    TSR_TRY(tsr_check_float(error, "max_distance", params->max_distance, 0, FLT_MAX));
    TSR_TRY(tsr_check_int(error, "min_frames", params->min_frames, 1, UINT16_MAX));
    TSR_TRY(tsr_check_int(error, "max_missed", params->max_missed, 0, UINT16_MAX));
    return tsr_check_int(error, "max_hidden", params->max_hidden, 0, UINT16_MAX);
}

static tsr_status check_blobs(tsr_error *error, const tsr_blob *blobs, size_t count)
{
    if (count > 0)
        TSR_TRY(tsr_check_pointer(error, "blobs", blobs));
    for (size_t i = 0; i < count; i++) {
        const tsr_window box = blobs[i].box;
        if (tsr_window_is_empty(box) || tsr_min(box.x0, box.y0) < -TSR_MAX_SIDE ||
            tsr_max(box.x1, box.y1) > 2 * TSR_MAX_SIDE)
            return TSR_FAIL(error, TSR_ERROR_INVALID,
                            "the box of blob %zu is empty, or leaves the range %d to %d", i,
                            -TSR_MAX_SIDE, 2 * TSR_MAX_SIDE);
    }
    return TSR_OK;
}

tsr_status tsr_blob_tracker_update(tsr_context *context, tsr_blob_tracker *tracker,
                                   const tsr_blob *blobs, size_t blob_count,
                                   const tsr_blob_tracker_params *params, tsr_blob_track *tracks,
                                   size_t capacity, tsr_count *count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_blob_tracker_params settings = TSR_BLOB_TRACKER_DEFAULTS;
    TSR_TRY(tsr_require_cpu(context, "the blob tracker"));
    TSR_TRY(tsr_check_pointer(error, "tracker", tracker));
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(check_params(error, &settings));
    if (blob_count > (size_t)tracker->max_tracks)
        blob_count = (size_t)tracker->max_tracks;
    TSR_TRY(check_blobs(error, blobs, blob_count));
    TSR_TRY(tsr_check_list(error, "tracks", tracks, capacity, count));

    tracker->sighting_count = (int32_t)blob_count;
    begin_frame(tracker, blobs);
    tsr_match_blobs(tracker, &settings);
    span_groups(tracker);
    follow_targets(tracker, (uint32_t)settings.max_missed);
    make_room(tracker);
    start_targets(tracker);
    *count = report(tracker, (uint32_t)settings.min_frames, tracks, capacity);
    return TSR_OK;
}
