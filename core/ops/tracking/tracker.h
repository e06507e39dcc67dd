/* The inside of a tracker. */
#ifndef TARSIER_CORE_OPS_TRACKING_TRACKER_H
#define TARSIER_CORE_OPS_TRACKING_TRACKER_H

#include "core/ops/tracking/flow_points.h"

#include <tarsier/tracker.h>

#define TSR_TRACK_BINS 64

struct tsr_tracker {
    tsr_allocator allocator;
    int32_t max_tracks, count;
    uint64_t next_id;
    tsr_pyramid *last, *spare;      /* NULL before the first frame */
    tsr_track *tracks;              /* in the order of their ids */
    tsr_position *points, *guesses; /* of each track, in the last frame and the next */
    tsr_flow_result *results;
    uint8_t *inliers;
    tsr_fit_result motion;

    /* During an update, square bins chain the tracks that lie in them, to find neighbours. A link
     * is an index plus one, so that 0 ends a chain. */
    double bins_per_pixel;
    uint16_t bins[TSR_TRACK_BINS][TSR_TRACK_BINS];
    uint16_t *links;
};

/* Empties the list and the bins. `reach` is the largest distance that will be asked for. */
void tsr_begin_tracks(tsr_tracker *tracker, const tsr_image *frame, float reach);

/* Appends a track, unless another is nearer than `distance`. There must be room. */
bool tsr_place_track(tsr_tracker *tracker, const tsr_track *track, float distance);

/* Starts tracks at the frame's corners until there is no room or no corner. */
tsr_status tsr_top_up_tracks(tsr_context *context, tsr_tracker *tracker, const tsr_pyramid *pyramid,
                             const tsr_tracker_params *params);

#endif
