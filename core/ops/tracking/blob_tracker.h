/* The inside of a blob tracker. */
#ifndef TARSIER_CORE_OPS_TRACKING_BLOB_TRACKER_H
#define TARSIER_CORE_OPS_TRACKING_BLOB_TRACKER_H

#include <tarsier/blob_tracker.h>

enum {
    TSR_NO_MATCH = -1,
    TSR_CANDIDATES = 4 /* the blobs that one track may choose from */
};

/* A box along one axis. */
typedef struct tsr_extent {
    double middle, length;
} tsr_extent;

typedef struct tsr_rectangle {
    tsr_extent axes[2];
} tsr_rectangle;

/* A track, which has no id until it has been seen often enough. */
typedef struct tsr_target {
    uint64_t id;
    tsr_rectangle expected; /* smoothed; while matching, predicted for this frame */
    tsr_rectangle seen;     /* as reported */
    double velocity[2], previous[2];
    int32_t blob;
    uint32_t age, missed, hidden, sightings;
    bool is_hidden;
} tsr_target;

/* A blob of this frame. */
typedef struct tsr_sighting {
    tsr_rectangle bounds;     /* with its pieces */
    int32_t owner;            /* a target */
    int32_t members;          /* the owner and those hidden in it */
    double least[2], most[2]; /* the ends of where they are expected */
    bool is_piece;            /* of another */
} tsr_sighting;

struct tsr_blob_tracker {
    tsr_allocator allocator;
    int32_t max_tracks, target_count, sighting_count;
    uint64_t last_id;
    tsr_target *targets; /* the oldest first */
    tsr_sighting *sightings;
    uint64_t *keys;
};

static inline double tsr_extent_start(tsr_extent extent)
{
    return extent.middle - extent.length / 2;
}

static inline double tsr_extent_end(tsr_extent extent)
{
    return extent.middle + extent.length / 2;
}

/* Sets each target's `blob` and `is_hidden`, and each sighting's `owner` and `members`. */
void tsr_match_blobs(tsr_blob_tracker *tracker, const tsr_blob_tracker_params *params);

#endif
