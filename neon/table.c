/* This path's table: the scalar kernels, and in their place the vector ones that exist. So a kernel
 * can be added in plain C first. */
#include "core/scalar/table.h"
#include "neon/neon.h"

#include <generated/neon_groups.h> /* NEON_FOR_EACH_GROUP: those that have a file here */
#include <pthread.h>

/* Call it only where the processor has this path's instructions. */
const tsr_kernels *NEON_GROUP(table)(void);

static tsr_kernels table;

#define DECLARE(name)                                   \
    extern const tsr_##name##_kernels NEON_GROUP(name); \
    static tsr_##name##_kernels name##_group;
NEON_FOR_EACH_GROUP(DECLARE)

static void fill_table(void)
{
    table = tsr_scalar_table;
#define OVERRIDE(name)                                                           \
    name##_group = tsr_scalar_##name;                                            \
    tsr_override_kernels(&name##_group, &NEON_GROUP(name), sizeof name##_group); \
    table.name = &name##_group;
    NEON_FOR_EACH_GROUP(OVERRIDE)
}

const tsr_kernels *NEON_GROUP(table)(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return &table;
}
