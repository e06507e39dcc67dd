#include "cl/ops/color/convert.h"

#include <stddef.h>

_Static_assert(sizeof(tsr_class_terms) == 5 * sizeof(cl_float4) && TSR_MAX_CLASSES == 32 &&
                   offsetof(tsr_classifier, candidates) == 32 * sizeof(tsr_class_terms),
               "classify.cl has its own declaration of tsr_classifier");

/* The checks allow no other overlap, so the same start means the same view. */
static bool is_in_place(const tsr_classify_job *job)
{
    const tsr_plane *source = job->source->planes, *labels = job->labels->planes;
    return job->source->memory == job->labels->memory && source->data == labels->data &&
           source->offset == labels->offset;
}

tsr_status tsr_cl_classify(tsr_context *context, const tsr_classify_job *job)
{
    const tsr_classifier *classifier = &job->model->classifier;
    const tsr_conversion conversion = tsr_plan_conversion(job->source, TSR_RGB);
    const cl_int8 gains = tsr_cl_gains_of(&conversion);
    const bool to_alpha = job->labels->format != TSR_GRAY8;

    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image labels =
        to_alpha ? tsr_cl_in_place(&call, job->labels)
                 : tsr_cl_output(&call, job->labels, tsr_image_window(job->labels));
    const tsr_cl_image source = is_in_place(job) ? labels : tsr_cl_input(&call, job->source);
    /* The terms alone decide every label, so they identify the rest. */
    cl_mem model = tsr_cl_recent_table(&call, "classifier", classifier, sizeof *classifier,
                                       sizeof classifier->terms);
    cl_mem limits = tsr_cl_recent_table(&call, "classifier_limits", job->limits, sizeof job->limits,
                                        sizeof job->limits);
    TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "classify", "classify", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(job->source, 4, 1, 50 + 40 * job->model->class_count),
                  TSR_CL_SOURCE(source, conversion, gains), TSR_CL_IMAGE(labels),
                  TSR_CL_INT(to_alpha), TSR_CL_BUFFER(model),
                  TSR_CL_AS(cl_uint, classifier->thin_classes), TSR_CL_BUFFER(limits));
    return tsr_cl_end(&call);
}
