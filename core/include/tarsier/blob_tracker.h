/* Gives blobs ids that last from frame to frame, and velocities. CPU only. */
#ifndef TARSIER_BLOB_TRACKER_H
#define TARSIER_BLOB_TRACKER_H

#include <tarsier/components.h>

TSR_BEGIN_DECLS

#define TSR_MAX_BLOB_TRACKS 4096

/* Serves one caller at a time, with any CPU context. Its memory comes from the allocator of the
 * context that made it, which it may outlive. */
typedef struct tsr_blob_tracker tsr_blob_tracker;

/* A blob has at most one track that is not hidden, whose id is the blob's. Things that touch make
 * one blob; the tracks of the others are then hidden in it, and each has its place estimated until
 * they part. */
typedef struct tsr_blob_track {
    uint64_t id;                  /* counted from 1, and never given again */
    float x, y;                   /* the middle of the box */
    float previous_x, previous_y; /* one frame earlier; when first reported, where it appeared */
    float velocity_x, velocity_y; /* smoothed, in pixels per frame */
    tsr_window box;    /* its blob's, with any pieces that have just come off; or an estimate */
    int32_t blob;      /* the index of its blob; -1 while it is missed */
    uint32_t age;      /* frames since it appeared */
    uint32_t missed;   /* frames since it had a blob */
    int32_t is_hidden; /* 1 or 0 */
} tsr_blob_track;

/* They may change from frame to frame. Counts of frames go up to 65535. */
typedef struct tsr_blob_tracker_params {
    uint32_t size;
    float max_distance; /* from where a blob is expected, 0 or more; a large one gets its size */
    /* A blob gets an id once it has been seen in this many in a row: 1 or more. Above 1, a piece
     * that has come off another must stay apart for 6. */
    int32_t min_frames;
    int32_t max_missed; /* the id survives this many frames without a blob: 0 or more */
    int32_t max_hidden; /* and this many hidden: 0 or more */
} tsr_blob_tracker_params;

#define TSR_BLOB_TRACKER_DEFAULTS                          \
    {                                                      \
        sizeof(tsr_blob_tracker_params), 50.0f, 1, 10, 100 \
    }

/* `max_tracks` is 1 to TSR_MAX_BLOB_TRACKS. Sets *tracker to NULL on failure. */
TSR_API tsr_status tsr_blob_tracker_create(tsr_context *context, int32_t max_tracks,
                                           tsr_blob_tracker **tracker);

/* NULL is allowed. */
TSR_API void tsr_blob_tracker_destroy(tsr_blob_tracker *tracker);

/* Takes the next frame's blobs, and stores up to `capacity` tracks, the oldest first. Only a blob's
 * `box` is read, so any detector's boxes will do. Each must hold a pixel, and lie within
 * TSR_MAX_SIDE of the image's range. Only the first `max_tracks` blobs are followed, and the cost
 * is their count times that of the tracks. Either list may be NULL if it has no entries. Refused
 * arguments change nothing. */
TSR_API tsr_status tsr_blob_tracker_update(tsr_context *context, tsr_blob_tracker *tracker,
                                           const tsr_blob *blobs, size_t blob_count,
                                           const tsr_blob_tracker_params *params,
                                           tsr_blob_track *tracks, size_t capacity,
                                           tsr_count *count);

/* Ends all tracks, and counts ids from 1 again. */
TSR_API void tsr_blob_tracker_reset(tsr_blob_tracker *tracker);

TSR_END_DECLS

#endif
