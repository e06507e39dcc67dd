/* What tarsierblobs and tarsiermotion do with their marks. */
#ifndef TARSIER_GSTREAMER_BLOB_FINDER_H
#define TARSIER_GSTREAMER_BLOB_FINDER_H

#include "board/common/blobs.h"
#include "board/common/crossings.h"
#include "board/gstreamer/job.h"

/* The first members of their settings and of their states. */
typedef struct finder_settings {
    common_settings common;
    blob_settings blobs;
    int32_t open_side, close_side;
    shared_text *line;
} finder_settings;

typedef struct blob_finder {
    tsr_image marks, spare;
    tsr_image whole_mask, planar_mask; /* of the frame's size, for draw-mask */
    blob_list list;
    crossing_counter counter;
} blob_finder;

extern const property finder_properties[];

void check_line(const frame_job *job);

/* Cleans the finder's marks, and puts their blobs into the result. */
void find_blobs(frame_job *job, const finder_settings *settings);

void draw_found_blobs(const frame_job *job, const tsr_image *canvas);
void draw_found_mask(frame_job *job, const tsr_image *canvas);
tsr_window box_of_blob(const frame_job *job, size_t index);
void free_finder(blob_finder *finder);

#endif
