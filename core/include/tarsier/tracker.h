/* Follows corners through the frames of a video, and replaces those that are lost. CPU only. */
#ifndef TARSIER_TRACKER_H
#define TARSIER_TRACKER_H

#include <tarsier/fit.h>
#include <tarsier/flow.h>

TSR_BEGIN_DECLS

#define TSR_MAX_TRACKS 65535
#define TSR_MAX_GRID 64

/* Serves one caller at a time, with any CPU context. Its memory comes from the allocators of the
 * contexts that it is given, which it may outlive. */
typedef struct tsr_tracker tsr_tracker;

typedef struct tsr_track {
    uint64_t id; /* counted from 0, and never given again */
    float x, y;
    float previous_x, previous_y; /* one frame earlier; for a new track, x and y */
    float correlation;            /* with that frame, as in tsr_flow_result; for a new track, 1 */
    uint32_t age;                 /* how many frames it has been followed into: 0 when new */
} tsr_track;

/* They may change from frame to frame. */
typedef struct tsr_tracker_params {
    uint32_t size;
    int32_t grid_columns, grid_rows; /* new tracks go to the emptiest cells: 1 to TSR_MAX_GRID */
    int32_t min_tracks; /* look for corners only when fewer are left; 0 whenever there is room */
    float min_distance; /* from a new track to any other; at half of it the younger of two ends */
    float quality;      /* a new track's Shi-Tomasi score is above this share of the best: 0 to 1 */
    float threshold;    /* and above this value: 0 or more */
    int32_t margin;     /* it starts at least this many pixels from the frame's edge: 3 or more */
    const tsr_flow_params *flow; /* or NULL */
    const tsr_image *mask; /* TSR_GRAY8 of the frame's size, 0 where no track may be; or NULL */
    /* Fits this motion to each frame's steps, and ends the tracks that are its outliers; or NULL.
     * Where no motion is found, none is ended. `reserve` is not used. */
    const tsr_fit_params *fit;
} tsr_tracker_params;

#define TSR_TRACKER_DEFAULTS                                                          \
    {                                                                                 \
        sizeof(tsr_tracker_params), 8, 6, 0, 10.0f, 0.01f, 2e-4f, 5, NULL, NULL, NULL \
    }

/* `max_tracks` is 1 to TSR_MAX_TRACKS. Sets *tracker to NULL on failure. */
TSR_API tsr_status tsr_tracker_create(tsr_context *context, int32_t max_tracks,
                                      tsr_tracker **tracker);

/* NULL is allowed. */
TSR_API void tsr_tracker_destroy(tsr_tracker *tracker);

/* Follows the tracks into the next TSR_GRAY8 frame, starts new ones, and stores up to `capacity` in
 * the order of their ids, so the oldest first. `tracks` may be NULL if `capacity` is 0. The frame
 * is not needed after the call. A frame of another size, a change in the flow's `levels` and
 * TSR_ERROR_MEMORY end all tracks; refused arguments change nothing. */
TSR_API tsr_status tsr_tracker_update(tsr_context *context, tsr_tracker *tracker,
                                      const tsr_image *frame, const tsr_tracker_params *params,
                                      tsr_track *tracks, size_t capacity, tsr_count *count);

/* Says where tracks are expected in the next frame, such as by a gyroscope: change the x and y of
 * those from tsr_tracker_update(), and pass them here. Only `id`, `x` and `y` are read, which must
 * be finite, and ids that have ended are passed over. A track without a guess is searched for from
 * where it was. `guesses` may be NULL if `count` is 0. */
TSR_API tsr_status tsr_tracker_guess(tsr_context *context, tsr_tracker *tracker,
                                     const tsr_track *guesses, size_t count);

/* Lends the latest frame's pyramid until the next update, such as for tsr_flow() into the other
 * frame of a stereo pair. NULL before the first frame. */
TSR_API const tsr_pyramid *tsr_tracker_pyramid(const tsr_tracker *tracker);

/* The motion into the latest frame, until the next update. NULL without `fit`, or if none was
 * found. Its inliers are the tracks whose age is above 0. */
TSR_API const tsr_fit_result *tsr_tracker_motion(const tsr_tracker *tracker);

/* Ends a track, such as an outlier of your motion model. False if none has this id. */
TSR_API bool tsr_tracker_drop(tsr_tracker *tracker, uint64_t id);

/* Ends all tracks and counts ids from 0 again, but keeps the memory. */
TSR_API void tsr_tracker_reset(tsr_tracker *tracker);

TSR_END_DECLS

#endif
