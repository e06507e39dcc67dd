/* What this build can run on this processor. */
#ifndef TARSIER_PLATFORM_CPU_H
#define TARSIER_PLATFORM_CPU_H

#include "core/backend/kernels.h"

#include <tarsier/context.h>

typedef struct tsr_cpu_path {
    tsr_backend backend;
    const char *name;
    const char *description;
    const tsr_kernels *(*kernels)(void);
    bool (*is_usable)(void); /* NULL if it always is */
} tsr_cpu_path;

/* The usable paths of a back end (of all, for TSR_BACKEND_AUTO), fastest first; then NULL. */
const tsr_cpu_path *tsr_cpu_path_at(tsr_backend backend, int32_t index);

#endif
