/* Seeded points, poses and views for the tests of robust fits. */
#ifndef TARSIER_TESTS_SUPPORT_MATCHES_H
#define TARSIER_TESTS_SUPPORT_MATCHES_H

#include "tests/support/contexts.h"
#include "tests/support/test.h"

/* For 640x480: a barrel-shaped pinhole, and a fisheye that sees past 90 degrees. */
extern const tsr_lens barrel_lens, fisheye_lens;

/* Anywhere in 640x480. */
tsr_position random_pixel(random_state *random);

/* Within a cube of this half side about the origin. */
tsr_vector3 random_vector(random_state *random, float reach);

/* Each part of the rotation vector is within `turn` radians. */
tsr_pose random_pose(random_state *random, float turn, tsr_vector3 translation);

/* Where the lens sees a point of the posed object, off by up to `noise` along each axis. */
tsr_position noisy_view(random_state *random, const tsr_lens *lens, const tsr_pose *pose,
                        tsr_vector3 point, float noise);

/* The angle between two rotations, in degrees. */
double degrees_between(const tsr_pose *a, const tsr_pose *b);

#endif
