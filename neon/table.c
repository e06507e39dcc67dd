#include "neon/neon.h"

#define GROUP_ADDRESS(name) &NEON_GROUP(name),
const tsr_kernels NEON_GROUP(table) = {TSR_FOR_EACH_KERNEL_GROUP(GROUP_ADDRESS)};
