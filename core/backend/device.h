/* The table through which operations hand a checked job to the OpenCL back end. */
#ifndef TARSIER_CORE_BACKEND_DEVICE_H
#define TARSIER_CORE_BACKEND_DEVICE_H

#include "core/backend/jobs/blur.h"
#include "core/backend/jobs/canny.h"
#include "core/backend/jobs/classify.h"
#include "core/backend/jobs/convert.h"
#include "core/backend/jobs/corners.h"
#include "core/backend/jobs/harris.h"
#include "core/backend/jobs/hough_segments.h"
#include "core/backend/jobs/minmax.h"
#include "core/backend/jobs/sobel.h"
#include "core/base/context.h"

#include <tarsier/device.h>

/* Each entry NAME takes a tsr_JOB_job, and is the function tsr_cl_NAME() in a file of cl/. */
/* clang-format off */
#define TSR_FOR_EACH_DEVICE_OPERATION(DO) \
    DO(blur, blur) \
    DO(canny, canny) \
    DO(classify, classify) \
    DO(convert, convert) \
    DO(corners, corners) \
    DO(deep_blur, deep_blur) \
    DO(harris, harris) \
    DO(hough_lines, lines) \
    DO(hough_segments, segments) \
    DO(minmax, minmax) \
    DO(sobel, sobel)
/* clang-format on */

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

/* What the checks know of a device image's memory. The back end's own record starts with it. */
struct tsr_device_memory {
    tsr_device_memory *next; /* in the context's list */
    size_t bytes;
    void *mapping; /* NULL unless it is mapped */
};

/* Safe for any pointer, such as that of a destroyed image or of another context's. */
static inline bool tsr_owns_memory(const tsr_context *context, const tsr_device_memory *memory)
{
    const tsr_device_memory *each = context->device_memories;
    while (each && each != memory)
        each = each->next;
    return each != NULL;
}

/* For an operation without kernels: an OpenCL context never falls back to the CPU unasked. */
static inline tsr_status tsr_require_cpu(tsr_context *context, const char *operation)
{
    if (!context->device)
        return TSR_OK;
    return TSR_FAIL(&context->error, TSR_ERROR_UNSUPPORTED,
                    "%s does not run on OpenCL; use a CPU back end", operation);
}

#endif
