/* Questions about an operation by its name. */
#include "core/backend/operations.h"

#include "core/base/check.h"
#include "core/base/context.h"

#include <tarsier/tarsier.h>

typedef struct tsr_no_params {
    uint32_t size;
} tsr_no_params;
#define TSR_NO_DEFAULTS \
    {                   \
        0               \
    }

typedef struct operation {
    const char *name;
    bool needs_cpu;
    const void *defaults; /* which start with their size */
} operation;

#define ROW(name, needs_cpu, params, DEFAULTS) \
    {#name, needs_cpu, &(const tsr_##params##_params)TSR_##DEFAULTS##_DEFAULTS},
#define CPU_ROW(name, params, DEFAULTS) ROW(name, true, params, DEFAULTS)
#define ANY_ROW(name, params, DEFAULTS) ROW(name, false, params, DEFAULTS)
static const operation operations[] = {TSR_FOR_EACH_OPERATION(CPU_ROW, ANY_ROW, TSR_LEAVE_OUT)};

static const operation *find(const char *name)
{
    for (size_t i = 0; name && i < TSR_COUNT_OF(operations); i++)
        if (strcmp(name, operations[i].name) == 0)
            return &operations[i];
    return NULL;
}

bool tsr_context_supports(const tsr_context *context, const char *name)
{
    const operation *found = find(name);
    return context && found && !(found->needs_cpu && context->device);
}

tsr_status tsr_default_params(const char *name, void *params, size_t size)
{
    TSR_TRY(tsr_check_pointer(NULL, "name", name));
    TSR_TRY(tsr_check_pointer(NULL, "params", params));
    const operation *found = find(name);
    if (!found)
        return TSR_FAIL(NULL, TSR_ERROR_UNSUPPORTED, "there is no operation \"%s\"", name);
    uint32_t known = 0;
    memcpy(&known, found->defaults, sizeof known);
    if (known == 0)
        return TSR_FAIL(NULL, TSR_ERROR_INVALID, "%s takes no parameters", name);
    TSR_TRY(tsr_check_params_size(NULL, size, known));
    const uint32_t given = (uint32_t)size;
    memcpy(params, found->defaults, size);
    memcpy(params, &given, sizeof given);
    return TSR_OK;
}
