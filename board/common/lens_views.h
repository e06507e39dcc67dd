/* A lens file applied to frames of any size. */
#ifndef TARSIER_COMMON_LENS_VIEWS_H
#define TARSIER_COMMON_LENS_VIEWS_H

#include "board/common/fields.h"

#include <tarsier/image.h>
#include <tarsier/lens_file.h>

typedef struct lens_file {
    const char *path;
    tsr_lens lens;
    tsr_lens_details details;
} lens_file;

/* Fails for a frame of another shape. The name is for that message. */
tsr_lens lens_of_frame(const lens_file *file, const tsr_image *frame, const char *frame_name);

/* The same lens for coordinates within a region of its frame. */
tsr_lens lens_of_region(tsr_lens lens, tsr_window region);

/* The file's own rectified view, for the result of lens_of_frame(). False if it has none, or one
 * that only repeats the camera matrix. */
bool rectified_view(const lens_file *file, const tsr_lens *frame, tsr_pinhole *pinhole);

void put_view(json_object *result, const tsr_pinhole *view);

#endif
