#include <tarsier/equalize.h>

#include "core/base/pointwise.h"
#include "core/base/stripes.h"
#include "core/ops/color/equalize_levels.h"

#include <string.h>

enum {
    PIXEL_COST = 3
};

typedef struct equalize_job {
    const tsr_context *context;
    const tsr_image *source;
    tsr_level_tally *tallies; /* for each worker */
    uint8_t table[TSR_LEVELS];
} equalize_job;

static void tally_stripe(const void *argument, tsr_stripe *stripe)
{
    const equalize_job *job = argument;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++)
        tsr_tally_levels(&job->tallies[stripe->worker], tsr_row(tsr_iterate(job->source), y),
                         (size_t)job->source->width);
}

static void look_up(const void *const *sources, void *destination, size_t count,
                    const void *constants)
{
    const equalize_job *job = constants;
    job->context->kernels->equalize->look_up(sources[0], job->table, destination, count);
}

/* The darkest level is left out of the count, so that it becomes 0. */
static void make_table(equalize_job *job, int32_t workers)
{
    uint32_t histogram[TSR_LEVELS] = {0};
    for (int32_t i = 0; i < workers; i++)
        tsr_add_tally(histogram, &job->tallies[i]);
    int32_t darkest = 0;
    while (histogram[darkest] == 0)
        darkest++;
    const uint32_t brighter =
        (uint32_t)job->source->width * (uint32_t)job->source->height - histogram[darkest];
    histogram[darkest] = 0;
    if (brighter == 0)
        memset(job->table, darkest, sizeof job->table);
    else
        tsr_cumulate_levels(histogram, brighter, job->table);
}

tsr_status tsr_equalize(tsr_context *context, const tsr_image *source, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_check_equalized_images(context, "equalisation", source, destination));

    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(source), 0, PIXEL_COST);
    const size_t tally_bytes = (size_t)plan.workers * sizeof(tsr_level_tally);
    TSR_TRY(tsr_block_reserve(context, &context->shared_scratch, tally_bytes));
    equalize_job job = {.context = context, .source = source};
    job.tallies = memset(context->shared_scratch.memory, 0, tally_bytes);
    TSR_TRY(tsr_run_stripes(context, &plan, 0, tally_stripe, &job));
    make_table(&job, plan.workers);
    const tsr_pointwise_job mapping = {look_up, &job, {source}, destination, PIXEL_COST};
    return tsr_run_pointwise(context, &mapping);
}
