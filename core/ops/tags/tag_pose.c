#include "core/base/check.h"
#include "core/base/context.h"
#include "core/ops/fitting/algebra.h"
#include "core/ops/fitting/planar_pose.h"

#include <tarsier/tags.h>

/* No corner is known better, in pixels. Two exact fits are then as ambiguous as can be. */
#define LEAST_ERROR 0.01

static bool find_poses(const tsr_lens *lens, const tsr_tag *tag, tsr_tag_pose_result *found)
{
    static const tsr_vector3 square[4] = {
        {-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}};
    const tsr_optics optics = tsr_optics_of(lens);
    return tsr_planar_poses(&optics, square, TSR_POINTS(tag->corners, 4), found->poses,
                            found->errors);
}

tsr_status tsr_tag_pose(tsr_context *context, const tsr_lens *lens, const tsr_tag *tag,
                        const tsr_tag_pose_params *params, tsr_tag_pose_result *result)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_tag_pose_params settings = TSR_TAG_POSE_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    if (!(settings.side >= 1e-6 && settings.side <= 1e6))
        return TSR_FAIL(error, TSR_ERROR_INVALID, "side is %g; it must be 1e-6 to 1e6",
                        settings.side);
    TSR_TRY(tsr_lens_check(lens, error));
    TSR_TRY(tsr_check_pointer(error, "tag", tag));
    TSR_TRY(tsr_check_pointer(error, "result", result));

    tsr_tag_pose_result found;
    memset(result, 0, sizeof *result);
    if (!find_poses(lens, tag, &found))
        return TSR_OK;
    result->is_found = 1;
    for (int32_t i = 0; i < 2; i++) {
        result->poses[i] = found.poses[i];
        result->poses[i].translation = tsr_scale3(found.poses[i].translation, settings.side);
        result->errors[i] = found.errors[i];
    }
    result->ambiguity = (found.errors[0] + LEAST_ERROR) / (found.errors[1] + LEAST_ERROR);
    return TSR_OK;
}
