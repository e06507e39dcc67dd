/* The absolute difference of two sources, for tsr_run_pointwise(). */
#ifndef TARSIER_CORE_BACKEND_KERNELS_ABSDIFF_H
#define TARSIER_CORE_BACKEND_KERNELS_ABSDIFF_H

#include "core/base/pointwise.h"

typedef struct tsr_absdiff_kernels {
    tsr_pointwise_kernel u8, u16;
} tsr_absdiff_kernels;

extern const tsr_absdiff_kernels tsr_scalar_absdiff;

#endif
