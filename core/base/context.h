/* The inside of a context. platform/context.c fills it in. */
#ifndef TARSIER_CORE_BASE_CONTEXT_H
#define TARSIER_CORE_BASE_CONTEXT_H

#include "core/base/common.h"
#include "core/base/scratch.h"

struct tsr_context {
    tsr_backend backend;
    const char *device_name;
    const struct tsr_kernels *kernels; /* with OpenCL too, for the lists that the host finishes */

    const struct tsr_device_table *device; /* NULL on the CPU */
    struct tsr_cl_device *opencl;
    tsr_device_memory *device_memories;
    bool tunes_device;

    tsr_allocator allocator;
    tsr_block shared_scratch;
    tsr_block worker_scratch;

    int32_t threads;
    tsr_parallel_for parallel_for; /* unset if there is one thread */
    struct tsr_pool *pool;         /* behind parallel_for, unless the user gave their own */
    int32_t min_stripe_work;       /* in the units of tsr_plan_stripes() */

    tsr_error error;
};

/* The start of an object that owns device memory. Either it or the context may be destroyed first,
 * on any thread, so the last of the two to let go releases the object. */
typedef struct tsr_lease {
    tsr_allocator allocator;
    int32_t holders;
} tsr_lease;

static inline bool tsr_is_held_by_both(const tsr_lease *lease)
{
    return __atomic_load_n(&lease->holders, __ATOMIC_ACQUIRE) == 2;
}

static inline void tsr_let_go(tsr_lease *lease)
{
    if (lease && __atomic_sub_fetch(&lease->holders, 1, __ATOMIC_ACQ_REL) == 0)
        lease->allocator.release(lease->allocator.user, lease);
}

/* What the checks know of a device image's memory. The back end's own record starts with it. */
struct tsr_device_memory {
    tsr_device_memory *next; /* in the context's list */
    size_t bytes;
    void *mapping;    /* NULL unless it is mapped */
    tsr_lease *lease; /* of the object that it serves; or NULL */
};

/* Safe for any pointer, such as that of a destroyed image or of another context's. */
static inline bool tsr_owns_memory(const tsr_context *context, const tsr_device_memory *memory)
{
    const tsr_device_memory *each = context->device_memories;
    while (each && each != memory)
        each = each->next;
    return each != NULL;
}

#endif
