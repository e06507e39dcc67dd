#include "core/ops/regions/contours_cracks.h"

#include "core/backend/kernels.h"
#include "core/base/context.h"
#include "core/base/stripes.h"

typedef struct cracks_job {
    const tsr_bits_kernels *kernels;
    const tsr_image *source, *mask;
    tsr_cracks cracks;
} cracks_job;

tsr_cracks tsr_take_cracks(tsr_arena *arena, const tsr_image *source)
{
    const uint64_t most = 2 * (uint64_t)tsr_most_runs(source->width) * (uint64_t)source->height;
    tsr_cracks cracks;
    cracks.rows = tsr_take(arena, (uint64_t)source->height, sizeof *cracks.rows);
    cracks.columns = tsr_take(arena, most, sizeof *cracks.columns);
    cracks.next = tsr_take(arena, most, sizeof *cracks.next);
    cracks.marks = tsr_take(arena, most, sizeof *cracks.marks);
    return cracks;
}

/* Links the cracks that end on the line between two rows, from left to right. Runs that touch at a
 * side or a corner form a chain, which alternates between the rows. */
static void link_rows(const tsr_cracks *cracks, tsr_row_runs upper, tsr_row_runs lower)
{
    const uint16_t *x = cracks->columns;
    uint32_t *next = cracks->next;
    size_t above = 2 * (size_t)upper.first, below = 2 * (size_t)lower.first;
    const size_t above_end = 2 * (size_t)upper.end, below_end = 2 * (size_t)lower.end;
    while (above < above_end && below < below_end) {
        if (x[above + 1] < x[below]) {
            next[above] = (uint32_t)above + 1;
            above += 2;
            continue;
        }
        if (x[below + 1] < x[above]) {
            next[below + 1] = (uint32_t)below;
            below += 2;
            continue;
        }
        next[above] = (uint32_t)below;
        for (;;) {
            if (above + 2 < above_end && x[above + 2] <= x[below + 1]) {
                next[above + 2] = (uint32_t)above + 1;
                above += 2;
            } else if (below + 2 < below_end && x[below + 2] <= x[above + 1]) {
                next[below + 1] = (uint32_t)below + 2;
                below += 2;
            } else {
                break;
            }
        }
        next[below + 1] = (uint32_t)above + 1;
        above += 2;
        below += 2;
    }
    for (; above < above_end; above += 2)
        next[above] = (uint32_t)above + 1;
    for (; below < below_end; below += 2)
        next[below + 1] = (uint32_t)below;
}

static void link_stripe(const void *argument, tsr_stripe *stripe)
{
    const cracks_job *job = argument;
    const tsr_cracks *cracks = &job->cracks;
    const int32_t width = job->source->width;
    uint64_t *bits = tsr_take_run_bits(&stripe->scratch, width);
    const uint32_t first = (uint32_t)stripe->window.y0 * tsr_most_runs(width);
    uint32_t end = first;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        job->kernels->pack(tsr_row(tsr_iterate(job->source), y), tsr_row(tsr_iterate(job->mask), y),
                           bits, (size_t)width);
        cracks->rows[y].first = end;
        end += tsr_find_runs(bits, width, (tsr_run *)cracks->columns + end);
        cracks->rows[y].end = end;
        if (y > stripe->window.y0)
            link_rows(cracks, cracks->rows[y - 1], cracks->rows[y]);
    }
    for (size_t crack = 2 * (size_t)first; crack < 2 * (size_t)end; crack++)
        cracks->marks[crack] = TSR_UNVISITED;
}

tsr_status tsr_link_cracks(tsr_context *context, const tsr_image *source, const tsr_image *mask,
                           const tsr_cracks *cracks)
{
    const cracks_job job = {context->kernels->bits, source, mask ? mask : source, *cracks};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(source), 1, 1);
    tsr_arena needed = {0};
    tsr_take_run_bits(&needed, source->width);
    TSR_TRY(tsr_run_stripes(context, &plan, needed.used, link_stripe, &job));
    const tsr_row_runs outside = {0, 0};
    for (int32_t i = 0; i < plan.count; i++) {
        const int32_t y = tsr_planned_stripe(&plan, i).y0;
        link_rows(cracks, y > 0 ? cracks->rows[y - 1] : outside, cracks->rows[y]);
    }
    link_rows(cracks, cracks->rows[source->height - 1], outside);
    return TSR_OK;
}
