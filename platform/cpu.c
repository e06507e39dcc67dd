#include "platform/cpu.h"

#include "core/base/common.h"
#include "core/scalar/table.h"

const tsr_kernels *tsr_neon_table(void);

#if defined(TSR_WITH_NEON) && defined(__x86_64__)
const tsr_kernels *tsr_neon_v3_table(void);

/* The parts of x86-64-v3 that the path is compiled for. */
static bool has_x86_64_v3(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}
#elif defined(TSR_WITH_NEON) && defined(__arm__)
#include <sys/auxv.h>

static bool has_neon(void)
{
    return (getauxval(AT_HWCAP) & HWCAP_ARM_NEON) != 0;
}
#endif

static const tsr_kernels *scalar_table(void)
{
    return &tsr_scalar_table;
}

static const tsr_cpu_path paths[] = {
#if defined(TSR_WITH_NEON) && defined(__x86_64__)
    {TSR_BACKEND_NEON, "x86-64-v3", "NEON through SIMDe, with AVX2", tsr_neon_v3_table,
     has_x86_64_v3},
    {TSR_BACKEND_NEON, "x86-64", "NEON through SIMDe, with SSE2", tsr_neon_table, NULL},
#elif defined(TSR_WITH_NEON) && defined(__arm__)
    {TSR_BACKEND_NEON, "armv7", "native NEON, 32 bits", tsr_neon_table, has_neon},
#elif defined(TSR_WITH_NEON)
    {TSR_BACKEND_NEON, "aarch64", "native NEON, 64 bits", tsr_neon_table, NULL},
#endif
    {TSR_BACKEND_SCALAR, "scalar", "plain C", scalar_table, NULL},
};

const tsr_cpu_path *tsr_cpu_path_at(tsr_backend backend, int32_t index)
{
    int32_t found = 0;
    for (size_t i = 0; i < TSR_COUNT_OF(paths); i++) {
        const tsr_cpu_path *path = &paths[i];
        const bool wanted = backend == TSR_BACKEND_AUTO || backend == path->backend;
        if (wanted && (!path->is_usable || path->is_usable()) && found++ == index)
            return path;
    }
    return NULL;
}
