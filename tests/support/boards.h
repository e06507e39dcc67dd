/* Pictures of a chessboard through a known lens. */
#ifndef TARSIER_TESTS_SUPPORT_BOARDS_H
#define TARSIER_TESTS_SUPPORT_BOARDS_H

#include "tests/support/contexts.h"
#include "tests/support/test.h"

TSR_BEGIN_DECLS

/* Inner corner i, j is the point (i, j, 0), and the square from 0, 0 to 1, 1 is black. */
typedef struct board_scene {
    int32_t columns, rows;
    tsr_pose pose;
    float black, white;
    float blur, noise; /* Gaussian sigmas, in pixels and in levels */
} board_scene;

typedef struct board_camera {
    tsr_lens lens;
    tsr_vector3 *rays; /* through the corners of all pixels */
} board_camera;

board_camera board_camera_create(tsr_context *context, tsr_lens lens);
void board_camera_destroy(const board_camera *camera);

/* A clean board whose middle is at `place`. It is turned in its plane, then tilted about the
 * camera's x axis and about its y axis, all in degrees. */
board_scene board_at(int32_t columns, int32_t rows, tsr_vector3 place, double turn, double tilt_x,
                     double tilt_y);

/* A board that is tilted up to `most_tilt` from facing the camera, with all its corners in view,
 * and whose rows would span about `share` of the picture's width. */
board_scene board_in_view(tsr_context *context, const tsr_lens *lens, int32_t columns, int32_t rows,
                          double most_tilt, double share, random_state *random);

/* Where the corners are seen; false if one is within `margin` of the picture's edge, or beyond. */
bool board_corners(tsr_context *context, const tsr_lens *lens, const board_scene *scene,
                   float margin, tsr_position *corners);

/* Fills a TSR_GRAY8 image of the lens's size: the board in a white margin, on dark grey. */
void board_render(tsr_context *context, const board_camera *camera, const board_scene *scene,
                  random_state *random, const tsr_image *image);

/* Nearly Gaussian, with deviation 1. */
float board_noise(random_state *random);

TSR_END_DECLS

#endif
