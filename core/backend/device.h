/* The table through which operations hand a checked job to the OpenCL back end. */
#ifndef TARSIER_CORE_BACKEND_DEVICE_H
#define TARSIER_CORE_BACKEND_DEVICE_H

#include "core/backend/kernels.h"
#include "core/backend/operations.h"
#include "core/base/context.h"

#include <generated/jobs.h> /* includes the files of jobs/ */
#include <tarsier/device.h>

#define TSR_DEVICE_FIELD(name, job) \
    tsr_status (*name)(tsr_context *, const tsr_##job##_job *); /* NOLINT(*-macro-parentheses) */

typedef struct tsr_device_table {
    /* `image` comes with its size and format. */
    tsr_status (*create_image)(tsr_context *context, tsr_image *image);
    void (*destroy_memory)(tsr_context *context, tsr_device_memory *memory);
    tsr_status (*map)(tsr_context *context, const tsr_image *image, tsr_access access,
                      tsr_image *mapped);
    tsr_status (*unmap)(tsr_context *context, tsr_device_memory *memory);
    tsr_status (*transfer)(tsr_context *context, const tsr_image *from, const tsr_image *to);
    tsr_status (*import)(tsr_context *context, const tsr_image *frame, const tsr_dma_buf *planes,
                         tsr_image *image, bool *is_shared);
    tsr_status (*wait)(tsr_context *context);
    void (*close)(tsr_context *context);

    TSR_FOR_EACH_DEVICE_OPERATION(TSR_DEVICE_FIELD)
} tsr_device_table;

/* For an operation without kernels: an OpenCL context never falls back to the CPU unasked. */
static inline tsr_status tsr_require_cpu(tsr_context *context, const char *operation)
{
    if (!context->device)
        return TSR_OK;
    return TSR_FAIL(&context->error, TSR_ERROR_UNSUPPORTED,
                    "%s does not run on OpenCL; use a CPU back end", operation);
}

#endif
