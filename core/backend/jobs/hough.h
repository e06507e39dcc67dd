/* Voting and peak finding, to the bit, for lines and segments alike. Every back end follows this.
 * All arithmetic on pixels is in integers.
 *
 * Points. A point, or edge pixel, is one that is non-zero both in the edges and in the mask.
 *
 * Votes. The accumulator has a row for each angle, with a column for each rho from -last_bin to
 * last_bin steps; the place (index) of a cell is angle * bins + last_bin + rho / rho_step. For each
 * angle a point adds 1 to the column
 *
 *   first_column + ((x * x_weight + y * y_weight + offset) >> shift)      in uint32_t, wrapping
 *
 * which is its rho rounded to the nearest bin, halves up. With gradients it does so only if one of
 * them is not 0, and tsr_angle_accepts() their tsr_direction_of().
 *
 * Peaks. A cell with v >= min_votes is a peak if v is above its neighbours in the column before and
 * in the row before, and at least those in the column after and the row after. Cells outside hold
 * 0, but if the angles wrap, the first and last rows are neighbours with their columns mirrored.
 * A plateau of equal votes across that seam gives one peak, in the first row. So a cell there need
 * only equal the last row's, and a later cell is no peak if its plateau runs on into the first row.
 *
 * Background. With TSR_HOUGH_DISTINCT a peak must also pass tsr_stands_out(). Its background is
 * sampled in its own row: on each side, from the second cell on, every background_step cells, in
 * TSR_BACKGROUND_GROUPS groups of TSR_BACKGROUND_SAMPLES. Each side counts with its quietest group,
 * which lies clear of the line's own width, and the busier side decides.
 *
 * Order. Peaks are ranked by tsr_rank_key(v, place). */
#ifndef TARSIER_CORE_BACKEND_JOBS_HOUGH_H
#define TARSIER_CORE_BACKEND_JOBS_HOUGH_H

#include "core/backend/hough/hough_edge_bits.h"
#include "core/base/scratch.h"

#include <tarsier/hough.h>

/* A gradient's direction, from 0 to 180 degrees, is quantised to this many steps. They are unequal,
 * and at most 0.45 degrees wide. */
#define TSR_DIRECTIONS 512

#define TSR_BACKGROUND_GROUPS 3
#define TSR_BACKGROUND_SAMPLES 8

/* A call that has passed its checks. */
typedef struct tsr_hough_job {
    const tsr_context *context;
    const tsr_image *edges;
    tsr_hough_lines_params params;
    int32_t angles;
    bool wraps;       /* the angles fill half a turn */
    int32_t last_bin; /* the greatest rho, in steps; no vote reaches it */
    int32_t bins;     /* 2 * last_bin + 1 */
    int32_t shift;    /* the bits of fraction in the weights */
    /* Both are 0 without TSR_HOUGH_DISTINCT. */
    int32_t claim_distance;  /* parallel edges nearer than this are one line, in pixels */
    int32_t background_step; /* in bins */
} tsr_hough_job;

typedef struct tsr_lines_job {
    tsr_hough_job hough;
    tsr_line *lines;
    size_t capacity;
    tsr_count *count;
} tsr_lines_job;

/* One row of the accumulator. */
typedef struct tsr_hough_angle {
    uint32_t x_weight, y_weight, offset;
    int32_t first_column, columns;       /* where its votes can fall */
    int32_t first_direction, directions; /* the gradients that may vote for it */
    int32_t cosine, sine;                /* times 2^30 */
} tsr_hough_angle;

/* Sets the fields after `params`. Fails if the accumulator would be too large. */
tsr_status tsr_plan_hough(tsr_error *error, tsr_hough_job *job);

/* Fills in job->angles entries, the same on every machine. */
void tsr_tabulate_angles(const tsr_hough_job *job, tsr_hough_angle *angles);

/* For gradients that are not both 0. */
static inline int32_t tsr_direction_of(int32_t dx, int32_t dy)
{
    const int32_t across = dx < 0 ? -dx : dx;
    const int32_t down = dy < 0 ? -dy : dy;
    /* As exact as a division of integers, which ARMv7 lacks. */
    const int32_t rise =
        (int32_t)((double)(down * TSR_DIRECTIONS + across + down) / (2 * (across + down)));
    return ((dx ^ dy) < 0 ? TSR_DIRECTIONS - rise : rise) & (TSR_DIRECTIONS - 1);
}

static inline bool tsr_angle_accepts(const tsr_hough_angle *angle, int32_t direction)
{
    return ((direction - angle->first_direction) & (TSR_DIRECTIONS - 1)) < angle->directions;
}

/* The most peaks that there can be, since no two are side by side in a row. */
static inline size_t tsr_most_peaks(const tsr_hough_job *job)
{
    return (size_t)job->angles * (size_t)job->last_bin;
}

/* Whether a peak is too high to be chance: 1.5 times its background, and 9 standard deviations
 * above it if votes fall at random. `background` is the sum of one group of samples. */
static inline bool tsr_stands_out(uint32_t votes, uint64_t background)
{
    const int64_t excess = (int64_t)votes * TSR_BACKGROUND_SAMPLES - (int64_t)background;
    /* A larger excess passes the second test anyway, and its square could overflow. */
    const int64_t capped = excess < INT32_MAX ? excess : INT32_MAX;
    return 2 * excess >= (int64_t)background &&
           capped * capped >= (int64_t)background * 9 * 9 * TSR_BACKGROUND_SAMPLES;
}

/* What the host needs to drop the peaks that min_distance excludes. */
typedef struct tsr_line_filter {
    const tsr_hough_job *job;
    uint32_t *listed; /* for a positive min_distance: a bit for each cell of the accumulator */
    uint16_t *claims; /* for TSR_HOUGH_DISTINCT: see hough_claims.h */
    /* The back end sets these; `edges` only if there are claims. */
    const tsr_hough_angle *angles;
    tsr_edge_bits edges;
} tsr_line_filter;

tsr_line_filter tsr_take_line_filter(tsr_arena *arena, const tsr_hough_job *job);

/* Turns the keys of all peaks, in any order, into the caller's list. Overwrites the keys. */
void tsr_list_lines(const tsr_line_filter *filter, uint64_t *keys, size_t peaks,
                    const tsr_lines_job *output);

#endif
