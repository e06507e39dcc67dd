/* The view and the map that undo a lens. */
#include "core/base/check.h"
#include "core/base/context.h"
#include "core/base/portable_math.h"
#include "core/ops/geometry/map.h"
#include "core/ops/lens/optics.h"

#include <math.h>

#define LEAST_DEGREES 1.0f
#define MOST_DEGREES 175.0f
#define FISHEYE_DEGREES 120.0f

enum {
    SAMPLES_ON_A_SIDE = 32,
    BISECTIONS = 24
};

typedef struct undistortion {
    tsr_optics optics;
    tsr_pinhole pinhole;
} undistortion;

static tsr_xy place_of(const void *argument, tsr_xy pixel)
{
    const undistortion *view = argument;
    tsr_xy place = {(double)NAN, (double)NAN};
    tsr_optics_project(&view->optics, tsr_pinhole_unproject(&view->pinhole, pixel), &place);
    return place;
}

tsr_status tsr_map_from_lens(tsr_context *context, const tsr_lens *lens, const tsr_pinhole *pinhole,
                             const tsr_map_params *params, tsr_map **map)
{
    tsr_map_recipe recipe = {.place_of = place_of};
    TSR_TRY(tsr_begin_map(context, params, map, &recipe));
    tsr_error *error = &context->error;
    TSR_TRY(tsr_check_sized_lens(error, lens));
    TSR_TRY(tsr_pinhole_check(pinhole, error));
    TSR_TRY(tsr_check_int(error, "the pinhole's width", pinhole->width, 1, TSR_MAX_SIDE));
    TSR_TRY(tsr_check_int(error, "the pinhole's height", pinhole->height, 1, TSR_MAX_SIDE));

    const undistortion view = {tsr_optics_of(lens), *pinhole};
    recipe.argument = &view;
    recipe.sizes = (tsr_map_sizes){pinhole->width, pinhole->height, lens->width, lens->height};
    return tsr_build_map(context, &recipe, map);
}

/* The pinhole's focal lengths over the lens's. */
static double zoom_for(const tsr_lens *lens, float degrees)
{
    const double side = fmax(lens->width / lens->fx, lens->height / lens->fy);
    return side / 2 / tsr_tan((double)degrees * (TSR_PI / 360));
}

static void set_zoom(undistortion *view, double zoom)
{
    view->pinhole.fx = view->optics.lens.fx * zoom;
    view->pinhole.fy = view->optics.lens.fy * zoom;
}

/* Whether the view's outline lies in the picture, but for what a map rounds away. */
static bool is_filled(const undistortion *view)
{
    const double right = view->pinhole.width - 1, bottom = view->pinhole.height - 1, slack = 1e-3;
    for (int32_t i = 0; i < SAMPLES_ON_A_SIDE; i++) {
        const double part = (double)i / SAMPLES_ON_A_SIDE, rest = 1 - part;
        const tsr_xy outline[] = {
            {part * right, 0}, {right, part * bottom}, {rest * right, bottom}, {0, rest * bottom}};
        for (size_t side = 0; side < 4; side++) {
            const tsr_xy place = place_of(view, outline[side]);
            if (!(place.x > -slack && place.x < right + slack && place.y > -slack &&
                  place.y < bottom + slack))
                return false;
        }
    }
    return true;
}

/* With its centre outside the picture no zoom fills the view, and it keeps the lens's matrix. */
static double least_filled_zoom(undistortion *view)
{
    const tsr_lens *lens = &view->optics.lens;
    double wide = zoom_for(lens, lens->model == TSR_LENS_FISHEYE ? FISHEYE_DEGREES : MOST_DEGREES);
    double narrow = fmax(wide, 1) * 16;
    set_zoom(view, narrow);
    if (!is_filled(view))
        return 1;
    for (int32_t i = 0; i < BISECTIONS; i++) {
        const double middle = sqrt(wide * narrow);
        set_zoom(view, middle);
        *(is_filled(view) ? &narrow : &wide) = middle;
    }
    return fabs(narrow - 1) < 1e-4 ? 1 : narrow; /* so that an ideal lens gives an exact copy */
}

tsr_status tsr_pinhole_from_lens(tsr_context *context, const tsr_lens *lens,
                                 const tsr_pinhole_from_lens_params *params, tsr_pinhole *pinhole)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_pinhole_from_lens_params settings = TSR_PINHOLE_FROM_LENS_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    const float degrees = settings.field_of_view;
    if (degrees != 0)
        TSR_TRY(tsr_check_float(error, "field_of_view", degrees, LEAST_DEGREES, MOST_DEGREES));
    TSR_TRY(tsr_check_int(error, "keep_matrix", settings.keep_matrix, 0, 1));
    if (settings.keep_matrix && degrees != 0)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "keep_matrix leaves no field_of_view to choose");
    TSR_TRY(tsr_check_sized_lens(error, lens));
    TSR_TRY(tsr_check_pointer(error, "pinhole", pinhole));

    *pinhole = (tsr_pinhole){lens->width,
                             lens->height,
                             lens->fx,
                             lens->fy,
                             lens->cx,
                             lens->cy,
                             .rotation = {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    if (settings.keep_matrix)
        return TSR_OK;
    undistortion view = {tsr_optics_of(lens), *pinhole};
    set_zoom(&view, degrees != 0 ? zoom_for(lens, degrees) : least_filled_zoom(&view));
    *pinhole = view.pinhole;
    return TSR_OK;
}
