#include <tarsier/arithmetic.h>

#include "core/backend/device.h"
#include "core/backend/kernels.h"
#include "core/base/check.h"

#define FORMATS (TSR_FORMAT_BIT(TSR_GRAY8) | TSR_FORMAT_BIT(TSR_GRAY16) | TSR_RGB_FORMATS)

enum {
    PIXEL_COST = 1
};

tsr_status tsr_absdiff(tsr_context *context, const tsr_image *a, const tsr_image *b,
                       const tsr_arithmetic_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_arithmetic_params settings = TSR_ARITHMETIC_DEFAULTS;
    TSR_TRY(tsr_require_cpu(context, "the absolute difference"));
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_image(context, "a", a, FORMATS));
    TSR_TRY(tsr_check_companion(context, "b", b, TSR_FORMAT_BIT(a->format), a));
    TSR_TRY(tsr_check_companion(context, "destination", destination, TSR_FORMAT_BIT(a->format), a));
    TSR_TRY(tsr_check_same_or_disjoint(error, "destination", destination, "a", a));
    TSR_TRY(tsr_check_same_or_disjoint(error, "destination", destination, "b", b));

    const tsr_absdiff_kernels *kernels = context->kernels->absdiff;
    const tsr_pointwise_job job = {a->format == TSR_GRAY16 ? kernels->u16 : kernels->u8,
                                   NULL,
                                   {a, b},
                                   destination,
                                   PIXEL_COST};
    return tsr_run_pointwise(context, &job);
}
