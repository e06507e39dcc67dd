/* Creating contexts: the one place that wires back ends to the core. */
#include "core/base/context.h"

#include "cl/backend.h"
#include "core/backend/device.h"
#include "core/base/check.h"
#include "platform/cores.h"
#include "platform/cpu.h"
#include "platform/pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* Waking a thread costs about as much time as this many instructions. */
enum {
    MIN_STRIPE_WORK = 150000
};

static void *allocate_from_heap(void *user, size_t bytes)
{
    (void)user;
    return malloc(bytes);
}

static void release_to_heap(void *user, void *memory)
{
    (void)user;
    free(memory);
}

static tsr_status read_params(const tsr_context_params *given, tsr_context_params *params)
{
    static const tsr_allocator heap = {allocate_from_heap, release_to_heap, NULL};
    *params = (tsr_context_params)TSR_CONTEXT_DEFAULTS;
    TSR_TRY(tsr_read_params(NULL, given, params, sizeof *params));
    tsr_error *error = params->error;
    TSR_TRY(tsr_check_int(error, "backend", (int32_t)params->backend, TSR_BACKEND_AUTO,
                          TSR_BACKEND_OPENCL));
    TSR_TRY(tsr_check_int(error, "threads", params->threads, 0, TSR_MAX_THREADS));
    if (params->threads == 0)
        params->threads = tsr_min(tsr_usable_cores(), TSR_MAX_THREADS);
    if (!params->allocator)
        params->allocator = &heap;
    if (!params->allocator->allocate || !params->allocator->release)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "allocator needs both allocate and release");
    if (params->parallel_for && !params->parallel_for->run)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "parallel_for has no run function");
    return TSR_OK;
}

static bool is_chosen(const char *choice, int32_t index, const tsr_cpu_path *path)
{
    char number[16];
    (void)snprintf(number, sizeof number, "%d", index);
    return !choice || strcasecmp(choice, number) == 0 || strcasecmp(choice, path->name) == 0;
}

static tsr_status attach_cpu_path(tsr_context *context, const tsr_context_params *params)
{
    const tsr_cpu_path *path = NULL;
    for (int32_t i = 0; (path = tsr_cpu_path_at(params->backend, i)) != NULL; i++) {
        if (is_chosen(params->device, i, path)) {
            context->backend = path->backend;
            context->device_name = path->name;
            context->kernels = path->kernels();
            return TSR_OK;
        }
    }
    const char *backend = tsr_backend_name(params->backend);
    if (params->device && tsr_cpu_path_at(params->backend, 0))
        return TSR_FAIL(params->error, TSR_ERROR_INVALID,
                        "the %s back end has no device \"%s\" here", backend, params->device);
    return TSR_FAIL(params->error, TSR_ERROR_UNSUPPORTED,
                    "this build or processor has no %s back end", backend);
}

static tsr_status attach_back_end(tsr_context *context, const tsr_context_params *params)
{
#ifdef TSR_WITH_OPENCL
    if (params->backend == TSR_BACKEND_OPENCL) {
        context->kernels = tsr_cpu_path_at(TSR_BACKEND_AUTO, 0)->kernels();
        return tsr_cl_open(context, params->device, params->error);
    }
#endif
    return attach_cpu_path(context, params);
}

static tsr_status attach_threads(tsr_context *context, const tsr_context_params *params)
{
    context->threads = params->threads;
    context->min_stripe_work = MIN_STRIPE_WORK;
    if (params->parallel_for) {
        context->parallel_for = *params->parallel_for;
    } else if (params->threads > 1) {
        TSR_TRY(tsr_pool_create(&context->allocator, params->threads - 1, &context->pool,
                                params->error));
        context->parallel_for = (tsr_parallel_for){tsr_pool_run, context->pool};
    }
    return TSR_OK;
}

tsr_status tsr_context_create(const tsr_context_params *params, tsr_context **context)
{
    if (context)
        *context = NULL;
    tsr_context_params checked;
    TSR_TRY(read_params(params, &checked));
    TSR_TRY(tsr_check_pointer(checked.error, "context", context));

    tsr_context *created = checked.allocator->allocate(checked.allocator->user, sizeof *created);
    if (!created)
        return TSR_FAIL(checked.error, TSR_ERROR_MEMORY, "out of memory for the context");
    *created = (tsr_context){.allocator = *checked.allocator};

    tsr_status status = attach_back_end(created, &checked);
    if (status == TSR_OK)
        status = attach_threads(created, &checked);
    if (status == TSR_OK)
        *context = created;
    else
        tsr_context_destroy(created);
    return status;
}

void tsr_context_destroy(tsr_context *context)
{
    if (!context)
        return;
    const tsr_allocator allocator = context->allocator;
    if (context->device)
        context->device->close(context);
    tsr_pool_destroy(&allocator, context->pool);
    tsr_block_release(&allocator, &context->shared_scratch);
    tsr_block_release(&allocator, &context->worker_scratch);
    allocator.release(allocator.user, context);
}

tsr_status tsr_describe_device(tsr_backend backend, int32_t index, tsr_device_info *info)
{
    if (!info || info->size < sizeof *info || index < 0 || (uint32_t)backend > TSR_BACKEND_OPENCL)
        return TSR_FAIL(NULL, TSR_ERROR_INVALID, "backend, index or info is invalid");
#ifdef TSR_WITH_OPENCL
    if (backend == TSR_BACKEND_OPENCL)
        return tsr_cl_describe(index, info);
#endif
    const tsr_cpu_path *path = tsr_cpu_path_at(backend, index);
    if (!path)
        return TSR_END;
    info->is_cpu = true;
    (void)snprintf(info->name, sizeof info->name, "%s", path->name);
    (void)snprintf(info->description, sizeof info->description, "%s", path->description);
    return TSR_OK;
}
