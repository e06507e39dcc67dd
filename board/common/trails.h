/* Tracked corners with their recent places: their fields and their overlay. */
#ifndef TARSIER_COMMON_TRAILS_H
#define TARSIER_COMMON_TRAILS_H

#include "board/common/checks.h"
#include "board/common/fields.h"

#define TRAIL_STEPS 12

typedef struct trail {
    tsr_track track;            /* in the frame's coordinates */
    const tsr_vector3 *bearing; /* NULL without a lens */
    size_t length;
    tsr_position places[TRAIL_STEPS + 1]; /* the newest first */
} trail;

/* Zeroed at first. It refers to the `params` and the lens of the current frame. */
typedef struct trail_list {
    tsr_tracker *tracker;
    int32_t most;
    tsr_track *tracks; /* in the region's coordinates */
    tsr_count count;
    tsr_vector3 *bearings;
    trail *trails;
    size_t trail_count;
    const tsr_fit_params *fit;
    const tsr_lens *lens;
    tsr_window region;
} trail_list;

/* A change of `most` starts afresh. */
void reserve_trails(tsr_context *context, trail_list *list, int32_t most);
void free_trails(trail_list *list);

/* Ends all tracks. Their ids are not given again. */
void end_trails(trail_list *list);

/* The two steps of a frame. `gray` is its region, and `lens` that of all of it, or NULL. */
void follow_corners(tsr_context *context, trail_list *list, const tsr_image *gray,
                    const tsr_tracker_params *params);
void extend_trails(tsr_context *context, trail_list *list, const tsr_lens *lens, tsr_window region);

typedef struct trail_summary {
    char text[256];
} trail_summary;

/* For people. */
trail_summary summarize_trails(const trail_list *list);

void put_trails(json_object *result, const trail_list *list);
void draw_trails(const tsr_image *canvas, const trail_list *list);

#endif
