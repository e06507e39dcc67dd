/* The plain C kernels: the definition of every result, and what vector kernels call for the pixels
 * that do not fill a vector. */
#ifndef TARSIER_CORE_SCALAR_TABLE_H
#define TARSIER_CORE_SCALAR_TABLE_H

#include "core/backend/kernels.h"

extern const tsr_kernels tsr_scalar_table;

/* Copies the entries that are not NULL from one group of kernels over another of its type. */
void tsr_override_kernels(void *group, const void *overrides, size_t bytes);

#endif
