/* The plain C kernels: the definition of every result, and what vector kernels call for the pixels
 * that do not fill a vector. */
#ifndef TARSIER_CORE_SCALAR_SCALAR_H
#define TARSIER_CORE_SCALAR_SCALAR_H

#include "core/backend/kernels.h"
#include "core/base/common.h"

#define TSR_DECLARE_SCALAR_GROUP(name) extern const tsr_##name##_kernels tsr_scalar_##name;
TSR_FOR_EACH_KERNEL_GROUP(TSR_DECLARE_SCALAR_GROUP)

extern const tsr_kernels tsr_scalar_table;

/* Copies the entries that are not NULL from one group of kernels over another of its type. */
void tsr_override_kernels(void *group, const void *overrides, size_t bytes);

#endif
