/* Draws the scene into TSR_RGB images. */
#ifndef TARSIER_CAMERA_SCENE_PICTURE_H
#define TARSIER_CAMERA_SCENE_PICTURE_H

#include <tarsier/image.h>

/* All that stands still. Covers every pixel. */
void tsr_scene_draw_backdrop(const tsr_image *image);

/* All that moves, on top of the backdrop. */
void tsr_scene_draw_motion(const tsr_image *image, uint64_t sequence);

#endif
