/* Programs and their kernels, as a context keeps them. */
#ifndef TARSIER_CL_PROGRAM_H
#define TARSIER_CL_PROGRAM_H

#include "cl/runtime/device.h"

enum {
    TSR_CL_MAX_SOURCE_PARTS = 6,
    TSR_CL_TUNED_SIZES = 8,
    TSR_CL_MAX_OPTIONS = 256
};

/* A .cl file, embedded by embed.cmake: common.cl, the files that it includes, and itself. */
typedef struct tsr_cl_source {
    const char *file;
    cl_uint part_count;
    const char *parts[TSR_CL_MAX_SOURCE_PARTS];
} tsr_cl_source;

/* Ends with an entry without a name. */
extern const tsr_cl_source tsr_cl_sources[];

typedef struct tsr_cl_program {
    struct tsr_cl_program *next;
    const tsr_cl_source *source;
    char options[TSR_CL_MAX_OPTIONS];
    uint64_t key; /* in the cache */
    bool is_from_source;
    cl_program handle;
    tsr_cl_kernel *kernels;
} tsr_cl_program;

typedef struct tsr_cl_tuned {
    tsr_cl_size items, group;
} tsr_cl_tuned;

struct tsr_cl_kernel {
    tsr_cl_kernel *next;
    const char *name;
    cl_kernel handle;
    int32_t group_limit; /* often below the device's, for a kernel with many registers */
    uint64_t key;        /* of `tuned` in the cache */
    tsr_cl_tuned tuned[TSR_CL_TUNED_SIZES];
    int32_t newly_tuned; /* how many of the first were timed by this context */
};

void tsr_cl_release_programs(tsr_context *context);

#endif
