/* Wires the runtime and the operations to a context. Nothing else in cl/ depends on this file. */
#include "cl/backend.h"

#include "cl/runtime/cache.h"
#include "cl/runtime/images.h"
#include "cl/runtime/import.h"
#include "cl/runtime/listing.h"
#include "cl/runtime/program.h"
#include "cl/runtime/tables.h"

tsr_status tsr_cl_describe(int32_t index, tsr_device_info *info)
{
    tsr_cl_driver cl;
    if (tsr_cl_load_driver(&cl, NULL) != TSR_OK)
        return TSR_END;
    cl_device_id devices[TSR_CL_MAX_DEVICES];
    const bool exists = index < tsr_cl_list_devices(&cl, devices);
    if (exists)
        tsr_cl_describe_id(&cl, devices[index], info);
    tsr_cl_unload_driver(&cl);
    return exists ? TSR_OK : TSR_END;
}

static void close_context(tsr_context *context)
{
    tsr_cl_device *device = context->opencl;
    while (context->device_memories)
        tsr_cl_destroy_memory(context, context->device_memories);
    tsr_cl_drain_device(device);
    tsr_cl_trim_spares(context, 0);
    for (size_t i = 0; i < TSR_COUNT_OF(device->blocks); i++)
        tsr_cl_release_block(context, &device->blocks[i]);
    tsr_cl_release_constants(context);
    tsr_cl_release_programs(context);
    tsr_cl_close_device(device);
    tsr_cl_free(context, device);
}

#define OPERATION_ENTRY(name, job) .name = tsr_cl_##name,
static const tsr_device_table table = {.create_image = tsr_cl_create_image,
                                       .destroy_memory = tsr_cl_destroy_memory,
                                       .map = tsr_cl_map,
                                       .unmap = tsr_cl_unmap,
                                       .transfer = tsr_cl_transfer,
                                       .import = tsr_cl_import,
                                       .wait = tsr_cl_wait,
                                       .close = close_context,
                                       TSR_FOR_EACH_DEVICE_OPERATION(OPERATION_ENTRY)};

tsr_status tsr_cl_open(tsr_context *context, const char *choice, tsr_error *error)
{
    tsr_cl_device *device = tsr_cl_allocate(context, sizeof *device);
    if (!device)
        return TSR_FAIL(error, TSR_ERROR_MEMORY, "out of memory for the context");
    context->opencl = device;
    context->device = &table;
    context->backend = TSR_BACKEND_OPENCL;
    context->device_name = device->info.name;
    TSR_TRY(tsr_cl_open_device(device, choice, error));
    tsr_cl_find_cache(device->cache_folder, sizeof device->cache_folder);
    tsr_cl_find_importer(device);
    return TSR_OK;
}
