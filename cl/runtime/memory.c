#include "cl/runtime/memory.h"

#include <inttypes.h>

/* Rows start on a cache line of the GPU. */
enum {
    ROW_ALIGNMENT = 64
};

tsr_status tsr_cl_create_buffer(tsr_context *context, uint64_t bytes, cl_mem *buffer)
{
    const tsr_cl_device *device = context->opencl;
    if (bytes > device->limits.buffer_bytes || bytes > PTRDIFF_MAX)
        return TSR_FAIL(&context->error, TSR_ERROR_MEMORY,
                        "out of device memory: %" PRIu64 " bytes are more than one buffer can hold",
                        bytes);
    /* Where memory is shared, the flag makes mapping free. A card with memory of its own might put
     * the buffer on the far side of its bus. */
    const cl_mem_flags place = device->limits.shares_host_memory ? CL_MEM_ALLOC_HOST_PTR : 0;
    cl_int code = CL_SUCCESS;
    *buffer = device->cl.CreateBuffer(device->context, CL_MEM_READ_WRITE | place, (size_t)bytes,
                                      NULL, &code);
    return tsr_cl_check(&context->error, code, "create a buffer");
}

void tsr_cl_release_block(tsr_context *context, tsr_cl_block *block)
{
    if (block->buffer)
        (void)context->opencl->cl.ReleaseMemObject(block->buffer);
    *block = (tsr_cl_block){0};
}

tsr_status tsr_cl_reserve(tsr_context *context, tsr_cl_block *block, uint64_t bytes)
{
    if (block->buffer && bytes <= block->bytes)
        return TSR_OK;
    /* The driver keeps the old buffer for as long as queued kernels use it. */
    tsr_cl_release_block(context, block);
    const uint64_t wanted = bytes > ROW_ALIGNMENT ? bytes : ROW_ALIGNMENT;
    TSR_TRY(tsr_cl_create_buffer(context, wanted, &block->buffer));
    block->bytes = (size_t)wanted;
    return TSR_OK;
}

uint64_t tsr_cl_lay_out(tsr_image *image)
{
    const int32_t padded_width = tsr_round_up(image->width, TSR_CL_PADDED_PIXELS);
    uint64_t bytes = 0;
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++) {
        const int32_t stride = tsr_round_up(
            (int32_t)tsr_plane_row_bytes(image->format, i, padded_width), ROW_ALIGNMENT);
        image->planes[i] = (tsr_plane){NULL, stride, (size_t)bytes};
        bytes += (uint64_t)stride * (uint64_t)tsr_plane_rows(image->format, i, image->height);
    }
    return bytes;
}

tsr_cl_memory *tsr_cl_adopt_buffer(tsr_context *context, cl_mem buffer, size_t bytes)
{
    tsr_cl_memory *memory = tsr_cl_allocate(context, sizeof *memory);
    if (!memory) {
        (void)context->opencl->cl.ReleaseMemObject(buffer);
        return NULL;
    }
    memory->buffer = buffer;
    memory->checked = (tsr_device_memory){.next = context->device_memories, .bytes = bytes};
    context->device_memories = &memory->checked;
    return memory;
}

void tsr_cl_release_memory(tsr_context *context, tsr_cl_memory *memory)
{
    (void)context->opencl->cl.ReleaseMemObject(memory->buffer);
    tsr_cl_release_block(context, &memory->readable);
    tsr_cl_free(context, memory);
}

tsr_status tsr_cl_create_image(tsr_context *context, tsr_image *image)
{
    const uint64_t bytes = tsr_cl_lay_out(image);
    cl_mem buffer = NULL;
    TSR_TRY(tsr_cl_create_buffer(context, bytes, &buffer));
    tsr_cl_memory *memory = tsr_cl_adopt_buffer(context, buffer, (size_t)bytes);
    if (!memory)
        return TSR_ERROR_MEMORY;
    image->memory = &memory->checked;
    memory->whole = *image;
    return TSR_OK;
}

void tsr_cl_unlist_memory(tsr_context *context, const tsr_device_memory *memory)
{
    tsr_device_memory **link = &context->device_memories;
    while (*link != memory)
        link = &(*link)->next;
    *link = memory->next;
}

tsr_cl_image tsr_cl_image_of(const tsr_image *image)
{
    const tsr_cl_memory *memory = (const tsr_cl_memory *)image->memory;
    return (tsr_cl_image){memory ? memory->buffer : NULL, *image};
}

tsr_status tsr_cl_check_writable(tsr_context *context, const tsr_image *image)
{
    const tsr_cl_memory *memory = (const tsr_cl_memory *)image->memory;
    if (!memory || memory->origin == TSR_CL_CREATED)
        return TSR_OK;
    return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                    "an imported frame can only be read; write to an image from "
                    "tsr_device_image_create()");
}
