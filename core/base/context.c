#include "core/base/context.h"

const char *tsr_last_error(const tsr_context *context)
{
    return context ? context->error.text : "context is NULL";
}

tsr_backend tsr_context_backend(const tsr_context *context)
{
    return context ? context->backend : TSR_BACKEND_SCALAR;
}

const char *tsr_context_device(const tsr_context *context)
{
    return context ? context->device_name : "";
}

int32_t tsr_context_threads(const tsr_context *context)
{
    return context ? context->threads : 0;
}

size_t tsr_context_scratch_bytes(const tsr_context *context)
{
    return context ? context->shared_scratch.bytes + context->worker_scratch.bytes : 0;
}

const char *tsr_backend_name(tsr_backend backend)
{
    static const char *const names[] = {"auto", "scalar", "neon", "opencl"};
    return (size_t)backend < TSR_COUNT_OF(names) ? names[backend] : "unknown";
}
