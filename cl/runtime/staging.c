/* The images and buffers of one call. An image that kernels cannot use as it is goes through a
 * staging buffer. */
#include "cl/runtime/copy.h"
#include "cl/runtime/memory.h"
#include "core/base/planes.h"

tsr_status tsr_cl_end(tsr_cl_call *call)
{
    for (int32_t i = 0; i < call->copy_count; i++) {
        const tsr_cl_image to = tsr_cl_image_of(call->copies[i].to);
        tsr_cl_copy(call, &call->copies[i].from, &to, call->copies[i].window);
    }
    tsr_cl_flush(call);
    return call->status;
}

static bool has_room(tsr_cl_call *call, int32_t used, int32_t most)
{
    if (call->status == TSR_OK && used == most)
        call->status = TSR_FAIL(&call->context->error, TSR_ERROR_UNSUPPORTED,
                                "the operation needs too many device buffers");
    return call->status == TSR_OK;
}

cl_mem tsr_cl_scratch(tsr_cl_call *call, uint64_t bytes)
{
    if (!has_room(call, call->blocks_taken, TSR_CL_MAX_BUFFERS))
        return NULL;
    tsr_cl_block *block = &call->context->opencl->blocks[call->blocks_taken++];
    call->status = tsr_cl_reserve(call->context, block, bytes);
    return block->buffer;
}

tsr_cl_image tsr_cl_scratch_image(tsr_cl_call *call, int32_t width, int32_t height,
                                  tsr_format format)
{
    tsr_cl_image image = {.layout = {.width = width, .height = height, .format = format}};
    image.buffer = tsr_cl_scratch(call, tsr_cl_lay_out(&image.layout));
    return image;
}

void *tsr_cl_host_scratch(tsr_cl_call *call, size_t bytes)
{
    tsr_block *block = &call->context->shared_scratch;
    if (call->status == TSR_OK)
        call->status = tsr_block_reserve(call->context, block, bytes);
    return call->status == TSR_OK ? block->memory : NULL;
}

tsr_cl_image tsr_cl_plane_of(const tsr_cl_image *image, int32_t plane)
{
    static const tsr_format by_size[] = {TSR_GRAY8, TSR_GRAY16, TSR_RGB, TSR_RGBA};
    const tsr_grid grid = tsr_plane_grid(&image->layout, plane);
    return (tsr_cl_image){image->buffer,
                          {.width = grid.width,
                           .height = grid.height,
                           .format = by_size[grid.step - 1],
                           .planes = {image->layout.planes[plane]}}};
}

/* Whether the `spare` bytes after each row of a plane lie in the padding of the image as it was
 * created, and not in a neighbouring view. */
static bool ends_in_padding(const tsr_image *image, int32_t index, size_t spare)
{
    const tsr_image *whole = &((const tsr_cl_memory *)image->memory)->whole;
    const tsr_plane *plane = &image->planes[index];
    const tsr_plane *home = &whole->planes[index];
    if (index >= tsr_format_planes(whole->format) || plane->stride != home->stride ||
        plane->offset < home->offset)
        return false;
    const size_t stride = (size_t)home->stride;
    const size_t end = (plane->offset - home->offset) % stride +
                       tsr_plane_row_bytes(image->format, index, image->width);
    return end >= tsr_plane_row_bytes(whole->format, index, whole->width) && end + spare <= stride;
}

static bool suits_kernels(const tsr_image *image)
{
    if (!image->memory)
        return false;
    const int32_t padded_width = tsr_round_up(image->width, TSR_CL_PADDED_PIXELS);
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++) {
        const tsr_plane *plane = &image->planes[i];
        const size_t spare = tsr_plane_row_bytes(image->format, i, padded_width) -
                             tsr_plane_row_bytes(image->format, i, image->width);
        if (plane->offset % TSR_CL_ALIGNMENT != 0 || plane->stride % TSR_CL_ALIGNMENT != 0 ||
            plane->stride != (int32_t)plane->stride ||
            (spare > 0 && !ends_in_padding(image, i, spare)))
            return false;
    }
    return true;
}

static tsr_cl_image stand_in_for(tsr_cl_call *call, const tsr_image *image)
{
    tsr_cl_image staged = tsr_cl_scratch_image(call, image->width, image->height, image->format);
    staged.layout.color_space = image->color_space;
    return staged;
}

static tsr_cl_image staged_copy(tsr_cl_call *call, const tsr_image *image)
{
    const tsr_cl_image given = tsr_cl_image_of(image);
    const tsr_cl_image staged = stand_in_for(call, image);
    tsr_cl_copy(call, &given, &staged, tsr_image_window(image));
    return staged;
}

tsr_cl_image tsr_cl_input(tsr_cl_call *call, const tsr_image *image)
{
    /* Some drivers refuse a NULL buffer as an argument. */
    if (!image)
        return (tsr_cl_image){.buffer = tsr_cl_scratch(call, 0)};
    return suits_kernels(image) ? tsr_cl_image_of(image) : staged_copy(call, image);
}

static tsr_cl_image copy_at_end(tsr_cl_call *call, tsr_cl_image from, const tsr_image *to,
                                tsr_window window)
{
    if (has_room(call, call->copy_count, TSR_CL_MAX_OUTPUTS))
        call->copies[call->copy_count++] = (struct tsr_cl_pending_copy){from, to, window};
    return from;
}

static void require_writable(tsr_cl_call *call, const tsr_image *image)
{
    if (call->status == TSR_OK)
        call->status = tsr_cl_check_writable(call->context, image);
}

tsr_cl_image tsr_cl_output(tsr_cl_call *call, const tsr_image *image, tsr_window window)
{
    require_writable(call, image);
    if (suits_kernels(image) && tsr_window_width(window) == image->width &&
        tsr_window_height(window) == image->height)
        return tsr_cl_image_of(image);
    return copy_at_end(call, stand_in_for(call, image), image, window);
}

tsr_cl_image tsr_cl_whole_output(tsr_cl_call *call, const tsr_image *image)
{
    return tsr_cl_output(call, image, tsr_image_window(image));
}

tsr_cl_image tsr_cl_in_place(tsr_cl_call *call, const tsr_image *image)
{
    require_writable(call, image);
    const tsr_cl_image input = tsr_cl_input(call, image);
    return suits_kernels(image) ? input : copy_at_end(call, input, image, tsr_image_window(image));
}

tsr_status tsr_cl_transfer(tsr_context *context, const tsr_image *from, const tsr_image *to)
{
    TSR_TRY(tsr_cl_check_writable(context, to));
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image target = tsr_cl_image_of(to);
    const bool needs_staging = !to->memory && (!from->memory || tsr_cl_is_shared(from->memory));
    const tsr_cl_image source = needs_staging ? staged_copy(&call, from) : tsr_cl_image_of(from);
    tsr_cl_copy(&call, &source, &target, tsr_image_window(from));
    return tsr_cl_end(&call);
}
