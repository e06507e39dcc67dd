/* The tables of the Hough transform. They use only operations that IEEE 754 defines to the last
 * bit, which a C library's sine is not. */
#include "core/backend/jobs/hough_segments.h"
#include "core/base/portable_math.h"

#include <math.h>
#include <stdlib.h>

/* 128 MB of votes, which a board of 512 MB can spare. The default steps fit at any image size. */
#define MAX_CELLS (1 << 25)

typedef struct rotation {
    double cosine, sine;
} rotation;

/* By Taylor's series, which is good to 1e-13 for a whole turn. */
static rotation rotation_by(double angle)
{
    rotation sum = {0, 0};
    rotation term = {1, 0};
    for (int32_t power = 1; power <= 40; power++) {
        sum = (rotation){sum.cosine + term.cosine, sum.sine + term.sine};
        const double factor = angle / power;
        term = (rotation){-term.sine * factor, term.cosine * factor};
    }
    return sum;
}

static rotation combine(rotation a, rotation b)
{
    return (rotation){a.cosine * b.cosine - a.sine * b.sine, a.sine * b.cosine + a.cosine * b.sine};
}

static int64_t nearest(double value)
{
    return (int64_t)floor(value + 0.5);
}

/* Lines look thicker in a larger picture, so both scales follow its diagonal. */
static void plan_distinct_lines(tsr_hough_job *job, double diagonal)
{
    const double distance = fmax(diagonal / 100, 4);
    job->claim_distance = (int32_t)nearest(distance);
    job->background_step =
        tsr_max((int32_t)nearest(distance / 4 / (double)job->params.rho_step), 1);
}

tsr_status tsr_plan_hough(tsr_error *error, tsr_hough_job *job)
{
    const tsr_hough_lines_params *params = &job->params;
    const double step = (double)params->theta_step;
    /* The 2e-6 keeps max_theta in the range when rounding has put it just outside. */
    const double range = (double)params->max_theta - (double)params->min_theta + 2e-6;
    const int32_t in_range = (int32_t)(range / step) + 1;
    const int32_t in_half_turn = (int32_t)nearest(TSR_PI / step);
    job->angles = tsr_min(in_range, in_half_turn);
    job->wraps = in_range >= in_half_turn && job->angles > 1;

    const double width = job->edges->width;
    const double height = job->edges->height;
    const double diagonal = sqrt(width * width + height * height);
    if (params->min_distance == TSR_HOUGH_DISTINCT)
        plan_distinct_lines(job, diagonal);
    const int32_t span = (int32_t)(diagonal / (double)params->rho_step) + 2;
    /* The greatest rounding error of a rho: half a unit for each pixel from the image's centre. */
    const double drift = (width + height) / 4;
    job->shift = 30;
    while (ldexp(span, job->shift) + 2 * drift + 2 >= 0x1p32)
        job->shift--;
    job->last_bin = span + (int32_t)ldexp(drift, -job->shift) + 1;
    job->bins = 2 * job->last_bin + 1;
    if ((int64_t)job->angles * job->bins > MAX_CELLS)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "rho_step and theta_step make %d by %d bins at this size; the limit is %d "
                        "in all, so make a step larger or the range of angles smaller",
                        job->bins, job->angles, MAX_CELLS);
    return TSR_OK;
}

/* The image's centre gets its exact rho, which halves the drift of the rounded weights. */
static void set_weights(const tsr_hough_job *job, rotation theta, tsr_hough_angle *angle)
{
    const int64_t one_bin = INT64_C(1) << job->shift;
    const double scale = (double)one_bin / (double)job->params.rho_step;
    const int64_t x_weight = nearest(theta.cosine * scale);
    const int64_t y_weight = nearest(theta.sine * scale);
    const int32_t centre_x = job->edges->width / 2;
    const int32_t centre_y = job->edges->height / 2;
    const int64_t at_origin = nearest((centre_x * theta.cosine + centre_y * theta.sine) * scale) -
                              centre_x * x_weight - centre_y * y_weight + job->last_bin * one_bin +
                              one_bin / 2;
    const int64_t across = x_weight * (job->edges->width - 1);
    const int64_t down = y_weight * (job->edges->height - 1);
    const int64_t least = at_origin + (across < 0 ? across : 0) + (down < 0 ? down : 0);
    const int64_t most = at_origin + (across > 0 ? across : 0) + (down > 0 ? down : 0);

    angle->x_weight = (uint32_t)x_weight;
    angle->y_weight = (uint32_t)y_weight;
    angle->first_column = (int32_t)(least >> job->shift);
    angle->columns = (int32_t)(most >> job->shift) - angle->first_column + 1;
    angle->offset = (uint32_t)(at_origin - angle->first_column * one_bin);
}

static int32_t direction_at(rotation theta)
{
    return tsr_direction_of((int32_t)nearest(theta.cosine * INT16_MAX),
                            (int32_t)nearest(theta.sine * INT16_MAX));
}

static void set_directions(rotation theta, rotation deviation, tsr_hough_angle *angle)
{
    const rotation back = {deviation.cosine, -deviation.sine};
    angle->first_direction = direction_at(combine(theta, back));
    const int32_t last = direction_at(combine(theta, deviation));
    angle->directions = ((last - angle->first_direction) & (TSR_DIRECTIONS - 1)) + 1;
    const bool ends_have_met = deviation.sine > 0.9 && angle->directions < TSR_DIRECTIONS / 4;
    if (ends_have_met)
        angle->directions = TSR_DIRECTIONS;
}

void tsr_tabulate_angles(const tsr_hough_job *job, tsr_hough_angle *angles)
{
    const rotation step = rotation_by((double)job->params.theta_step);
    const rotation deviation = rotation_by((double)job->params.max_deviation);
    rotation theta = rotation_by((double)job->params.min_theta);
    for (int32_t i = 0; i < job->angles; i++, theta = combine(theta, step)) {
        angles[i] = (tsr_hough_angle){.directions = TSR_DIRECTIONS,
                                      .cosine = (int32_t)nearest(theta.cosine * 0x1p30),
                                      .sine = (int32_t)nearest(theta.sine * 0x1p30)};
        set_weights(job, theta, &angles[i]);
        if (job->params.dx)
            set_directions(theta, deviation, &angles[i]);
    }
}

tsr_walk_angle tsr_walk_angle_of(const tsr_segments_job *job, const tsr_hough_angle *angle)
{
    const bool steep = abs(angle->cosine) >= abs(angle->sine);
    const double of_b = (steep ? angle->cosine : angle->sine) * 0x1p-30;
    const double of_a = (steep ? angle->sine : angle->cosine) * 0x1p-30;
    const double half_spacing = (double)job->hough.params.rho_step / (2 * job->walks_per_peak);
    const double gap_steps = fmin((double)job->max_gap * fabs(of_b), TSR_MAX_SIDE);
    return (tsr_walk_angle){.half_spacing = nearest(half_spacing / of_b * 0x1p32),
                            .slope = (int32_t)nearest(-of_a / of_b * TSR_POSITION_ONE),
                            .gap_steps = (int32_t)nearest(gap_steps),
                            .steep = steep};
}
