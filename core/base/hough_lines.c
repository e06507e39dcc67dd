/* From peaks to the caller's list of lines, on the host for every back end. */
#include "core/base/jobs/hough.h"
#include "core/base/ranking.h"

#include <math.h>

/* x * cosine + y * sine = rho */
typedef struct equation {
    double cosine, sine, rho;
} equation;

typedef struct chord {
    double x[2], y[2];
} chord;

static equation equation_of(const tsr_hough_job *job, const tsr_hough_angle *angles, uint64_t key)
{
    const int32_t place = (int32_t)tsr_key_place(key);
    const tsr_hough_angle *angle = &angles[place / job->bins];
    return (equation){angle->cosine * 0x1p-30, angle->sine * 0x1p-30,
                      (place % job->bins - job->last_bin) * (double)job->params.rho_step};
}

/* Narrows the range of t to where start + t * pace lies on a side of that many pixels. */
static void clip(double start, double pace, int32_t side, double range[2])
{
    if (fabs(pace) < 1e-6)
        return;
    const double first = (-0.5 - start) / pace;
    const double second = (side - 0.5 - start) / pace;
    range[0] = fmax(range[0], fmin(first, second));
    range[1] = fmin(range[1], fmax(first, second));
}

/* Where a line enters and leaves the image. */
static chord chord_of(equation line, const tsr_image *image)
{
    const double x = line.rho * line.cosine;
    const double y = line.rho * line.sine;
    double range[2] = {-2 * TSR_MAX_SIDE, 2 * TSR_MAX_SIDE};
    clip(x, -line.sine, image->width, range);
    clip(y, line.cosine, image->height, range);
    return (chord){{x - range[0] * line.sine, x - range[1] * line.sine},
                   {y + range[0] * line.cosine, y + range[1] * line.cosine}};
}

static bool is_near_any(const tsr_hough_job *job, const tsr_hough_angle *angles, uint64_t key,
                        const uint64_t *listed, size_t count)
{
    /* The margin keeps parallel lines that are just min_distance apart. */
    const double limit = (double)job->params.min_distance - 1e-3;
    if (limit <= 0)
        return false;
    const chord ends = chord_of(equation_of(job, angles, key), job->edges);
    for (size_t i = 0; i < count; i++) {
        const equation other = equation_of(job, angles, listed[i]);
        if (fabs(ends.x[0] * other.cosine + ends.y[0] * other.sine - other.rho) < limit &&
            fabs(ends.x[1] * other.cosine + ends.y[1] * other.sine - other.rho) < limit)
            return true;
    }
    return false;
}

static tsr_line line_of(const tsr_hough_job *job, uint64_t key)
{
    const int32_t place = (int32_t)tsr_key_place(key);
    const int32_t angle = place / job->bins;
    const double theta = (double)job->params.min_theta + angle * (double)job->params.theta_step;
    return (tsr_line){(float)(place % job->bins - job->last_bin) * job->params.rho_step,
                      (float)theta, tsr_key_strength(key)};
}

void tsr_list_lines(const tsr_hough_job *job, const tsr_hough_angle *angles, uint64_t *keys,
                    size_t peaks, tsr_line *lines, size_t capacity, tsr_count *count)
{
    tsr_ranking ranking = tsr_rank(keys, peaks);
    /* The keys of listed lines gather at the end of the array, which the ranking has left. */
    uint64_t *listed = keys + peaks;
    *count = (tsr_count){0};
    while (ranking.count > 0) {
        const uint64_t key = tsr_take_strongest(&ranking);
        if (is_near_any(job, angles, key, listed, count->stored))
            continue;
        if (count->stored == capacity) {
            count->more = true;
            return;
        }
        *--listed = key;
        lines[count->stored++] = line_of(job, key);
    }
}
