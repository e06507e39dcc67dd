/* Each track is remembered by where it was last clear of the line. */
#include "core/base/check.h"
#include "core/base/context.h"
#include "core/base/vector2.h"

#include <tarsier/line_counter.h>

typedef struct sighting {
    uint64_t id;
    float across; /* in pixels, to the right or downwards; 0 until the track has a side */
    float along;  /* 0 at the line's start, and 1 at its end */
} sighting;

struct tsr_line_counter {
    tsr_allocator allocator;
    tsr_xy start, across, along; /* the last two give a sighting's, as dot products */
    tsr_crossing_totals totals;
    size_t latest, count; /* which list is the latest frame's, and its length */
    sighting lists[2][TSR_MAX_BLOB_TRACKS];
};

static tsr_status check_line(tsr_error *error, tsr_position start, tsr_position end)
{
    const float coordinates[] = {start.x, start.y, end.x, end.y};
    for (size_t i = 0; i < TSR_COUNT_OF(coordinates); i++)
        TSR_TRY(tsr_check_float(error, "a coordinate of the line", coordinates[i], -TSR_MAX_SIDE,
                                TSR_MAX_SIDE));
    if (tsr_squared_distance2(tsr_xy_of(start), tsr_xy_of(end)) < 1)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "the line's ends are less than a pixel apart");
    return TSR_OK;
}

static void place_line(tsr_line_counter *counter, tsr_xy start, tsr_xy end)
{
    const tsr_xy run = tsr_subtract2(end, start);
    const bool is_upright = fabs(run.y) >= fabs(run.x);
    const double sign = (is_upright ? run.y > 0 : run.x < 0) ? 1 : -1;
    const double length = tsr_distance2(start, end);
    counter->start = start;
    counter->across = (tsr_xy){sign * run.y / length, -sign * run.x / length};
    counter->along = tsr_scale2(run, 1 / tsr_dot2(run, run));
    counter->totals.is_upright = is_upright;
}

tsr_status tsr_line_counter_create(tsr_context *context, tsr_position start, tsr_position end,
                                   tsr_line_counter **counter)
{
    if (counter)
        *counter = NULL;
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_check_pointer(&context->error, "counter", counter));
    TSR_TRY(check_line(&context->error, start, end));

    *counter = tsr_allocate_object(context, "the line counter", sizeof **counter, &(tsr_arena){0});
    if (!*counter)
        return TSR_ERROR_MEMORY;
    (*counter)->allocator = context->allocator;
    place_line(*counter, tsr_xy_of(start), tsr_xy_of(end));
    return TSR_OK;
}

void tsr_line_counter_destroy(tsr_line_counter *counter)
{
    if (counter)
        counter->allocator.release(counter->allocator.user, counter);
}

static tsr_status check_tracks(tsr_error *error, const tsr_blob_track *tracks, size_t count)
{
    if (count > TSR_MAX_BLOB_TRACKS)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "there are %zu tracks; the most is %d", count,
                        TSR_MAX_BLOB_TRACKS);
    if (count > 0)
        TSR_TRY(tsr_check_pointer(error, "tracks", tracks));
    for (size_t i = 0; i < count; i++)
        if (!isfinite(tracks[i].x) || !isfinite(tracks[i].y))
            return TSR_FAIL(error, TSR_ERROR_INVALID, "the place of track %zu is not finite", i);
    return TSR_OK;
}

/* Tracks mostly keep their order, so the search starts at `next`, after the last that it found. */
static sighting recall(const tsr_line_counter *counter, uint64_t id, size_t *next)
{
    const sighting *list = counter->lists[counter->latest];
    for (size_t i = *next; i < *next + counter->count; i++) {
        const size_t at = i < counter->count ? i : i - counter->count;
        if (list[at].id == id) {
            *next = at + 1;
            return list[at];
        }
    }
    return (sighting){id, 0, 0};
}

/* Where the track is now, if that is on a side; or else `last`. */
static sighting sight(const tsr_line_counter *counter, const tsr_blob_track *track, float clearance,
                      sighting last)
{
    const tsr_xy at = tsr_subtract2((tsr_xy){(double)track->x, (double)track->y}, counter->start);
    const sighting now = {track->id, (float)tsr_dot2(at, counter->across),
                          (float)tsr_dot2(at, counter->along)};
    return track->missed > 0 || now.across == 0 || fabsf(now.across) < clearance ? last : now;
}

static bool has_crossed(sighting from, sighting to)
{
    if (from.across == 0 || (from.across > 0) == (to.across > 0))
        return false;
    const float along =
        from.along + (to.along - from.along) * from.across / (from.across - to.across);
    return along >= 0 && along <= 1;
}

static tsr_direction add_crossing(tsr_crossing_totals *totals, bool is_forward)
{
    uint64_t *const counts[] = {&totals->left, &totals->right, &totals->up, &totals->down};
    const int32_t backward = totals->is_upright ? TSR_DIRECTION_LEFT : TSR_DIRECTION_UP;
    ++*counts[backward + is_forward];
    return (tsr_direction)(backward + is_forward);
}

tsr_status tsr_line_counter_update(tsr_context *context, tsr_line_counter *counter,
                                   const tsr_blob_track *tracks, size_t track_count,
                                   const tsr_line_counter_params *params, tsr_crossing *crossings,
                                   size_t capacity, tsr_count *count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_line_counter_params settings = TSR_LINE_COUNTER_DEFAULTS;
    TSR_TRY(tsr_check_pointer(error, "counter", counter));
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_float(error, "clearance", settings.clearance, 0, TSR_MAX_SIDE));
    TSR_TRY(check_tracks(error, tracks, track_count));
    TSR_TRY(tsr_check_list(error, "crossings", crossings, capacity, count));

    *count = (tsr_count){0};
    sighting *now = counter->lists[!counter->latest];
    for (size_t i = 0, next = 0; i < track_count; i++) {
        const sighting last = recall(counter, tracks[i].id, &next);
        now[i] = sight(counter, &tracks[i], settings.clearance, last);
        if (!has_crossed(last, now[i]))
            continue;
        const tsr_direction direction = add_crossing(&counter->totals, now[i].across > 0);
        if (count->stored < capacity)
            crossings[count->stored++] = (tsr_crossing){last.id, (int32_t)i, direction};
        else
            count->more = true;
    }
    counter->latest = !counter->latest;
    counter->count = track_count;
    return TSR_OK;
}

const tsr_crossing_totals *tsr_line_counter_totals(const tsr_line_counter *counter)
{
    return counter ? &counter->totals : NULL;
}

void tsr_line_counter_reset(tsr_line_counter *counter)
{
    if (!counter)
        return;
    counter->totals = (tsr_crossing_totals){.is_upright = counter->totals.is_upright};
    counter->count = 0;
}
