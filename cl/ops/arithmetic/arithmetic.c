#include "cl/ops/arithmetic/arithmetic.h"

enum {
    ITEM_BYTES = 16,
    BLEND = TSR_OPERATOR_NOT + 1
};

/* An image as one of its rows' bytes. */
static tsr_cl_image as_bytes(tsr_cl_image image)
{
    image.layout.width *= tsr_cl_pixel_bytes(&image);
    return image;
}

static const char *kernel_for(int32_t kind, tsr_format format)
{
    if (kind >= TSR_OPERATOR_AND && kind <= TSR_OPERATOR_NOT)
        return "logic";
    if (format == TSR_GRAY16)
        return "combine_deep";
    return kind == BLEND                  ? "mix_bytes"
           : kind == TSR_OPERATOR_ABSDIFF ? "differ"
                                          : "add_or_subtract";
}

tsr_status tsr_cl_combine(tsr_context *context, const tsr_combine_job *job)
{
    const tsr_byte_blend *bytes = job->byte_blend;
    const tsr_deep_blend *deep = job->deep_blend;
    const int32_t kind = bytes || deep ? BLEND : (int32_t)job->kind;
    cl_float4 blend = {{0}};
    if (bytes)
        blend = (cl_float4){{bytes->weights[0], bytes->weights[1], bytes->offset}};
    else if (deep)
        blend = (cl_float4){{deep->weights[0], deep->weights[1], deep->offset}};
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image a = tsr_cl_input(&call, job->a);
    const tsr_cl_image b = job->b == job->a ? a : tsr_cl_input(&call, job->b);
    const tsr_cl_image result = as_bytes(tsr_cl_whole_output(&call, job->destination));
    const tsr_cl_range range =
        tsr_cl_once_if(result.buffer == a.buffer || result.buffer == b.buffer,
                       tsr_cl_tiles(&result.layout, ITEM_BYTES, 1, 8));
    TSR_CL_LAUNCH(&call,
                  tsr_cl_find_kernel(&call, "arithmetic", kernel_for(kind, job->a->format),
                                     TSR_CL_NO_OPTIONS),
                  range, TSR_CL_IMAGE(a), TSR_CL_IMAGE(b), TSR_CL_IMAGE(result), TSR_CL_INT(kind),
                  TSR_CL_VALUE(blend));
    return tsr_cl_end(&call);
}

void tsr_cl_queue_look_up(tsr_cl_call *call, const tsr_cl_image *source, cl_mem table,
                          const tsr_cl_image *destination)
{
    const tsr_cl_image result = as_bytes(*destination);
    TSR_CL_LAUNCH(call, tsr_cl_find_kernel(call, "arithmetic", "look_up", TSR_CL_NO_OPTIONS),
                  tsr_cl_once_if(result.buffer == source->buffer,
                                 tsr_cl_tiles(&result.layout, ITEM_BYTES, 1, 8)),
                  TSR_CL_IMAGE(*source), TSR_CL_IMAGE(result), TSR_CL_BUFFER(table));
}

tsr_status tsr_cl_look_up(tsr_context *context, const tsr_look_up_job *job)
{
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image destination = tsr_cl_whole_output(&call, job->destination);
    tsr_cl_queue_look_up(&call, &source,
                         tsr_cl_recent_table(&call, "levels", job->table, TSR_LEVELS, TSR_LEVELS),
                         &destination);
    return tsr_cl_end(&call);
}

tsr_status tsr_cl_masked_copy(tsr_context *context, const tsr_masked_copy_job *job)
{
    const tsr_format format = job->source->format;
    const tsr_format_layout *layout = tsr_layout_of(format);
    const cl_uint second_luma = format == TSR_YUYV ? 0xFF0000 : format == TSR_UYVY ? 0xFF000000 : 0;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image mask = tsr_cl_input(&call, job->mask);
    const tsr_cl_image destination = tsr_cl_in_place(&call, job->destination);
    for (int32_t i = 0; i < layout->plane_count; i++) {
        const tsr_plane_layout plane = layout->planes[i];
        const tsr_cl_image from = tsr_cl_plane_of(&source, i);
        const tsr_cl_image to = tsr_cl_plane_of(&destination, i);
        TSR_CL_LAUNCH(&call,
                      tsr_cl_find_kernel(&call, "arithmetic", "masked_copy", TSR_CL_NO_OPTIONS),
                      tsr_cl_once_if(to.buffer == mask.buffer, tsr_cl_tiles(&to.layout, 4, 1, 20)),
                      TSR_CL_IMAGE(from), TSR_CL_IMAGE(mask), TSR_CL_IMAGE(to),
                      TSR_CL_AS(cl_int4, {plane.group_bytes, plane.x_shift, plane.y_shift,
                                          (cl_int)second_luma}));
    }
    return tsr_cl_end(&call);
}
