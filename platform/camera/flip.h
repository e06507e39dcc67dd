/* Flips that a source cannot do by itself. */
#ifndef TARSIER_CAMERA_FLIP_H
#define TARSIER_CAMERA_FLIP_H

#include <tarsier/camera.h>

/* The two have the same size and format, which may be any, and do not overlap. */
void tsr_copy_flipped(const tsr_image *source, tsr_camera_flip flip, const tsr_image *copy);

#endif
