/* From peaks to the caller's list of lines, on the host for every back end. */
#include "core/backend/hough/hough_claims.h"
#include "core/base/ranking.h"

#include <math.h>
#include <string.h>

/* x * cosine + y * sine = rho */
typedef struct equation {
    double cosine, sine, rho;
} equation;

typedef struct chord {
    double x[2], y[2];
} chord;

static size_t listed_words(const tsr_hough_job *job)
{
    return (size_t)tsr_divide_up(job->angles * job->bins, 32);
}

tsr_line_filter tsr_take_line_filter(tsr_arena *arena, const tsr_hough_job *job)
{
    tsr_line_filter filter = {.job = job};
    if (job->params.min_distance == TSR_HOUGH_DISTINCT)
        filter.claims = tsr_take(arena, tsr_claim_map_entries(job->edges), sizeof *filter.claims);
    else if (job->params.min_distance > 0)
        filter.listed = tsr_take(arena, listed_words(job), sizeof *filter.listed);
    return filter;
}

static double rho_of(const tsr_hough_job *job, int32_t place)
{
    return (place % job->bins - job->last_bin) * (double)job->params.rho_step;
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

/* Whether a cell from `first` to `last` is that of a listed line. */
static bool any_is_listed(const uint32_t *listed, int32_t first, int32_t last)
{
    for (int32_t place = first; place <= last; place = (place | 31) + 1) {
        const uint32_t bits = listed[place / 32] >> place % 32;
        if (bits)
            return place + __builtin_ctz(bits) <= last;
    }
    return false;
}

typedef enum row_search {
    ROW_HAS_NEIGHBOUR,
    ROW_HAS_NONE,
    ROW_IS_TOO_OBLIQUE /* no line of this angle is near both ends, nor of any angle beyond it */
} row_search;

/* Looks in one row of the accumulator for a listed line that is near both ends of a chord. */
static row_search search_row(const tsr_line_filter *filter, chord ends, int32_t row)
{
    const tsr_hough_job *job = filter->job;
    /* The margin keeps parallel lines that are just min_distance apart. */
    const double limit = fmin((double)job->params.min_distance - 1e-3, 8 * TSR_MAX_SIDE);
    const double cosine = filter->angles[row].cosine * 0x1p-30;
    const double sine = filter->angles[row].sine * 0x1p-30;
    const double one_rho = ends.x[0] * cosine + ends.y[0] * sine;
    const double other_rho = ends.x[1] * cosine + ends.y[1] * sine;
    const double low = (fmax(one_rho, other_rho) - limit) / (double)job->params.rho_step;
    const double high = (fmin(one_rho, other_rho) + limit) / (double)job->params.rho_step;
    if (low >= high)
        return ROW_IS_TOO_OBLIQUE;
    const int32_t zero = row * job->bins + job->last_bin;
    return any_is_listed(filter->listed, zero + tsr_max((int32_t)floor(low) + 1, -job->last_bin),
                         zero + tsr_min((int32_t)ceil(high) - 1, job->last_bin))
               ? ROW_HAS_NEIGHBOUR
               : ROW_HAS_NONE;
}

/* Searches the rows on both sides of the peak's own, so the cost does not grow with the list. The
 * first row follows the last, since lines near 0 and 180 degrees are alike. */
static bool has_listed_neighbour(const tsr_line_filter *filter, int32_t place)
{
    const tsr_hough_job *job = filter->job;
    const int32_t own_row = place / job->bins;
    const tsr_hough_angle *angle = &filter->angles[own_row];
    const equation line = {angle->cosine * 0x1p-30, angle->sine * 0x1p-30, rho_of(job, place)};
    const chord ends = chord_of(line, job->edges);
    for (int32_t stride = 1, unsearched = job->angles; stride >= -1; stride -= 2) {
        for (int32_t row = own_row - (stride < 0); unsearched > 0; row += stride, unsearched--) {
            const row_search found = search_row(filter, ends, (row + job->angles) % job->angles);
            if (found == ROW_HAS_NEIGHBOUR)
                return true;
            if (found == ROW_IS_TOO_OBLIQUE)
                break;
        }
    }
    return false;
}

/* Whether a peak goes into the list. If so, it is recorded for the tests of the weaker ones. */
static bool admit(const tsr_line_filter *filter, int32_t place)
{
    const tsr_hough_job *job = filter->job;
    if (filter->claims)
        return tsr_claim_line(filter, &filter->angles[place / job->bins], rho_of(job, place));
    if (!filter->listed)
        return true;
    if (has_listed_neighbour(filter, place))
        return false;
    filter->listed[place / 32] |= 1u << place % 32;
    return true;
}

static tsr_line line_of(const tsr_hough_job *job, uint64_t key)
{
    const int32_t place = (int32_t)tsr_key_place(key);
    const int32_t angle = place / job->bins;
    const double theta = (double)job->params.min_theta + angle * (double)job->params.theta_step;
    return (tsr_line){(float)(place % job->bins - job->last_bin) * job->params.rho_step,
                      (float)theta, tsr_key_strength(key)};
}

void tsr_list_lines(const tsr_line_filter *filter, uint64_t *keys, size_t peaks,
                    const tsr_lines_job *output)
{
    const tsr_hough_job *job = filter->job;
    if (filter->claims)
        memset(filter->claims, 0, tsr_claim_map_entries(job->edges) * sizeof *filter->claims);
    if (filter->listed)
        memset(filter->listed, 0, listed_words(job) * sizeof *filter->listed);
    tsr_ranking ranking = tsr_rank(keys, peaks);
    tsr_count *count = output->count;
    *count = (tsr_count){0};
    while (ranking.count > 0 && !count->more) {
        const uint64_t key = tsr_take_strongest(&ranking);
        if (!admit(filter, (int32_t)tsr_key_place(key)))
            continue;
        if (count->stored == output->capacity)
            count->more = true;
        else
            output->lines[count->stored++] = line_of(job, key);
    }
}
