#include "core/ops/arithmetic/operands.h"

#include "core/base/context.h"

tsr_status tsr_check_operand(tsr_context *context, const char *name, const tsr_image *source,
                             uint32_t formats, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_check_image(context, name, source, formats));
    TSR_TRY(tsr_check_companion(context, "destination", destination, TSR_FORMAT_BIT(source->format),
                                source));
    return tsr_check_same_or_disjoint(&context->error, "destination", destination, name, source);
}

tsr_status tsr_check_arithmetic_params(tsr_context *context, const tsr_arithmetic_params *params)
{
    tsr_arithmetic_params settings = TSR_ARITHMETIC_DEFAULTS;
    return tsr_read_params(&context->error, params, &settings, sizeof settings);
}
