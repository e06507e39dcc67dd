/* The source "scene": a drive towards a town, drawn as TSR_RGB at any size (640x480 unless asked)
 * with the same bits on every machine. A frame depends only on its size and sequence number.
 *
 * In a frame of 640x480, and in proportion in others, the horizon is at y = 240, and the middles of
 * the road's two white edge lines run from (308, 240) to (80, 480) and from (332, 240) to
 * (560, 480). Three objects move, each of one pure colour that nothing else comes near. They never
 * touch each other, the edge lines or the frame's sides. At the road's end stand the 36h11 tags 0,
 * whose black square runs from (270.5, 184.5) to (310.5, 224.5), and 1, which is turned aside. */
#ifndef TARSIER_SCENE_H
#define TARSIER_SCENE_H

#include <tarsier/status.h>

TSR_BEGIN_DECLS

/* After this many frames the motion repeats. */
#define TSR_SCENE_PERIOD 240

typedef enum tsr_scene_object {
    TSR_SCENE_RED_BALL = 0,      /* RGB 225, 35, 45 */
    TSR_SCENE_BLUE_SQUARE = 1,   /* RGB 25, 80, 225 */
    TSR_SCENE_GREEN_TRIANGLE = 2 /* RGB 20, 170, 65 */
} tsr_scene_object;

/* The centre of an object, where pixel centres have whole coordinates. */
TSR_API tsr_status tsr_scene_locate(tsr_scene_object object, int32_t width, int32_t height,
                                    uint64_t sequence, float *x, float *y);

TSR_END_DECLS

#endif
