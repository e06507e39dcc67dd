#include <tarsier/orient.h>

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/planes.h"
#include "core/base/stripes.h"

enum {
    /* Stripes hold whole bands, so that chroma too has room for the kernels' blocks. */
    BAND_ROWS = 2 * TSR_ORIENT_BLOCK,
    /* A transposed tile uses whole cache lines on both sides, and fits the first cache. */
    TILE_SIDE = 64
};

typedef struct orient_job {
    const tsr_orient_kernels *kernels;
    const tsr_image *source, *destination;
    tsr_orientation orientation;
    int32_t bands; /* the last takes the rows that are left over */
} orient_job;

static bool is_packed_yuv(tsr_format format)
{
    return format == TSR_YUYV || format == TSR_UYVY;
}

static tsr_grid upside_down(tsr_grid grid)
{
    grid.rows.first_row = tsr_row(grid.rows, grid.height - 1);
    grid.rows.stride = -grid.rows.stride;
    return grid;
}

static uint8_t *item_at(const tsr_grid *grid, int32_t x, int32_t y)
{
    return (uint8_t *)tsr_row(grid->rows, y) + (size_t)x * grid->step;
}

static tsr_orient_tile tile_of(const tsr_grid *from, const uint8_t *corner, const tsr_grid *to,
                               tsr_window window)
{
    return (tsr_orient_tile){
        corner,          item_at(to, window.x0, window.y0), from->rows.stride,
        to->rows.stride, (size_t)tsr_window_width(window),  (size_t)tsr_window_height(window),
        to->step};
}

/* A tile takes in a rest that would be too narrow for a block. */
static int32_t tile_end(int32_t start, int32_t end)
{
    return end - start < TILE_SIDE + TSR_ORIENT_BLOCK ? end : start + TILE_SIDE;
}

static void transpose_rows(const orient_job *job, const tsr_grid *from, const tsr_grid *to,
                           tsr_window rows)
{
    tsr_window window;
    for (window.y0 = rows.y0; window.y0 < rows.y1; window.y0 = window.y1) {
        window.y1 = tile_end(window.y0, rows.y1);
        for (window.x0 = 0; window.x0 < rows.x1; window.x0 = window.x1) {
            window.x1 = tile_end(window.x0, rows.x1);
            const tsr_orient_tile tile =
                tile_of(from, item_at(from, window.y0, window.x0), to, window);
            job->kernels->transpose(&tile);
        }
    }
}

/* Two pixels share a group of four bytes, so after the groups each luma finds its own place. */
static void mirror_packed_luma(const tsr_image *source, const tsr_grid *to, tsr_window rows)
{
    const int32_t first = source->format == TSR_UYVY, width = source->width;
    for (int32_t y = rows.y0; y < rows.y1; y++) {
        const uint8_t *in = tsr_row(tsr_iterate(source), y);
        uint8_t *out = tsr_row(to->rows, y);
        for (int32_t x = 0; x < width; x++)
            out[first + 2 * x] = in[first + 2 * (width - 1 - x)];
    }
}

/* A flip of the rows costs nothing: it is a negative stride. */
static void orient_rows(const orient_job *job, int32_t plane, int32_t start, int32_t end)
{
    tsr_grid from = tsr_plane_grid(job->source, plane);
    tsr_grid to = tsr_plane_grid(job->destination, plane);
    const tsr_window rows = {0, start, to.width, end};
    if (job->orientation & TSR_FLIP_V)
        to = upside_down(to);
    if (job->orientation & TSR_TRANSPOSE) {
        if (job->orientation & TSR_FLIP_H)
            from = upside_down(from);
        transpose_rows(job, &from, &to, rows);
    } else if (job->orientation & TSR_FLIP_H) {
        const tsr_orient_tile tile = tile_of(&from, item_at(&from, 0, start), &to, rows);
        job->kernels->mirror(&tile);
        if (is_packed_yuv(job->source->format))
            mirror_packed_luma(job->source, &to, rows);
    } else {
        for (int32_t y = start; y < end; y++)
            memcpy(tsr_row(to.rows, y), tsr_row(from.rows, y), (size_t)to.width * to.step);
    }
}

static void orient_stripe(const void *argument, tsr_stripe *stripe)
{
    const orient_job *job = argument;
    const tsr_format format = job->source->format;
    const int32_t start = stripe->window.y0 * BAND_ROWS;
    const int32_t end =
        stripe->window.y1 == job->bands ? job->destination->height : stripe->window.y1 * BAND_ROWS;
    for (int32_t plane = 0; plane < tsr_format_planes(format); plane++)
        orient_rows(job, plane, tsr_plane_rows(format, plane, start),
                    tsr_plane_rows(format, plane, end));
}

static tsr_status check_shape(tsr_error *error, const orient_job *job)
{
    const tsr_image *source = job->source, *destination = job->destination;
    const bool transposes = job->orientation & TSR_TRANSPOSE;
    const int32_t width = transposes ? source->height : source->width;
    const int32_t height = transposes ? source->width : source->height;
    if (transposes && is_packed_yuv(source->format))
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "source has the format %s, which can only be flipped; convert it to nv12",
                        tsr_format_name(source->format));
    if (destination->width != width || destination->height != height)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "destination has the size %dx%d; it must be %dx%d", destination->width,
                        destination->height, width, height);
    return TSR_OK;
}

tsr_status tsr_orient(tsr_context *context, const tsr_image *source,
                      const tsr_orient_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_orient_params checked = TSR_ORIENT_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &checked, sizeof checked));
    TSR_TRY(tsr_check_int(error, "orientation", (int32_t)checked.orientation, TSR_UPRIGHT,
                          TSR_TRANSVERSE));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_ALL_FORMATS));
    TSR_TRY(tsr_check_image(context, "destination", destination, TSR_FORMAT_BIT(source->format)));
    const orient_job job = {context->kernels->orient, source, destination, checked.orientation,
                            tsr_max(destination->height / BAND_ROWS, 1)};
    TSR_TRY(check_shape(error, &job));
    TSR_TRY(tsr_check_same_color_space(error, destination, source));
    TSR_TRY(tsr_check_disjoint(error, "destination", destination, "the source", source));
    if (context->device)
        return context->device->orient(context,
                                       &(tsr_orient_job){source, destination, job.orientation});

    const tsr_window bands = {0, 0, destination->width, job.bands};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, bands, 0, BAND_ROWS);
    return tsr_run_stripes(context, &plan, 0, orient_stripe, &job);
}
