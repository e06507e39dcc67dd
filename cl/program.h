/* Programs and their kernels, as a context keeps them. */
#ifndef TARSIER_CL_PROGRAM_H
#define TARSIER_CL_PROGRAM_H

#include "cl/device.h"

enum {
    TSR_CL_MAX_SOURCE_PARTS = 6,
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
    cl_program handle;
    tsr_cl_kernel *kernels;
} tsr_cl_program;

struct tsr_cl_kernel {
    tsr_cl_kernel *next;
    const char *name;
    cl_kernel handle;
    int32_t group_limit; /* often below the device's, for a kernel with many registers */
};

#endif
