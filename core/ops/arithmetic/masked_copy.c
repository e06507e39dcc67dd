#include <tarsier/arithmetic.h>

#include "core/backend/device.h"
#include "core/base/stripes.h"
#include "core/ops/arithmetic/operands.h"

enum {
    PIXEL_COST = 1,
    PACKED_GROUP_BYTES = 4
};

typedef struct copy_job {
    const tsr_context *context;
    const tsr_image *source, *mask, *destination;
} copy_job;

/* A mask for each byte of a row of YUYV or UYVY. Gives their count. */
static size_t mask_of_packed(const uint8_t *mask, size_t width, tsr_format format, uint8_t *bytes)
{
    const size_t second_luma = format == TSR_YUYV ? 2 : 3;
    size_t count = 0;
    for (size_t x = 0; x < width; x += 2, count += PACKED_GROUP_BYTES) {
        memset(bytes + count, mask[x], PACKED_GROUP_BYTES);
        bytes[count + second_luma] = mask[x + 1 < width ? x + 1 : x];
    }
    return count;
}

static size_t mask_of_chroma(const uint8_t *mask, size_t width, uint8_t *halved)
{
    const size_t count = (width + 1) / 2;
    for (size_t x = 0; x < count; x++)
        halved[x] = mask[2 * x];
    return count;
}

static void copy_plane(const copy_job *job, int32_t plane, tsr_window window, uint8_t *spare)
{
    const tsr_arithmetic_kernels *kernels = job->context->kernels->arithmetic;
    const tsr_format format = job->source->format;
    const tsr_plane_layout layout = tsr_layout_of(format)->planes[plane];
    const tsr_iterator from = tsr_iterate_plane(job->source, plane);
    const tsr_iterator to = tsr_iterate_plane(job->destination, plane);
    const tsr_iterator masks = tsr_iterate(job->mask);
    const size_t width = (size_t)job->source->width;
    const int32_t top = tsr_plane_rows(format, plane, window.y0);
    const int32_t end = tsr_plane_rows(format, plane, window.y1);
    /* Rows without gaps are one long row. */
    if (layout.x_shift == 0 && masks.stride == (ptrdiff_t)width && from.stride == to.stride &&
        to.stride == (ptrdiff_t)(width * layout.group_bytes)) {
        kernels->masked_copy(tsr_row(from, top), tsr_row(masks, top), tsr_row(to, top),
                             width * (size_t)(end - top), layout.group_bytes);
        return;
    }
    for (int32_t y = top; y < end; y++) {
        const uint8_t *mask = tsr_row(masks, y << layout.y_shift);
        if (layout.x_shift == 0)
            kernels->masked_copy(tsr_row(from, y), mask, tsr_row(to, y), width, layout.group_bytes);
        else if (plane > 0)
            kernels->masked_copy(tsr_row(from, y), spare, tsr_row(to, y),
                                 mask_of_chroma(mask, width, spare), layout.group_bytes);
        else
            kernels->masked_copy(tsr_row(from, y), spare, tsr_row(to, y),
                                 mask_of_packed(mask, width, format, spare), 1);
    }
}

static uint8_t *take_spare_row(const tsr_image *source, tsr_arena *arena)
{
    if (!tsr_format_is_yuv(source->format))
        return NULL;
    return tsr_take(arena, tsr_plane_row_bytes(source->format, 0, source->width), 1);
}

static void copy_stripe(const void *argument, tsr_stripe *stripe)
{
    const copy_job *job = argument;
    uint8_t *spare = take_spare_row(job->source, &stripe->scratch);
    for (int32_t plane = 0; plane < tsr_format_planes(job->source->format); plane++)
        copy_plane(job, plane, stripe->window, spare);
}

tsr_status tsr_masked_copy(tsr_context *context, const tsr_image *source, const tsr_image *mask,
                           const tsr_arithmetic_params *params, const tsr_image *destination)
{
    TSR_TRY(tsr_check_operand(context, "source", source, TSR_ALL_FORMATS, destination));
    tsr_error *error = &context->error;
    TSR_TRY(tsr_check_arithmetic_params(context, params));
    TSR_TRY(tsr_check_companion(context, "mask", mask, TSR_FORMAT_BIT(TSR_GRAY8), source));
    TSR_TRY(destination->format == TSR_GRAY8
                ? tsr_check_same_or_disjoint(error, "destination", destination, "the mask", mask)
                : tsr_check_disjoint(error, "destination", destination, "the mask", mask));
    if (tsr_format_is_yuv(source->format) && source->color_space != destination->color_space)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "destination has another color_space than the source");
    if (context->device)
        return context->device->masked_copy(context,
                                            &(tsr_masked_copy_job){source, mask, destination});

    const copy_job job = {context, source, mask, destination};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(source), 0, PIXEL_COST);
    tsr_arena needed = {0};
    take_spare_row(source, &needed);
    return tsr_run_stripes(context, &plan, needed.used, copy_stripe, &job);
}
