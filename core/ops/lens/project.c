/* Lists of points through a lens. */
#include "core/base/check.h"
#include "core/base/context.h"
#include "core/ops/fitting/algebra.h"
#include "core/ops/lens/optics.h"

#include <math.h>

#define NONE ((double)NAN)

static tsr_status check_results(tsr_error *error, const char *name, tsr_points results)
{
    if (results.coordinates == TSR_COORDINATES_INT32)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s must hold floats or doubles", name);
    return tsr_check_points(error, name, results);
}

static void mark(uint8_t *valid, size_t index, bool is_valid)
{
    if (valid)
        valid[index] = is_valid;
}

tsr_status tsr_project(tsr_context *context, const tsr_lens *lens, const tsr_vector3 *points,
                       const tsr_project_params *params, tsr_points pixels, uint8_t *valid)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_project_params settings = TSR_PROJECT_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_lens_check(lens, error));
    TSR_TRY(check_results(error, "pixels", pixels));
    if (pixels.count > 0)
        TSR_TRY(tsr_check_pointer(error, "points", points));

    const tsr_optics optics = tsr_optics_of(lens);
    for (size_t i = 0; i < pixels.count; i++) {
        const tsr_vector3 ray =
            settings.pose ? tsr_apply_pose(settings.pose, points[i]) : points[i];
        tsr_xy pixel = {NONE, NONE};
        mark(valid, i, tsr_optics_project(&optics, ray, &pixel));
        tsr_set_point(pixels, i, pixel);
    }
    return TSR_OK;
}

tsr_status tsr_unproject(tsr_context *context, const tsr_lens *lens, tsr_points pixels,
                         const tsr_unproject_params *params, tsr_vector3 *rays, uint8_t *valid)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_unproject_params settings = TSR_UNPROJECT_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_lens_check(lens, error));
    TSR_TRY(tsr_check_points(error, "pixels", pixels));
    if (pixels.count > 0)
        TSR_TRY(tsr_check_pointer(error, "rays", rays));

    const tsr_optics optics = tsr_optics_of(lens);
    for (size_t i = 0; i < pixels.count; i++) {
        rays[i] = (tsr_vector3){NONE, NONE, NONE};
        mark(valid, i, tsr_optics_unproject(&optics, tsr_point_at(pixels, i), &rays[i]));
    }
    return TSR_OK;
}

tsr_status tsr_undistort_points(tsr_context *context, const tsr_lens *lens, tsr_points pixels,
                                const tsr_undistort_points_params *params, tsr_points undistorted,
                                uint8_t *valid)
{
    static const tsr_pinhole normalising = {
        .fx = 1, .fy = 1, .rotation = {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_undistort_points_params settings = TSR_UNDISTORT_POINTS_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    const tsr_pinhole *pinhole = settings.pinhole ? settings.pinhole : &normalising;
    TSR_TRY(tsr_lens_check(lens, error));
    TSR_TRY(tsr_pinhole_check(pinhole, error));
    TSR_TRY(tsr_check_points(error, "pixels", pixels));
    TSR_TRY(check_results(error, "undistorted", undistorted));
    if (undistorted.count != pixels.count)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "undistorted has %zu points, but pixels has %zu",
                        undistorted.count, pixels.count);

    const tsr_optics optics = tsr_optics_of(lens);
    for (size_t i = 0; i < pixels.count; i++) {
        tsr_vector3 ray;
        tsr_xy result = {NONE, NONE};
        mark(valid, i,
             tsr_optics_unproject(&optics, tsr_point_at(pixels, i), &ray) &&
                 tsr_pinhole_project(pinhole, ray, &result));
        tsr_set_point(undistorted, i, result);
    }
    return TSR_OK;
}
