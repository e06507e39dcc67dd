#include "cl/ops/features/harris.h"

enum {
    TILE_ROWS = 8
};

tsr_cl_kernel *tsr_cl_scoring_kernel(tsr_cl_call *call, const char *file, const char *name,
                                     const tsr_scoring *scoring, int32_t margin)
{
    static const char *const inputs[] = {"GRADIENT=3", "GRADIENT=5", "GRADIENT=7",
                                         "GRADIENT_TYPE=short", "GRADIENT_TYPE=int"};
    const int32_t input = scoring->source ? tsr_index_of_size(scoring->gradient)
                                          : 3 + (scoring->dx->format == TSR_S32);
    const int32_t lead = margin + scoring->block / 2;
    return tsr_cl_find_kernel(call, file, name, "-DBLOCK=%d -DLEAD=%d -DCOLUMNS=%d -D%s",
                              scoring->block, lead, 4 + 2 * lead, inputs[input]);
}

tsr_status tsr_cl_harris(tsr_context *context, const tsr_harris_job *job)
{
    const tsr_scoring *scoring = &job->scoring;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image first = tsr_cl_input(&call, scoring->source ? scoring->source : scoring->dx);
    const tsr_cl_image second = scoring->source ? first : tsr_cl_input(&call, scoring->dy);
    const tsr_cl_image scores = tsr_cl_output(&call, job->scores, scoring->window);
    TSR_CL_LAUNCH(&call, tsr_cl_scoring_kernel(&call, "harris", "harris", scoring, 0),
                  tsr_cl_tiles(job->scores, 4, TILE_ROWS, tsr_cl_scoring_cost(scoring)),
                  TSR_CL_IMAGE(first), TSR_CL_IMAGE(second), TSR_CL_IMAGE(scores),
                  TSR_CL_BORDER(scoring->border, scoring->border_value),
                  TSR_CL_FLOAT(scoring->formula.k), TSR_CL_FLOAT(scoring->formula.scale),
                  TSR_CL_FLOAT(job->threshold), TSR_CL_INT(TILE_ROWS));
    return tsr_cl_end(&call);
}
