#include "core/scalar/table.h"

#include <string.h>

#define GROUP_ADDRESS(name) &tsr_scalar_##name,
const tsr_kernels tsr_scalar_table = {TSR_FOR_EACH_KERNEL_GROUP(GROUP_ADDRESS)};

void tsr_override_kernels(void *group, const void *overrides, size_t bytes)
{
    void (*kernel)(void) = NULL;
    for (size_t offset = 0; offset < bytes; offset += sizeof kernel) {
        memcpy(&kernel, (const char *)overrides + offset, sizeof kernel);
        if (kernel)
            memcpy((char *)group + offset, &kernel, sizeof kernel);
    }
}
