/* What is made of a mask: blobs with ids and shapes, their fields and their overlay. */
#ifndef TARSIER_COMMON_BLOBS_H
#define TARSIER_COMMON_BLOBS_H

#include "board/common/checks.h"
#include "board/common/fields.h"

typedef struct blob_settings {
    int32_t min_area;
    int32_t most; /* 0 for all */
    bool has_shapes;
    bool is_drawn; /* even without an output */
    /* With `min_frames` above 1, a stream's blobs are left out until they have an id. */
    tsr_blob_tracker_params tracking;
} blob_settings;

#define BLOB_DEFAULTS                                                      \
    {                                                                      \
        .min_area = 1, .most = 1000, .tracking = TSR_BLOB_TRACKER_DEFAULTS \
    }

typedef struct blob_tracing blob_tracing;

typedef struct listed_blob {
    tsr_blob blob;
    tsr_window box;              /* with any pieces that have come off it and are not listed yet */
    const tsr_blob_track *track; /* NULL without ids, and beyond TSR_MAX_BLOB_TRACKS */
    blob_tracing *tracing;       /* this and the rest are set by assign_contours() */
    const tsr_contour *outline;
    uint32_t holes;
} listed_blob;

struct blob_tracing {
    tsr_context *context;
    tsr_contour *contours;
    tsr_point *points;
    listed_blob **owners; /* of each contour; NULL if its blob is not listed */
    size_t contour_count, point_count;
    growing_buffer contour_room, point_room, owner_room, hull_room;
};

/* Zeroed at first. In the frame's coordinates, and valid until the next frame. */
typedef struct blob_list {
    listed_blob *blobs; /* the largest first */
    tsr_count count;
    tsr_blob_track *tracks; /* also those that are missed or hidden */
    size_t track_count;
    bool has_ids, has_shapes;
    tsr_blob_tracker *tracker;
    blob_tracing tracing;
    growing_buffer blob_room, track_room;
} blob_list;

void free_blobs(blob_list *list);

/* The sides for opening and closing must be odd, or at most 0. */
void check_cleaning(int32_t open_side, int32_t close_side);

/* Opens and then closes in place. `spare` is as for reserve_image(). */
void open_and_close(tsr_context *context, const tsr_image *marks, tsr_image *spare,
                    int32_t open_side, int32_t close_side);

/* Starts a frame's list from the components of a region, and moves those into the frame. */
void list_blobs(blob_list *list, const blob_settings *settings, tsr_blob *blobs, tsr_count count,
                tsr_window region);

/* For a stream: moves the tracker on by a frame, with the same components. */
void give_ids(tsr_context *context, blob_list *list, const blob_settings *settings,
              const tsr_blob *blobs, bool is_new_scene);

/* Drawing needs the contours of blob_shapes.h, and with `has_shapes` so do the fields. */
void put_blobs(json_object *result, const blob_list *list);
void draw_blobs(const tsr_image *canvas, const blob_list *list);

#endif
