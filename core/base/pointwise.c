#include "core/base/pointwise.h"

#include "core/base/format.h"
#include "core/base/stripes.h"

static bool has_no_padding(const tsr_image *image, int32_t plane)
{
    return !image || image->planes[plane].stride ==
                         (ptrdiff_t)tsr_plane_row_bytes(image->format, plane, image->width);
}

/* Rows that follow each other without a gap in every image go to the kernel as one. */
static void run_plane(const tsr_pointwise_job *job, int32_t plane, int32_t start, int32_t end)
{
    const tsr_image *destination = job->destination;
    bool as_one_row = has_no_padding(destination, plane);
    for (size_t i = 0; i < TSR_MOST_POINTWISE_SOURCES; i++)
        as_one_row = as_one_row && has_no_padding(job->sources[i], plane);
    const int32_t rows_at_once = as_one_row ? end - start : 1;
    const size_t count = tsr_plane_row_bytes(destination->format, plane, destination->width) /
                         tsr_layout_of(destination->format)->sample_bytes * (size_t)rows_at_once;
    const void *sources[TSR_MOST_POINTWISE_SOURCES] = {NULL};
    for (int32_t y = start; y < end; y += rows_at_once) {
        for (size_t i = 0; i < TSR_MOST_POINTWISE_SOURCES && job->sources[i]; i++)
            sources[i] = tsr_row(tsr_iterate_plane(job->sources[i], plane), y);
        job->kernel(sources, tsr_row(tsr_iterate_plane(destination, plane), y), count,
                    job->constants);
    }
}

/* A chroma row goes with the first of the rows that it serves. */
static void pointwise_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_pointwise_job *job = argument;
    const tsr_format format = job->destination->format;
    for (int32_t plane = 0; plane < tsr_format_planes(format); plane++)
        run_plane(job, plane, tsr_plane_rows(format, plane, stripe->window.y0),
                  tsr_plane_rows(format, plane, stripe->window.y1));
}

tsr_status tsr_run_pointwise(tsr_context *context, const tsr_pointwise_job *job)
{
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, tsr_image_window(job->destination), 0, job->pixel_cost);
    return tsr_run_stripes(context, &plan, 0, pointwise_stripe, job);
}
