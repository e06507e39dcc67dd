/* The table through which drivers reach a CPU back end.
 *
 * Each group NAME is a struct of nothing but function pointers, tsr_NAME_kernels, declared in
 * kernels/NAME.h beside tsr_scalar_NAME. core/scalar/FAMILY/NAME.c defines the results.
 * neon/FAMILY/NAME.c gives the same bits faster, and tests/kernels/FAMILY/NAME.c compares the two;
 * where that file or one of its entries is left out, the scalar kernel runs. A kernel sees row
 * pointers and a count, touches nothing outside what its comment names, and accepts any count from
 * 0 up. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_H
#define TARSIER_CORE_BACKEND_KERNELS_H

#include <generated/kernel_groups.h> /* TSR_FOR_EACH_KERNEL_GROUP, from the files of kernels/ */

#define TSR_GROUP_FIELD(name) const tsr_##name##_kernels *name;
typedef struct tsr_kernels {
    TSR_FOR_EACH_KERNEL_GROUP(TSR_GROUP_FIELD)
} tsr_kernels;

#endif
