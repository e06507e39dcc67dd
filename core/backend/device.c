#include "core/backend/device.h"

#include "core/base/check.h"

static tsr_status require_device(tsr_context *context)
{
    if (!context)
        return TSR_NO_CONTEXT;
    if (!context->device)
        return TSR_FAIL(&context->error, TSR_ERROR_UNSUPPORTED,
                        "this call needs an OpenCL context, and this one runs on the CPU");
    return TSR_OK;
}

static tsr_status check_place(tsr_context *context, const char *name, const tsr_image *image,
                              bool on_device)
{
    TSR_TRY(tsr_check_image(context, name, image, TSR_ALL_FORMATS));
    if ((image->memory != NULL) != on_device)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID, "%s must be a %s image", name,
                        on_device ? "device" : "host");
    return TSR_OK;
}

tsr_status tsr_device_image_create(tsr_context *context, int32_t width, int32_t height,
                                   tsr_format format, tsr_image *image)
{
    TSR_TRY(require_device(context));
    TSR_TRY(tsr_check_int(&context->error, "width", width, 1, TSR_MAX_SIDE));
    TSR_TRY(tsr_check_int(&context->error, "height", height, 1, TSR_MAX_SIDE));
    if (tsr_format_planes(format) == 0)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID, "format is %d, which is no format",
                        (int)format);
    TSR_TRY(tsr_check_pointer(&context->error, "image", image));
    tsr_image created = {.width = width, .height = height, .format = format};
    TSR_TRY(context->device->create_image(context, &created));
    *image = created;
    return TSR_OK;
}

void tsr_device_image_destroy(tsr_context *context, tsr_image *image)
{
    if (!context || !image || !tsr_owns_memory(context, image->memory))
        return;
    context->device->destroy_memory(context, image->memory);
    *image = (tsr_image){0};
}

tsr_status tsr_device_image_map(tsr_context *context, const tsr_image *image, tsr_access access,
                                tsr_image *mapped)
{
    TSR_TRY(require_device(context));
    TSR_TRY(check_place(context, "image", image, true));
    TSR_TRY(tsr_check_int(&context->error, "access", (int32_t)access, TSR_ACCESS_READ,
                          TSR_ACCESS_READ_WRITE));
    TSR_TRY(tsr_check_pointer(&context->error, "mapped", mapped));
    return context->device->map(context, image, access, mapped);
}

tsr_status tsr_device_image_unmap(tsr_context *context, const tsr_image *image)
{
    TSR_TRY(require_device(context));
    TSR_TRY(tsr_check_pointer(&context->error, "image", image));
    if (!tsr_owns_memory(context, image->memory) || !image->memory->mapping)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "image is not a mapped device image of this context");
    return context->device->unmap(context, image->memory);
}

static tsr_status transfer(tsr_context *context, const tsr_image *source,
                           const tsr_image *destination, bool to_device)
{
    TSR_TRY(require_device(context));
    TSR_TRY(check_place(context, "source", source, !to_device));
    TSR_TRY(check_place(context, "destination", destination, to_device));
    TSR_TRY(tsr_check_companion(context, "destination", destination, TSR_FORMAT_BIT(source->format),
                                source));
    return context->device->transfer(context, source, destination);
}

tsr_status tsr_upload(tsr_context *context, const tsr_image *source, const tsr_image *destination)
{
    return transfer(context, source, destination, true);
}

tsr_status tsr_download(tsr_context *context, const tsr_image *source, const tsr_image *destination)
{
    return transfer(context, source, destination, false);
}

tsr_status tsr_device_image_import(tsr_context *context, const tsr_image *frame,
                                   const tsr_dma_buf *dma_buf, tsr_image *image, bool *is_shared)
{
    TSR_TRY(require_device(context));
    TSR_TRY(check_place(context, "frame", frame, false));
    TSR_TRY(tsr_check_pointer(&context->error, "image", image));
    tsr_image imported;
    bool shared = false;
    TSR_TRY(context->device->import(context, frame, dma_buf, &imported, &shared));
    *image = imported;
    if (is_shared)
        *is_shared = shared;
    return TSR_OK;
}

tsr_status tsr_set_tuning(tsr_context *context, bool is_on)
{
    TSR_TRY(require_device(context));
    context->tunes_device = is_on;
    return TSR_OK;
}

tsr_status tsr_wait(tsr_context *context)
{
    if (!context)
        return TSR_NO_CONTEXT;
    return context->device ? context->device->wait(context) : TSR_OK;
}
