/* A row of the destination is a straight line in the source. The part of it that is well inside
 * goes to the kernels, the part that is outside is filled, and the few pixels between the two are
 * taken one by one. For a device the same walk only notes the places. */
#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/stripes.h"
#include "core/ops/fitting/algebra.h"
#include "core/ops/geometry/homography.h"
#include "core/ops/geometry/sampler.h"

#include <math.h>
#include <tarsier/warp.h>

/* Within these a segment's floats are right to 1/2000 pixel, and the doubles that made them have
 * not cancelled or underflowed. */
#define STEEPEST 16.0
#define MOST_BEND (0.5 / TSR_SEGMENT_MIDDLE)
#define LEAST_DIVISOR 1e-100

/* A determinant that is this small beside its terms is only their rounding. */
#define SINGULAR 1e-14

enum {
    PIXEL_COST = 8,
    CHUNK_GROUPS = 48, /* over which an affine step's rounding adds up to under 1/2000 pixel */
    CHUNK_SEGMENTS = CHUNK_GROUPS / TSR_SEGMENT_GROUPS
};

typedef struct plane_job {
    const tsr_sampler *sampler;
    tsr_iterator destination;
    uint32_t **notes; /* if set, these are written and no pixels */
    int32_t width;
    double matrix[9]; /* to the source; an affine one ends in 0, 0, 1 */
    bool is_affine;
    tsr_interpolation interpolation;
    double rounding; /* half of what places are rounded to */
    tsr_affine_run run;
} plane_job;

/* Pixel x of a row comes from (u, v) / w, where each is step * x + start. */
typedef struct row_line {
    const plane_job *job;
    double step[3], start[3];
    uint8_t *pixels;
} row_line;

typedef struct span {
    int32_t first, end;
} span;

/* Narrows the range to where slope * x + offset is at least 0. */
static inline void clip(double slope, double offset, double *low, double *high)
{
    if (slope * *low + offset < 0)
        *low = slope > 0 ? -offset / slope : HUGE_VAL;
    if (slope * *high + offset < 0)
        *high = slope < 0 ? -offset / slope : -HUGE_VAL;
}

/* The pixels of `within` whose place is in the box, and whose w has the sign of `side`. */
static span span_in_box(const row_line *line, double side, span within, double least, tsr_xy most)
{
    double low = within.first, high = within.end - 1;
    for (size_t axis = 0; axis < 2 && low <= high; axis++) {
        const double step = line->step[axis], start = line->start[axis];
        const double limit = axis == 0 ? most.x : most.y;
        clip(side * (step - least * line->step[2]), side * (start - least * line->start[2]), &low,
             &high);
        clip(side * (limit * line->step[2] - step), side * (limit * line->start[2] - start), &low,
             &high);
    }
    if (!(low <= high))
        return (span){within.first, within.first};
    return (span){tsr_max((int32_t)ceil(low), within.first),
                  tsr_min((int32_t)high + 1, within.end)};
}

static uint8_t *pixel_at(const row_line *line, int32_t x)
{
    return line->pixels + (size_t)x * line->job->sampler->pixel_bytes;
}

static void add_note(const row_line *line, tsr_note_kind kind, int32_t x, size_t count,
                     const void *data, size_t bytes)
{
    uint32_t *note = *line->job->notes;
    note[0] = (uint32_t)x | (uint32_t)count << 16;
    note[1] = kind;
    memcpy(note + 2, data, bytes);
    *line->job->notes += 2 + bytes / sizeof *note;
}

static void warp_one_by_one(const row_line *line, int32_t first, int32_t end)
{
    const tsr_sampler *sampler = line->job->sampler;
    if (line->job->notes && first < end) {
        const double terms[] = {line->step[0],  line->step[1],  line->step[2],
                                line->start[0], line->start[1], line->start[2]};
        add_note(line, TSR_NOTE_EXACT, first, (size_t)(end - first), terms, sizeof terms);
        return;
    }
    for (int32_t x = first; x < end; x += TSR_GROUP) {
        const int32_t count = tsr_min(end - x, TSR_GROUP);
        tsr_place_group group;
        for (int32_t i = 0; i < count; i++) {
            const double w = line->step[2] * (x + i) + line->start[2];
            const tsr_xy place = {(line->step[0] * (x + i) + line->start[0]) / w,
                                  (line->step[1] * (x + i) + line->start[1]) / w};
            tsr_set_place(&group, (size_t)i, place, sampler->width, sampler->height,
                          line->job->interpolation);
        }
        tsr_sample_anywhere(sampler, &group, pixel_at(line, x), (size_t)count);
    }
}

/* Rounded to 16.16 bits, which wrap. For a magnitude below 2^31. */
static uint32_t to_fixed(double value)
{
    return (uint32_t)((uint64_t)((int64_t)(value * 0x1p32) + 0x8000) >> 16);
}

static void place_affine(const row_line *line, int32_t x, tsr_place_group *groups, size_t count)
{
    uint32_t start[2];
    for (size_t axis = 0; axis < 2; axis++)
        start[axis] = to_fixed(line->step[axis] * x + line->start[axis] + line->job->rounding);
    if (line->job->notes)
        add_note(line, TSR_NOTE_AFFINE, x, count * TSR_GROUP, start, sizeof start);
    else
        line->job->sampler->kernels->place_affine(&line->job->run, start, groups, count);
}

/* False if the row is too steep or too near the horizon there. */
static bool place_perspective(const row_line *line, int32_t x, tsr_place_group *groups,
                              size_t count)
{
    tsr_perspective_segment segments[CHUNK_SEGMENTS];
    size_t n = 0;
    for (; n * TSR_SEGMENT_GROUPS < count; n++) {
        const double middle = x + (2 * (int32_t)n + 1) * TSR_SEGMENT_MIDDLE;
        const double w = line->step[2] * middle + line->start[2], inverse = 1 / w;
        const double bend = line->step[2] * inverse;
        if (!(fabs(w) > LEAST_DIVISOR && fabs(bend) <= MOST_BEND))
            return false;
        segments[n].bend = (float)bend;
        for (size_t axis = 0; axis < 2; axis++) {
            const double place = (line->step[axis] * middle + line->start[axis]) * inverse;
            const double slope = line->step[axis] * inverse - place * bend;
            if (!(fabs(slope) <= STEEPEST))
                return false;
            segments[n].middle[axis] = to_fixed(place + line->job->rounding);
            segments[n].slope[axis] = (float)(slope * 0x1p16);
        }
    }
    if (line->job->notes)
        add_note(line, TSR_NOTE_PERSPECTIVE, x, count * TSR_GROUP, segments, n * sizeof *segments);
    else
        line->job->sampler->kernels->place_perspective(segments, groups, count);
    return true;
}

static void warp_groups(const row_line *line, int32_t x, size_t count)
{
    const plane_job *job = line->job;
    tsr_place_group groups[CHUNK_GROUPS];
    if (job->is_affine) {
        place_affine(line, x, groups, count);
    } else if (!place_perspective(line, x, groups, count)) {
        warp_one_by_one(line, x, x + (int32_t)count * TSR_GROUP);
        return;
    }
    if (job->notes)
        return;
    for (size_t n = 0; job->interpolation == TSR_INTERPOLATE_NEAREST && n < count; n++) {
        memset(groups[n].right, 0, sizeof groups[n].right);
        memset(groups[n].down, 0, sizeof groups[n].down);
    }
    tsr_sample_inside(job->sampler, groups, 1, pixel_at(line, x), count);
}

/* The last group overlaps the one before. */
static void warp_inside(const row_line *line, span inside)
{
    for (int32_t x = inside.first; x < inside.end;) {
        x = tsr_min(x, inside.end - TSR_GROUP);
        const int32_t count = tsr_min((inside.end - x) / TSR_GROUP, CHUNK_GROUPS);
        warp_groups(line, x, (size_t)count);
        x += count * TSR_GROUP;
    }
}

static void warp_outside(const row_line *line, int32_t first, int32_t end)
{
    if (line->job->sampler->replicates)
        warp_one_by_one(line, first, end);
    else if (first < end && line->job->notes)
        add_note(line, TSR_NOTE_OUTSIDE, first, (size_t)(end - first), line, 0);
    else if (first < end)
        tsr_fill_with_border(line->job->sampler, pixel_at(line, first), (size_t)(end - first));
}

/* Pixels on one side of the horizon. */
static void warp_side(const row_line *line, span all)
{
    const tsr_sampler *sampler = line->job->sampler;
    const double side = line->step[2] * (all.first + all.end - 1) / 2 + line->start[2] < 0 ? -1 : 1;
    /* The margin is for the kernels' error, as the rounding itself is at the other end. */
    const double margin = line->job->rounding + 1.0 / 64;
    const tsr_xy most = {sampler->width - (TSR_GATHER_WIDTH - 1) - margin,
                         sampler->height - 1 - margin};
    const span inside =
        most.x > 0 && most.y > 0 ? span_in_box(line, side, all, 0, most) : (span){0, 0};
    const bool is_worth_kernels = inside.end - inside.first >= TSR_GROUP;
    span near = all;
    if (inside.end - inside.first < all.end - all.first) {
        near = span_in_box(line, side, all, -1, (tsr_xy){sampler->width, sampler->height});
        warp_outside(line, all.first, near.first);
        warp_outside(line, near.end, all.end);
    }
    warp_one_by_one(line, near.first, is_worth_kernels ? inside.first : near.end);
    if (is_worth_kernels) {
        warp_inside(line, inside);
        warp_one_by_one(line, inside.end, near.end);
    }
}

static void warp_stripe(const void *argument, tsr_stripe *stripe)
{
    const plane_job *job = argument;
    const double *m = job->matrix;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        const row_line line = {job,
                               {m[0], m[3], m[6]},
                               {m[1] * y + m[2], m[4] * y + m[5], m[7] * y + m[8]},
                               job->notes ? NULL : tsr_row(job->destination, y)};
        const double horizon = job->is_affine ? -1 : -line.start[2] / line.step[2];
        const int32_t split = horizon >= 0 && horizon < job->width - 1 ? (int32_t)horizon + 1 : 0;
        if (split > 0)
            warp_side(&line, (span){0, split});
        warp_side(&line, (span){split, job->width});
    }
}

/* A step of more than a side leaves no group inside, so its value is never used. */
static tsr_affine_run affine_run(const tsr_warp_geometry *geometry)
{
    tsr_affine_run run;
    for (size_t axis = 0; axis < 2; axis++) {
        const double given = geometry->matrix[3 * axis],
                     step = fabs(given) <= TSR_MAX_SIDE ? given : 0;
        run.step[axis] = to_fixed(step * TSR_GROUP);
        for (int32_t i = 0; i < TSR_GROUP; i++)
            run.lanes[axis][i] = to_fixed(step * i);
    }
    return run;
}

static plane_job plan_plane(const tsr_warp_geometry *geometry, const tsr_sampler *sampler)
{
    const double *m = geometry->matrix;
    const bool is_nearest = geometry->interpolation == TSR_INTERPOLATE_NEAREST;
    plane_job job = {.sampler = sampler,
                     .width = geometry->sizes.width,
                     .is_affine = m[6] == 0 && m[7] == 0 && m[8] == 1,
                     .interpolation = (tsr_interpolation)geometry->interpolation,
                     .rounding = is_nearest ? 0.5 : 0.5 / TSR_FRACTION_ONE};
    memcpy(job.matrix, m, sizeof job.matrix);
    return job;
}

static uint32_t *note_row(const tsr_warp_geometry *geometry, int32_t y, uint32_t *notes)
{
    const tsr_sampler sampler = {.width = geometry->sizes.source_width,
                                 .height = geometry->sizes.source_height,
                                 .replicates = geometry->replicates};
    plane_job job = plan_plane(geometry, &sampler);
    job.notes = &notes;
    warp_stripe(&job, &(tsr_stripe){.window = {0, y, job.width, y + 1}});
    return notes;
}

static tsr_status run_on_cpu(tsr_context *context, const tsr_warp_job *whole,
                             const tsr_sampler samplers[3])
{
    const tsr_image *destination = whole->sampling.destination;
    for (int32_t i = 0; i < tsr_format_planes(destination->format); i++) {
        const tsr_warp_geometry *geometry = &whole->geometries[i > 0];
        plane_job job = plan_plane(geometry, &samplers[i]);
        job.run = affine_run(geometry);
        job.destination = tsr_iterate_plane(destination, i);
        const tsr_stripe_plan plan =
            tsr_plan_stripes(context, (tsr_window){0, 0, job.width, geometry->sizes.height}, 0,
                             PIXEL_COST * (int32_t)samplers[i].pixel_bytes);
        TSR_TRY(tsr_run_stripes(context, &plan, 0, warp_stripe, &job));
    }
    return TSR_OK;
}

static tsr_warp_geometry geometry_of_chroma(tsr_warp_geometry geometry)
{
    static const double from_chroma[9] = {2, 0, 0.5, 0, 2, 0.5, 0, 0, 1};
    static const double to_chroma[9] = {0.5, 0, -0.25, 0, 0.5, -0.25, 0, 0, 1};
    const tsr_map_sizes full = geometry.sizes;
    tsr_multiply3(geometry.matrix, from_chroma, geometry.matrix);
    tsr_multiply3(to_chroma, geometry.matrix, geometry.matrix);
    geometry.sizes =
        (tsr_map_sizes){tsr_divide_up(full.width, 2), tsr_divide_up(full.height, 2),
                        tsr_divide_up(full.source_width, 2), tsr_divide_up(full.source_height, 2)};
    return geometry;
}

static bool is_singular(const double m[9])
{
    double terms = 0;
    for (size_t i = 0; i < 3; i++)
        terms += fabs(m[i]) * (fabs(m[3 + (i + 1) % 3] * m[6 + (i + 2) % 3]) +
                               fabs(m[3 + (i + 2) % 3] * m[6 + (i + 1) % 3]));
    return !(fabs(tsr_determinant3(m)) > SINGULAR * terms);
}

/* Scales by a power of 2, which is exact, so that no product overflows. */
static void scale_to_about_1(double m[9])
{
    double largest = 0;
    int exponent = 0;
    for (size_t i = 0; i < 9; i++)
        largest = fmax(largest, fabs(m[i]));
    (void)frexp(largest, &exponent);
    for (size_t i = 0; i < 9; i++)
        m[i] = ldexp(m[i], -exponent);
}

/* Makes it the matrix from the destination to the source. */
static tsr_status resolve_matrix(tsr_error *error, double m[9], bool inverse)
{
    for (size_t i = 0; i < 9; i++)
        if (!isfinite(m[i]))
            return TSR_FAIL(error, TSR_ERROR_INVALID, "entry %zu of the matrix is not finite", i);
    scale_to_about_1(m);
    if (!inverse) {
        if (is_singular(m))
            return TSR_FAIL(error, TSR_ERROR_INVALID,
                            "the matrix has no inverse: it flattens the picture to a line");
        double adjugate[9];
        tsr_adjugate(m, adjugate);
        memcpy(m, adjugate, sizeof adjugate);
        scale_to_about_1(m);
    }
    if (m[6] == 0 && m[7] == 0 && fabs(m[8]) > 1e-9)
        for (size_t i = 0; i < 9; i++)
            m[i] /= m[8];
    return TSR_OK;
}

static tsr_status warp(tsr_context *context, const tsr_image *source, const double *given,
                       size_t entries, const tsr_warp_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_warp_params settings = TSR_WARP_DEFAULTS;
    tsr_sampler samplers[3];
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_int(error, "interpolation", (int32_t)settings.interpolation, 0,
                          TSR_INTERPOLATE_NEAREST));
    TSR_TRY(tsr_check_int(error, "inverse", settings.inverse, 0, 1));
    TSR_TRY(tsr_make_samplers(context, source, settings.border, settings.border_color, destination,
                              samplers));
    TSR_TRY(tsr_check_pointer(error, "the matrix", given));
    tsr_warp_geometry geometry = {
        {[8] = 1},
        {destination->width, destination->height, source->width, source->height},
        (int32_t)settings.interpolation,
        samplers[0].replicates};
    memcpy(geometry.matrix, given, entries * sizeof *given);
    TSR_TRY(resolve_matrix(error, geometry.matrix, settings.inverse));

    const tsr_warp_job job = {tsr_sampling_of(source, samplers, destination),
                              {geometry, geometry_of_chroma(geometry)},
                              affine_run,
                              note_row};
    return context->device ? context->device->warp(context, &job)
                           : run_on_cpu(context, &job, samplers);
}

tsr_status tsr_warp_affine(tsr_context *context, const tsr_image *source, const double matrix[6],
                           const tsr_warp_params *params, const tsr_image *destination)
{
    return warp(context, source, matrix, 6, params, destination);
}

tsr_status tsr_warp_perspective(tsr_context *context, const tsr_image *source,
                                const double homography[9], const tsr_warp_params *params,
                                const tsr_image *destination)
{
    return warp(context, source, homography, 9, params, destination);
}
