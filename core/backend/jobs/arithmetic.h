#ifndef TARSIER_CORE_BACKEND_JOBS_ARITHMETIC_H
#define TARSIER_CORE_BACKEND_JOBS_ARITHMETIC_H

#include "core/backend/kernels/arithmetic.h"

/* Calls of <tarsier/arithmetic.h> that have passed their checks. The destination may be a source.
 */

typedef struct tsr_combine_job {
    const tsr_image *a, *b, *destination;
    tsr_operator kind; /* unless one of the next two is set */
    const tsr_byte_blend *byte_blend;
    const tsr_deep_blend *deep_blend;
} tsr_combine_job;

typedef struct tsr_look_up_job {
    const tsr_image *source, *destination;
    const uint8_t *table;
} tsr_look_up_job;

typedef struct tsr_masked_copy_job {
    const tsr_image *source, *mask, *destination;
} tsr_masked_copy_job;

#endif
