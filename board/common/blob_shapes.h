/* The outlines of the listed blobs, and what follows from them. */
#ifndef TARSIER_COMMON_BLOB_SHAPES_H
#define TARSIER_COMMON_BLOB_SHAPES_H

#include "board/common/blobs.h"

/* Marks would hide a blob or a hole that is smaller. */
#define LEAST_MARKED_AREA 25

/* Finds all contours of a region's marks under `mask`, which may be NULL. False if they did not
 * fit: then try again, with the room that this made. */
bool try_tracing(tsr_context *context, blob_tracing *tracing, const tsr_image *marks,
                 const tsr_image *mask);

/* Moves them into the frame, and gives each listed blob its own. */
void assign_contours(blob_list *list, tsr_window region);

void free_tracing(blob_tracing *tracing);

/* The other functions need a blob that has been traced. */
void put_blob_shape(json_object *entry, const listed_blob *blob);
tsr_rotated_box rotated_box_of(const listed_blob *blob);

/* Draws the outlines of the blobs and of their holes. */
void draw_blob_outlines(const tsr_image *canvas, const blob_list *list);

/* By its id, or else by its place in the list, from 1. */
static inline uint64_t blob_number(const blob_list *list, const listed_blob *blob)
{
    return blob->track ? blob->track->id : (uint64_t)(blob - list->blobs) + 1;
}

#endif
