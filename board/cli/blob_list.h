/* What the commands blobs and motion make of a mask: blobs with ids and shapes, their JSON and
 * their overlay. */
#ifndef TARSIER_CLI_BLOB_LIST_H
#define TARSIER_CLI_BLOB_LIST_H

#include "board/cli/job.h"
#include "board/cli/options.h"

typedef struct blob_settings {
    int32_t min_area;
    int32_t most; /* 0 for all */
    bool has_shapes;
    bool is_drawn; /* even without -o */
    /* With `min_frames` above 1, a stream's blobs are left out until they have an id. */
    tsr_blob_tracker_params tracking;
} blob_settings;

extern blob_settings blob_choices;

/* --max, --shapes, --max-missed, --max-distance and --output-mask. Each command has a --min-area of
 * its own. */
extern const cli_option blob_options[];

typedef struct listed_blob {
    tsr_blob blob;
    const tsr_blob_track *track; /* NULL in a single picture, and beyond TSR_MAX_BLOB_TRACKS */
    const tsr_contour *outline;  /* NULL unless it is drawn or there is --shapes */
    uint32_t holes;
} listed_blob;

/* In the frame's coordinates, and valid until the next frame. */
typedef struct blob_list {
    listed_blob *blobs; /* the largest first */
    tsr_count count;
    const tsr_blob_track *tracks; /* also those that are missed or hidden */
    size_t track_count;
    bool has_ids;
} blob_list;

/* For --open and --close, whose sides are odd or at most 0. */
void check_cleaning(int32_t open_side, int32_t close_side);
void clean_marks(tsr_context *context, const tsr_image *marks, int32_t open_side,
                 int32_t close_side);

/* Whether the frame is the first of a video or camera. */
bool starts_video(const cli_job *job);

/* Lists the blobs of the region's TSR_GRAY8 `marks` under --mask, and writes --output-mask. It adds
 * to the frame's time. */
const blob_list *find_blobs(cli_job *job, const tsr_image *marks);

/* Adds to the summary, and to the JSON. */
void report_blobs(cli_job *job, const blob_list *list);

void draw_blobs(const tsr_image *canvas, const blob_list *list);

/* Call it at the end of the run. */
void forget_blobs(void);

#endif
