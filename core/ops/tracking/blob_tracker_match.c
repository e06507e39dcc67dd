/* Decides which blob is whose. */
#include "core/base/common.h"
#include "core/base/portable_math.h"
#include "core/base/ranking.h"
#include "core/ops/tracking/blob_tracker.h"

#include <math.h>

enum {
    SETTLED = 5,     /* sightings after which a target is more than a piece or a flicker */
    COST_UNIT = 4096 /* of a key's strength */
};

static double area_of(const tsr_rectangle *box)
{
    return box->axes[0].length * box->axes[1].length;
}

/* The share of `part` that lies in `whole`. */
static double share_inside(const tsr_rectangle *part, const tsr_rectangle *whole)
{
    double share = 1;
    for (size_t i = 0; i < 2; i++) {
        const tsr_extent a = part->axes[i], b = whole->axes[i];
        const double common = tsr_fmin(tsr_extent_end(a), tsr_extent_end(b)) -
                              tsr_fmax(tsr_extent_start(a), tsr_extent_start(b));
        if (common <= 0)
            return 0;
        share *= common / a.length;
    }
    return share;
}

/* How far the blob's edges are from where they are expected, in the target's own size; negative if
 * the blob is out of reach. */
static double cost_of(const tsr_target *target, const tsr_rectangle *blob, double max_distance)
{
    double squares = 0, cost = 0;
    const tsr_extent *expected = target->expected.axes;
    const double reach = tsr_fmax(max_distance, tsr_fmax(expected[0].length, expected[1].length));
    for (size_t i = 0; i < 2; i++) {
        const double shift = fabs(blob->axes[i].middle - expected[i].middle);
        if (shift > reach)
            return -1;
        const double growth = fabs(blob->axes[i].length - expected[i].length);
        squares += shift * shift;
        cost += (shift + growth / 2) / (expected[i].length + 4);
    }
    if (squares > reach * reach)
        return -1;
    /* A jump to a blob of quite another size is a jump to another thing. */
    const double ratio = area_of(blob) / area_of(&target->expected);
    if ((ratio > 4 || ratio < 0.25) && share_inside(blob, &target->expected) == 0)
        return -1;
    return cost + (target->sightings < SETTLED ? 0.5 : 0) + (target->missed > 0 ? 0.25 : 0);
}

/* Adds the keys of the target's cheapest blobs, and gives their count. */
static size_t list_candidates(const tsr_blob_tracker *tracker, int32_t index, double max_distance,
                              uint64_t *keys)
{
    size_t count = 0;
    for (int32_t b = 0; b < tracker->sighting_count; b++) {
        const double cost =
            cost_of(&tracker->targets[index], &tracker->sightings[b].bounds, max_distance);
        if (cost < 0)
            continue;
        const uint32_t units = (uint32_t)tsr_fmin(cost * COST_UNIT, UINT32_MAX);
        uint64_t key =
            tsr_rank_key(UINT32_MAX - units, (uint32_t)(index * TSR_MAX_BLOB_TRACKS + b));
        for (size_t i = 0; i < count; i++) {
            const uint64_t kept = keys[i];
            keys[i] = kept > key ? kept : key;
            key = kept > key ? key : kept;
        }
        if (count < TSR_CANDIDATES)
            keys[count++] = key;
    }
    return count;
}

/* The blob that holds most of where the target is expected, if any holds half. */
static int32_t find_host(const tsr_blob_tracker *tracker, const tsr_target *target)
{
    int32_t host = TSR_NO_MATCH;
    double best = 0.5;
    for (int32_t b = 0; b < tracker->sighting_count; b++) {
        const double share = share_inside(&target->expected, &tracker->sightings[b].bounds);
        if (share > best) {
            best = share;
            host = b;
        }
    }
    return host;
}

static void join(tsr_blob_tracker *tracker, int32_t index, int32_t blob)
{
    tsr_sighting *sighting = &tracker->sightings[blob];
    tracker->targets[index].blob = blob;
    tracker->targets[index].is_hidden = sighting->members++ > 0;
    if (sighting->owner == TSR_NO_MATCH)
        sighting->owner = index;
}

/* A target that is expected inside a blob does not leave it for a scrap, nor for a distant one just
 * because another has taken that. */
static bool may_take(const tsr_blob_tracker *tracker, const tsr_target *target, int32_t blob)
{
    const tsr_rectangle *bounds = &tracker->sightings[blob].bounds;
    const bool is_near = target->hidden > 0 || share_inside(&target->expected, bounds) > 0;
    if (is_near && 3 * area_of(bounds) >= area_of(&target->expected))
        return true;
    return find_host(tracker, target) == TSR_NO_MATCH;
}

/* The cheapest pairs first. */
static void pair_up(tsr_blob_tracker *tracker, double max_distance)
{
    size_t count = 0;
    for (int32_t t = 0; t < tracker->target_count; t++)
        count += list_candidates(tracker, t, max_distance, tracker->keys + count);
    for (tsr_ranking pairs = tsr_rank(tracker->keys, count); pairs.count > 0;) {
        const int32_t pair = (int32_t)tsr_key_place(tsr_take_strongest(&pairs));
        const int32_t t = pair / TSR_MAX_BLOB_TRACKS, b = pair % TSR_MAX_BLOB_TRACKS;
        const tsr_target *target = &tracker->targets[t];
        if (target->blob == TSR_NO_MATCH && tracker->sightings[b].owner == TSR_NO_MATCH &&
            may_take(tracker, target, b))
            join(tracker, t, b);
    }
}

/* The shorter a target has been seen by itself, the likelier it was only a piece of its host. */
static void hide_the_rest(tsr_blob_tracker *tracker, uint32_t max_hidden)
{
    for (int32_t t = 0; t < tracker->target_count; t++) {
        const tsr_target *target = &tracker->targets[t];
        if (target->blob != TSR_NO_MATCH || target->id == 0 || target->sightings < SETTLED ||
            target->hidden >= max_hidden || target->hidden / 4 >= target->sightings)
            continue;
        const int32_t host = find_host(tracker, target);
        if (host != TSR_NO_MATCH)
            join(tracker, t, host);
    }
}

static void enclose(tsr_rectangle *box, const tsr_rectangle *piece)
{
    for (size_t i = 0; i < 2; i++) {
        const tsr_extent a = box->axes[i], b = piece->axes[i];
        const double start = tsr_fmin(tsr_extent_start(a), tsr_extent_start(b));
        const double end = tsr_fmax(tsr_extent_end(a), tsr_extent_end(b));
        box->axes[i] = (tsr_extent){(start + end) / 2, end - start};
    }
}

/* A new blob where a settled target is expected is a piece of it, until it has settled too. */
static void gather_pieces(tsr_blob_tracker *tracker)
{
    for (int32_t b = 0; b < tracker->sighting_count; b++) {
        tsr_sighting *piece = &tracker->sightings[b];
        if (piece->owner != TSR_NO_MATCH && tracker->targets[piece->owner].sightings >= SETTLED)
            continue;
        for (int32_t t = 0; t < tracker->target_count; t++) {
            const tsr_target *target = &tracker->targets[t];
            if (target->blob != TSR_NO_MATCH && target->sightings >= SETTLED &&
                share_inside(&piece->bounds, &target->expected) > 0.6) {
                enclose(&tracker->sightings[target->blob].bounds, &piece->bounds);
                piece->is_piece = true;
                break;
            }
        }
    }
}

void tsr_match_blobs(tsr_blob_tracker *tracker, const tsr_blob_tracker_params *params)
{
    pair_up(tracker, (double)params->max_distance);
    hide_the_rest(tracker, (uint32_t)params->max_hidden);
    gather_pieces(tracker);
}
