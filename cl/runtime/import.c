/* A camera goes round a few buffers, and importing one is slow. So the memory of a destroyed frame
 * stays with the context as a spare, and serves the next frame that comes in the same buffer. */
#include "cl/runtime/import.h"

#include "cl/runtime/copy.h"
#include "cl/runtime/listing.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

/* The numbers of the two extensions, which the headers of older systems lack. */
enum {
    IMPORT_TYPE_ARM = 0x40B2,
    IMPORT_TYPE_DMA_BUF_ARM = 0x40B4,
    EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR = 0x2067
};

enum {
    MAX_SPARES = 16
};

static void find_function(const tsr_cl_device *device, const char *name, void *function)
{
    void *address = device->cl.GetExtensionFunctionAddressForPlatform(device->platform, name);
    memcpy(function, &address, sizeof address);
}

void tsr_cl_find_importer(tsr_cl_device *device)
{
    tsr_cl_importer *importer = &device->importer;
    if (tsr_cl_has_extension(&device->cl, device->id, "cl_arm_import_memory_dma_buf")) {
        find_function(device, "clImportMemoryARM", &importer->import_arm);
    } else if (tsr_cl_has_extension(&device->cl, device->id, "cl_khr_external_memory_dma_buf")) {
        find_function(device, "clEnqueueAcquireExternalMemObjectsKHR", &importer->acquire);
        find_function(device, "clEnqueueReleaseExternalMemObjectsKHR", &importer->release);
        void *create = dlsym(device->cl.library, "clCreateBufferWithProperties");
        if (importer->acquire && importer->release)
            memcpy(&importer->create_khr, &create, sizeof create);
    }
}

/* NULL if the driver will not have it. */
static cl_mem import_buffer(const tsr_cl_device *device, int descriptor, size_t bytes)
{
    const tsr_cl_importer *importer = &device->importer;
    if (importer->import_arm) {
        const intptr_t properties[] = {IMPORT_TYPE_ARM, IMPORT_TYPE_DMA_BUF_ARM, 0};
        return importer->import_arm(device->context, CL_MEM_READ_ONLY, properties, &descriptor,
                                    bytes, NULL);
    }
    /* This extension takes over the descriptor when it succeeds. */
    const int given = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (given < 0)
        return NULL;
    const cl_ulong properties[] = {EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR, (cl_ulong)given, 0};
    cl_mem buffer =
        importer->create_khr(device->context, properties, CL_MEM_READ_ONLY, bytes, NULL, NULL);
    if (!buffer)
        close(given);
    return buffer;
}

/* What tells one dma-buf from another. Before Linux 5.3 they all have one inode, and so none. */
static uint64_t identity_of(int descriptor)
{
    struct stat file;
    struct statfs system;
    if (fstat(descriptor, &file) != 0 || fstatfs(descriptor, &system) != 0 ||
        system.f_type == ANON_INODE_FS_MAGIC)
        return 0;
    return file.st_ino;
}

/* The size of the one dma-buf that holds all of the frame; 0 if there is no such. */
static size_t shared_bytes(const tsr_image *frame, const tsr_dma_buf *planes)
{
    const int descriptor = planes[0].descriptor;
    const off_t bytes = lseek(descriptor, 0, SEEK_END);
    if (bytes <= 0 || lseek(descriptor, 0, SEEK_SET) != 0 || bytes != (ptrdiff_t)bytes)
        return 0;
    const uint64_t identity = identity_of(descriptor);
    for (int32_t i = 0; i < tsr_format_planes(frame->format); i++) {
        const bool is_same_buffer = planes[i].descriptor == descriptor ||
                                    (identity && identity_of(planes[i].descriptor) == identity);
        const ptrdiff_t stride = frame->planes[i].stride;
        const size_t span =
            (size_t)stride * (size_t)(tsr_plane_rows(frame->format, i, frame->height) - 1) +
            tsr_plane_row_bytes(frame->format, i, frame->width);
        if (!is_same_buffer || stride < 0 || span > (size_t)bytes ||
            planes[i].offset > (size_t)bytes - span)
            return 0;
    }
    return (size_t)bytes;
}

/* Moves a spare that suits back among the images: a dma-buf by its identity, else an upload's. */
static tsr_cl_memory *reuse_spare(tsr_context *context, tsr_cl_origin origin, uint64_t identity,
                                  uint64_t bytes)
{
    for (tsr_device_memory **link = &context->opencl->spares; *link; link = &(*link)->next) {
        tsr_cl_memory *spare = (tsr_cl_memory *)*link;
        if (spare->origin == origin && spare->identity == identity &&
            spare->checked.bytes == bytes) {
            *link = spare->checked.next;
            spare->checked.next = context->device_memories;
            context->device_memories = &spare->checked;
            return spare;
        }
    }
    return NULL;
}

static tsr_cl_memory *find_shared(tsr_context *context, const tsr_image *frame,
                                  const tsr_dma_buf *planes)
{
    const tsr_cl_device *device = context->opencl;
    const bool can_import = device->importer.import_arm || device->importer.create_khr;
    const size_t bytes = planes && can_import ? shared_bytes(frame, planes) : 0;
    if (bytes == 0)
        return NULL;
    const uint64_t identity = identity_of(planes[0].descriptor);
    tsr_cl_memory *memory = reuse_spare(context, TSR_CL_SHARED, identity, bytes);
    if (memory)
        return memory;
    cl_mem buffer = import_buffer(device, planes[0].descriptor, bytes);
    memory = buffer ? tsr_cl_adopt_buffer(context, buffer, bytes) : NULL;
    if (memory) {
        memory->origin = TSR_CL_SHARED;
        memory->identity = identity;
    }
    return memory;
}

static tsr_status share(tsr_context *context, tsr_cl_memory *memory, const tsr_dma_buf *planes,
                        tsr_image *image)
{
    const tsr_cl_device *device = context->opencl;
    image->memory = &memory->checked;
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++)
        image->planes[i] = (tsr_plane){NULL, image->planes[i].stride, planes[i].offset};
    if (!device->importer.create_khr)
        return TSR_OK;
    return tsr_cl_check(&context->error,
                        device->importer.acquire(device->queue, 1, &memory->buffer, 0, NULL, NULL),
                        "take over a dma-buf");
}

static tsr_status upload(tsr_context *context, const tsr_image *frame, tsr_image *image)
{
    tsr_cl_memory *spare = reuse_spare(context, TSR_CL_UPLOADED, 0, tsr_cl_lay_out(image));
    if (spare) {
        image->memory = &spare->checked;
        spare->whole = *image;
    } else {
        TSR_TRY(tsr_cl_create_image(context, image));
        ((tsr_cl_memory *)image->memory)->origin = TSR_CL_UPLOADED;
    }
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image from = tsr_cl_image_of(frame);
    const tsr_cl_image to = tsr_cl_image_of(image);
    tsr_cl_copy(&call, &from, &to, tsr_image_window(frame));
    return tsr_cl_end(&call);
}

tsr_status tsr_cl_import(tsr_context *context, const tsr_image *frame, const tsr_dma_buf *planes,
                         tsr_image *image, bool *is_shared)
{
    *image = *frame;
    tsr_cl_memory *memory = find_shared(context, frame, planes);
    *is_shared = memory != NULL;
    const tsr_status status =
        memory ? share(context, memory, planes, image) : upload(context, frame, image);
    if (status != TSR_OK && image->memory) {
        tsr_cl_unlist_memory(context, image->memory);
        tsr_cl_retire_frame(context, (tsr_cl_memory *)image->memory);
    }
    return status;
}

void tsr_cl_retire_frame(tsr_context *context, tsr_cl_memory *memory)
{
    tsr_cl_device *device = context->opencl;
    if (memory->origin == TSR_CL_SHARED) {
        if (device->importer.create_khr)
            (void)device->importer.release(device->queue, 1, &memory->buffer, 0, NULL, NULL);
        (void)device->cl.Finish(device->queue);
        if (!memory->identity) {
            tsr_cl_release_memory(context, memory);
            return;
        }
    }
    memory->checked.next = device->spares;
    device->spares = &memory->checked;
    tsr_cl_trim_spares(context, MAX_SPARES);
}

void tsr_cl_trim_spares(tsr_context *context, int32_t kept)
{
    tsr_device_memory **link = &context->opencl->spares;
    for (int32_t i = 0; i < kept && *link; i++)
        link = &(*link)->next;
    while (*link) {
        tsr_cl_memory *spare = (tsr_cl_memory *)*link;
        *link = spare->checked.next;
        tsr_cl_release_memory(context, spare);
    }
}
