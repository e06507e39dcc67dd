/* The nearest method, which moves bytes and so is the same for all formats. */
#include "core/ops/geometry/resize.h"

#include "core/base/stripes.h"

#include <string.h>

typedef struct nearest_job {
    const tsr_resize_kernels *kernels;
    const tsr_grid *source, *destination;
    size_t row_bytes; /* of the destination */
    uint32_t *places; /* of each of those bytes in the source's row */
    size_t groups;    /* that the kernel picks; the bytes after them are fetched one by one */
    uint32_t *starts;
    uint8_t *offsets;
} nearest_job;

/* The pixel under the centre of pixel i. The product is below 2^32. */
static uint32_t nearest(int32_t i, int32_t from, int32_t to)
{
    return ((uint32_t)i * (uint32_t)from + (uint32_t)from / 2) / (uint32_t)to;
}

static void take_tables(nearest_job *job, tsr_arena *arena)
{
    job->places = tsr_take(arena, job->row_bytes, sizeof *job->places);
    job->starts = tsr_take(arena, job->row_bytes / TSR_PICK_BYTES, sizeof *job->starts);
    job->offsets = tsr_take(arena, job->row_bytes, 1);
}

/* False if the group's bytes lie too far apart, as they do below half size. */
static bool plan_group(const nearest_job *job, size_t group)
{
    const uint32_t step = (uint32_t)job->source->step;
    const uint32_t source_bytes = (uint32_t)job->source->width * step;
    const uint32_t *places = job->places + group * TSR_PICK_BYTES;
    if (source_bytes < TSR_NEAR_REACH)
        return false;
    const uint32_t start = job->starts[group] = (uint32_t)tsr_min(
        (int32_t)(places[0] / step * step), (int32_t)source_bytes - TSR_NEAR_REACH);
    for (size_t i = 0; i < TSR_PICK_BYTES; i++) {
        if (places[i] - start >= TSR_NEAR_REACH)
            return false;
        job->offsets[group * TSR_PICK_BYTES + i] = (uint8_t)(places[i] - start);
    }
    return true;
}

static void fill_tables(nearest_job *job)
{
    const size_t step = job->source->step;
    for (size_t i = 0; i < job->row_bytes; i++) {
        const size_t x = nearest((int32_t)(i / step), job->source->width, job->destination->width);
        job->places[i] = (uint32_t)(x * step + i % step);
    }
    while (job->groups < job->row_bytes / TSR_PICK_BYTES && plan_group(job, job->groups))
        job->groups++;
}

static void nearest_stripe(const void *argument, tsr_stripe *stripe)
{
    const nearest_job job = *(const nearest_job *)argument;
    const uint8_t *row_above = NULL;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        const uint8_t *row = tsr_row(
            job.source->rows, (int32_t)nearest(y, job.source->height, job.destination->height));
        uint8_t *result = tsr_row(job.destination->rows, y);
        if (row == row_above) {
            memcpy(result, tsr_row(job.destination->rows, y - 1), job.row_bytes);
            continue;
        }
        job.kernels->pick(row, job.starts, job.offsets, result, job.groups);
        for (size_t i = job.groups * TSR_PICK_BYTES; i < job.row_bytes; i++)
            result[i] = row[job.places[i]];
        row_above = row;
    }
}

tsr_status tsr_resize_to_nearest(tsr_context *context, const tsr_grid *source,
                                 const tsr_grid *destination)
{
    nearest_job job = {context->kernels->resize, source, destination,
                       .row_bytes = (size_t)destination->width * destination->step};
    tsr_arena shared = {0};
    take_tables(&job, &shared);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_tables(&job, &shared);
    fill_tables(&job);

    const tsr_window whole = {0, 0, destination->width, destination->height};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, whole, 0, (int32_t)source->step);
    return tsr_run_stripes(context, &plan, 0, nearest_stripe, &job);
}
