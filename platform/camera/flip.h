/* Flips that a source cannot do by itself. */
#ifndef TARSIER_CAMERA_FLIP_H
#define TARSIER_CAMERA_FLIP_H

#include <tarsier/camera.h>

/* The mirrored copy of a frame. Zeroed at first. */
typedef struct tsr_flipper {
    tsr_context *context;
    tsr_image image;
    tsr_file_details details;
} tsr_flipper;

/* Points the frame to copies, which last until the next call. */
tsr_status tsr_flip_frame(tsr_flipper *flipper, tsr_camera_flip flip, tsr_frame *frame,
                          tsr_error *error);

void tsr_flipper_free(tsr_flipper *flipper);

#endif
