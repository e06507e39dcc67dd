#include "tests/support/matches.h"

#include "core/ops/fitting/algebra.h"
#include "core/ops/lens/optics.h"

const tsr_lens barrel_lens = {
    .fx = 500, .fy = 505, .cx = 318, .cy = 243, .distortion = {-0.2, 0.08, 0.001, -0.002}};
const tsr_lens fisheye_lens = {
    .model = TSR_LENS_FISHEYE, .fx = 190, .fy = 190, .cx = 320, .cy = 240, .distortion = {0.02}};

tsr_position random_pixel(random_state *random)
{
    const float x = random_float(random, 0, 639);
    return (tsr_position){x, random_float(random, 0, 479)};
}

tsr_vector3 random_vector(random_state *random, float reach)
{
    double parts[3];
    for (size_t i = 0; i < 3; i++)
        parts[i] = (double)random_float(random, -reach, reach);
    return (tsr_vector3){parts[0], parts[1], parts[2]};
}

tsr_pose random_pose(random_state *random, float turn, tsr_vector3 translation)
{
    tsr_pose pose = {.translation = translation};
    tsr_rotation_from_vector(random_vector(random, turn), pose.rotation);
    return pose;
}

tsr_position noisy_view(random_state *random, const tsr_lens *lens, const tsr_pose *pose,
                        tsr_vector3 point, float noise)
{
    const tsr_xy pixel = tsr_lens_formula(lens, tsr_apply_pose(pose, point));
    const tsr_vector3 miss = random_vector(random, noise);
    return (tsr_position){(float)(pixel.x + miss.x), (float)(pixel.y + miss.y)};
}

double degrees_between(const tsr_pose *a, const tsr_pose *b)
{
    double squares = 0;
    for (size_t i = 0; i < 9; i++)
        squares += (a->rotation[i] - b->rotation[i]) * (a->rotation[i] - b->rotation[i]);
    return 2 * asin(fmin(sqrt(squares / 8), 1)) * 180 / acos(-1);
}
