/* Counts the tracked blobs that cross a line, in each direction. Any context will do. */
#ifndef TARSIER_LINE_COUNTER_H
#define TARSIER_LINE_COUNTER_H

#include <tarsier/blob_tracker.h>
#include <tarsier/points.h>

TSR_BEGIN_DECLS

/* Serves one caller at a time. Its memory comes from the allocator of the context that made it,
 * which it may outlive. */
typedef struct tsr_line_counter tsr_line_counter;

/* As seen in the picture, whichever end of the line comes first. */
typedef enum tsr_direction {
    TSR_DIRECTION_LEFT = 0,
    TSR_DIRECTION_RIGHT = 1,
    TSR_DIRECTION_UP = 2,
    TSR_DIRECTION_DOWN = 3
} tsr_direction;

typedef struct tsr_crossing {
    uint64_t id;   /* of the track */
    int32_t track; /* its index in this frame's list */
    tsr_direction direction;
} tsr_crossing;

typedef struct tsr_crossing_totals {
    uint64_t left, right, up, down;
    /* 1 for a line within 45 degrees of vertical, which is crossed to the left and right. Any other
     * is crossed up and down. */
    int32_t is_upright;
} tsr_crossing_totals;

/* They may change from frame to frame. */
typedef struct tsr_line_counter_params {
    uint32_t size;
    /* How far from the line a track must get to be on a side, so that one that lingers on it counts
     * once: 0 to 65535 pixels. */
    float clearance;
} tsr_line_counter_params;

#define TSR_LINE_COUNTER_DEFAULTS              \
    {                                          \
        sizeof(tsr_line_counter_params), 10.0f \
    }

/* The line's ends are a pixel or more apart, with coordinates from -65535 to 65535. Sets *counter
 * to NULL on failure. */
TSR_API tsr_status tsr_line_counter_create(tsr_context *context, tsr_position start,
                                           tsr_position end, tsr_line_counter **counter);

/* NULL is allowed. */
TSR_API void tsr_line_counter_destroy(tsr_line_counter *counter);

/* Takes the next frame's tracks from tsr_blob_tracker_update(), up to TSR_MAX_BLOB_TRACKS, and
 * counts those whose middles have passed between the line's ends. Stores up to `capacity` of these
 * crossings, in the order of the tracks; the totals include the rest too. Only `id`, `x`, `y` and
 * `missed` are read, and an id that leaves the list is forgotten. Either list may be NULL if it has
 * no entries. Refused arguments change nothing. */
TSR_API tsr_status tsr_line_counter_update(tsr_context *context, tsr_line_counter *counter,
                                           const tsr_blob_track *tracks, size_t track_count,
                                           const tsr_line_counter_params *params,
                                           tsr_crossing *crossings, size_t capacity,
                                           tsr_count *count);

/* The crossings so far, kept up to date for as long as the counter lasts. NULL for NULL. */
TSR_API const tsr_crossing_totals *tsr_line_counter_totals(const tsr_line_counter *counter);

/* Forgets all tracks, and counts from 0 again. Call it whenever the tracker is reset. */
TSR_API void tsr_line_counter_reset(tsr_line_counter *counter);

TSR_END_DECLS

#endif
