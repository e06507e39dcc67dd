#include "core/scalar/scalar.h"

#define GROUP_ADDRESS(name) &tsr_scalar_##name,
const tsr_kernels tsr_scalar_table = {TSR_FOR_EACH_KERNEL_GROUP(GROUP_ADDRESS)};
