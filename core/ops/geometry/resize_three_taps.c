/* The area method on 8 bits, down to about half size. No result has more than three taps on either
 * axis then, so the errors of rounded weights stay small and all sums fit 16 bits. */
#include "core/ops/geometry/resize.h"

#include "core/backend/jobs/resize.h"
#include "core/base/stripes.h"

#include <string.h>

typedef struct area_job {
    const tsr_resize_kernels *kernels;
    const tsr_grid *source, *destination;
    size_t channels, samples; /* of a pixel, and of a row of the destination */
    size_t reach;
    tsr_area_group *groups;
    size_t group_count;
    bool halves; /* one channel to half its width, so that the taps need no lookup */
    size_t lead; /* values without weight before the mixed row */
} area_job;

typedef struct area_axis {
    uint32_t from, to, reciprocal;
} area_axis;

typedef struct area_taps {
    uint32_t first;
    uint16_t weights[3];
} area_taps;

static area_axis axis_of(int32_t from, int32_t to)
{
    return (area_axis){(uint32_t)from, (uint32_t)to, tsr_area_reciprocal(from)};
}

/* In units in which a source pixel is `to` wide and a destination pixel `from`. The shares up to
 * each edge are rounded, and not the weights, so that those add up to 1. */
TSR_INLINE area_taps taps_of(area_axis axis, uint32_t i, int32_t bits)
{
    const uint32_t first = i * axis.from / axis.to;
    uint32_t shares[2];
    for (uint32_t t = 0; t < 2; t++) {
        const int32_t edge = (int32_t)((first + t + 1) * axis.to - i * axis.from);
        const uint32_t covered = (uint32_t)tsr_min(edge, (int32_t)axis.from);
        shares[t] = (covered * axis.reciprocal + (1u << (30 - bits))) >> (31 - bits);
    }
    return (area_taps){first,
                       {(uint16_t)shares[0], (uint16_t)(shares[1] - shares[0]),
                        (uint16_t)((1u << bits) - shares[1])}};
}

/* Gives the bytes that the offsets span. In a short row the last sample fills the spare lanes. */
static size_t plan_group(const area_job *job, area_axis axis, tsr_area_group *restrict group)
{
    const uint32_t channels = (uint32_t)job->channels;
    uint32_t farthest = 0;
    for (int32_t i = 0; i < TSR_LERP_LANES; i++) {
        const uint32_t sample =
            (uint32_t)tsr_min((int32_t)group->destination + i, (int32_t)job->samples - 1);
        const area_taps taps = taps_of(axis, sample / channels, TSR_AREA_COLUMN_BITS);
        if (i % 8 == 0)
            group->sources[i / 8] = taps.first * channels;
        const uint32_t offset = taps.first * channels + sample % channels - group->sources[i / 8];
        group->offsets[i][0] = (uint8_t)(2 * offset);
        group->offsets[i][1] = (uint8_t)(2 * offset + 1);
        for (size_t t = 0; t < 3; t++)
            group->weights[t][i] = (int16_t)tsr_min(taps.weights[t], INT16_MAX);
        farthest = offset > farthest ? offset : farthest;
    }
    return (farthest + 1) * sizeof(uint16_t);
}

/* The last group overlaps the one before it. */
static void plan_groups(area_job *job)
{
    const area_axis axis = axis_of(job->source->width, job->destination->width);
    const int32_t last = tsr_max((int32_t)job->samples - TSR_LERP_LANES, 0);
    job->reach = TSR_NEAR_REACH;
    for (size_t i = 0; i < job->group_count; i++) {
        job->groups[i].destination = (uint32_t)tsr_min((int32_t)i * TSR_LERP_LANES, last);
        if (plan_group(job, axis, &job->groups[i]) > TSR_NEAR_REACH)
            job->reach = TSR_FAR_REACH;
    }
}

/* Where an odd side's half is rounded up, sample x has its taps from 2 x - 1. The first has only
 * two, from 0, so it gets one more before them. */
static void plan_halving(area_job *job)
{
    const int32_t excess = job->source->width - 2 * job->destination->width;
    job->halves = job->channels == 1 && job->samples >= TSR_LERP_LANES && excess >= -1;
    if (!job->halves || excess >= 0)
        return;
    job->lead = 1;
    tsr_area_group *first = job->groups;
    first->weights[2][0] = first->weights[1][0];
    first->weights[1][0] = first->weights[0][0];
    first->weights[0][0] = 0;
}

/* Past the row's end the lookups read only what has no weight. */
static uint16_t *take_mixed_row(const area_job *job, tsr_arena *arena)
{
    const size_t values = ((size_t)job->source->width + 2) * job->channels + TSR_FAR_REACH / 2;
    return tsr_take(arena, values, sizeof(uint16_t));
}

static void area_stripe(const void *argument, tsr_stripe *stripe)
{
    const area_job job = *(const area_job *)argument;
    const tsr_grid source = *job.source, destination = *job.destination;
    const area_axis down = axis_of(source.height, destination.height);
    uint16_t *mixed = take_mixed_row(&job, &stripe->scratch);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        const area_taps taps = taps_of(down, (uint32_t)y, TSR_AREA_ROW_BITS);
        job.kernels->mix_three_rows(tsr_row(source.rows, (int32_t)taps.first), source.rows.stride,
                                    taps.weights, mixed + job.lead,
                                    (size_t)source.width * job.channels);
        uint8_t *row = tsr_row(destination.rows, y), whole_group[TSR_LERP_LANES];
        const bool is_short = job.samples < TSR_LERP_LANES;
        if (job.halves)
            job.kernels->halve_columns(mixed, job.groups, job.group_count, row);
        else
            job.kernels->mix_three_columns(mixed, job.channels, job.groups, job.group_count,
                                           job.reach, is_short ? whole_group : row);
        if (is_short)
            memcpy(row, whole_group, job.samples);
    }
}

tsr_status tsr_resize_by_three_taps(tsr_context *context, const tsr_grid *source,
                                    const tsr_grid *destination)
{
    area_job job = {context->kernels->resize, source, destination, .channels = source->step,
                    .samples = (size_t)destination->width * source->step};
    job.group_count = (job.samples + TSR_LERP_LANES - 1) / TSR_LERP_LANES;
    tsr_arena shared = {0};
    tsr_take(&shared, job.group_count, sizeof *job.groups);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    job.groups = tsr_take(&shared, job.group_count, sizeof *job.groups);
    plan_groups(&job);
    plan_halving(&job);

    const tsr_window whole = {0, 0, destination->width, destination->height};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, whole, 0, 4 * (int32_t)job.channels);
    tsr_arena needed = {0};
    take_mixed_row(&job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, area_stripe, &job);
}
