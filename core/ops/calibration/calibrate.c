/* Runs a calibration: chooses the views that count, and checks that they determine the lens. */
#include "core/ops/calibration/calibrate.h"
#include "core/base/check.h"
#include "core/base/portable_math.h"
#include "core/base/vector2.h"
#include "core/ops/calibration/chessboard.h"
#include "core/ops/fitting/algebra.h"

enum {
    MOST_ROUNDS = 16,
    OPTIONAL_UNKNOWNS = 2 /* the highest radial coefficients */
};

/* A view with more error than this share of its board's diagonal has its corners out of order. */
#define GROSS_ERROR 0.08
/* A view is bad with this many times the median's error, unless that is still a fine one. */
#define BAD_VIEW_FACTOR 3
#define FINE_ERROR 0.3

/* Beyond these, a result is refused. */
#define MOST_ERROR 0.003      /* of the picture's diagonal */
#define MOST_UNCERTAINTY 0.05 /* of the focal length */
#define LEAST_TILT_DEGREES 8  /* between some two views */

/* A coefficient is needed if the cost rises by more variances without it: four sigmas. */
#define NEEDED_GAIN 16

static const char tilt_advice[] =
    "tilt the board by 20 to 45 degrees, a different way in each view, and bring it closer";

static bool is_gross(const tsr_lens_fit *fit, int32_t view)
{
    const tsr_points corners = tsr_view_corners(fit, view);
    const double diagonal =
        tsr_distance2(tsr_point_at(corners, 0), tsr_point_at(corners, corners.count - 1));
    return !(fit->views[view].rms < GROSS_ERROR * diagonal);
}

/* The lower median of the views that are not gross. */
static double median_error(const tsr_lens_fit *fit)
{
    double *sorted = fit->parameters;
    int32_t count = 0;
    sorted[0] = 0;
    for (int32_t view = 0; view < fit->view_count; view++) {
        if (is_gross(fit, view))
            continue;
        int32_t place = count++;
        for (; place > 0 && sorted[place - 1] > fit->views[view].rms; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = fit->views[view].rms;
    }
    return sorted[tsr_max(count - 1, 0) / 2];
}

/* The worst views go first, since they spoil the errors of the others. */
static double error_limit(const tsr_lens_fit *fit)
{
    double limit = fmax(BAD_VIEW_FACTOR * median_error(fit), FINE_ERROR);
    for (int32_t view = 0; view < fit->view_count; view++)
        if (fit->views[view].is_used && !is_gross(fit, view))
            limit = fmax(limit, 0.7 * fit->views[view].rms);
    return limit;
}

/* True if the choice has changed. */
static bool choose_views(tsr_lens_fit *fit, double limit)
{
    bool has_changed = false;
    for (int32_t i = 0; i < fit->view_count; i++) {
        tsr_calibration_view *view = &fit->views[i];
        const bool is_good = view->rms <= limit && !is_gross(fit, i);
        has_changed |= is_good != view->is_used;
        view->is_used = is_good;
    }
    return has_changed;
}

static void start(tsr_lens_fit *fit)
{
    for (int32_t row = 0; row < fit->rows; row++)
        for (int32_t column = 0; column < fit->columns; column++)
            fit->board[row * fit->columns + column] = (tsr_vector3){column, row, 0};
    memset(fit->views, 0, (size_t)fit->view_count * sizeof *fit->views);
    fit->lens.cx = (fit->lens.width - 1) / 2.0;
    fit->lens.cy = (fit->lens.height - 1) / 2.0;
    fit->lens.fx = fit->lens.fy = tsr_search_focal_length(fit);
    tsr_pose_views(fit);
    choose_views(fit, HUGE_VAL);
    tsr_fit_lens(fit, TSR_FIRST_UNKNOWNS);
    tsr_pose_views(fit);
    choose_views(fit, HUGE_VAL);
}

static void fit_good_views(tsr_lens_fit *fit)
{
    const bool is_fisheye = fit->lens.model == TSR_LENS_FISHEYE;
    for (int32_t round = 1; tsr_used_views(fit) >= TSR_MIN_CALIBRATION_VIEWS; round++) {
        tsr_fit_lens(fit, is_fisheye ? TSR_FISHEYE_UNKNOWNS : TSR_PINHOLE_UNKNOWNS);
        if (round == MOST_ROUNDS)
            return;
        const bool has_new_pose = tsr_pose_views(fit);
        if (!choose_views(fit, error_limit(fit)) && !has_new_pose)
            return;
    }
}

static tsr_xy farthest_pixel(const tsr_lens *lens)
{
    return (tsr_xy){2 * lens->cx < lens->width ? lens->width - 1 : 0,
                    2 * lens->cy < lens->height ? lens->height - 1 : 0};
}

static bool folds_in_picture(const tsr_lens *lens)
{
    const tsr_optics optics = tsr_optics_of(lens);
    tsr_vector3 ray;
    return !tsr_optics_unproject(&optics, farthest_pixel(lens), &ray);
}

/* Where no board was seen, a coefficient that is mostly noise can turn the model back on itself. */
static void drop_needless_coefficients(tsr_lens_fit *fit)
{
    const int32_t all = fit->unknowns;
    const double most_cost = fit->cost + NEEDED_GAIN * tsr_corner_variance(fit);
    while (folds_in_picture(&fit->lens) && fit->cost <= most_cost &&
           fit->unknowns > all - OPTIONAL_UNKNOWNS)
        tsr_fit_lens(fit, fit->unknowns - 1);
    if (fit->unknowns < all && (fit->cost > most_cost || folds_in_picture(&fit->lens)))
        tsr_fit_lens(fit, all);
}

static double widest_tilt_degrees(const tsr_lens_fit *fit)
{
    double least_cosine = 1;
    for (const tsr_calibration_view *a = fit->views; a < fit->views + fit->view_count; a++)
        for (const tsr_calibration_view *b = fit->views; b < a && a->is_used; b++) {
            const double cosine =
                tsr_dot3(tsr_column3(a->pose.rotation, 2), tsr_column3(b->pose.rotation, 2));
            if (b->is_used)
                least_cosine = fmin(least_cosine, fabs(cosine));
        }
    return tsr_acos(least_cosine) * 180 / TSR_PI;
}

static double reach_of_corners(const tsr_lens_fit *fit)
{
    const tsr_xy center = {fit->lens.cx, fit->lens.cy};
    double farthest = 0;
    for (size_t i = 0; i < fit->corners.count; i++)
        if (fit->views[i / tsr_view_corners(fit, 0).count].is_used)
            farthest = fmax(farthest, tsr_squared_distance2(tsr_point_at(fit->corners, i), center));
    return sqrt(farthest / tsr_squared_distance2(farthest_pixel(&fit->lens), center));
}

static double rms_of(const tsr_lens_fit *fit)
{
    return sqrt(fit->cost / (tsr_used_views(fit) * fit->columns * fit->rows));
}

/* With columns and rows swapped, one of the first two rows holds the jump back to a row's start. */
static bool has_broken_rows(const tsr_lens_fit *fit)
{
    for (int32_t i = 1; i < 2 * fit->columns - 1; i++) {
        if (i % fit->columns == 0 || (i + 1) % fit->columns == 0)
            continue;
        const tsr_xy a = tsr_point_at(fit->corners, (size_t)i - 1);
        const tsr_xy b = tsr_point_at(fit->corners, (size_t)i);
        const tsr_xy c = tsr_point_at(fit->corners, (size_t)i + 1);
        if (tsr_dot2(tsr_subtract2(b, a), tsr_subtract2(c, b)) < 0)
            return true;
    }
    return false;
}

static tsr_status require_fit(tsr_error *error, const tsr_lens_fit *fit)
{
    const tsr_lens *lens = &fit->lens;
    const char *model = lens->model == TSR_LENS_FISHEYE ? "fisheye" : "pinhole";
    const char *advice =
        has_broken_rows(fit)
            ? "the corners are not in rows of that length; check that columns and rows are not "
              "swapped"
            : "check that the board is flat, and that zoom and focus stay the same";
    const int32_t used = tsr_used_views(fit);
    if (used < TSR_MIN_CALIBRATION_VIEWS || 2 * used < fit->view_count)
        return TSR_FAIL(error, TSR_NO_VALUE, "only %d of the %d views fit one %s lens; %s", used,
                        fit->view_count, model, advice);
    const double diagonal = tsr_distance2((tsr_xy){0, 0}, (tsr_xy){lens->width, lens->height});
    if (!(rms_of(fit) < fmax(MOST_ERROR * diagonal, 1)) || tsr_lens_check(lens, NULL) != TSR_OK)
        return TSR_FAIL(error, TSR_NO_VALUE,
                        "no %s lens fits the views: the best is off by %.3g pixels; %s", model,
                        rms_of(fit), advice);
    return TSR_OK;
}

static tsr_status require_certainty(tsr_error *error, const tsr_lens_fit *fit,
                                    tsr_lens_uncertainty *unsure)
{
    if (widest_tilt_degrees(fit) < LEAST_TILT_DEGREES)
        return TSR_FAIL(error, TSR_NO_VALUE,
                        "the views do not determine the lens, since the board faces the same way "
                        "in all; %s",
                        tilt_advice);
    if (!tsr_lens_fit_uncertainty(fit, unsure))
        return TSR_FAIL(error, TSR_NO_VALUE, "the views do not determine the lens; %s",
                        tilt_advice);
    const double focal = fmax(unsure->fx / fit->lens.fx, unsure->fy / fit->lens.fy);
    const double center = fmax(unsure->cx, unsure->cy);
    if (!(focal < MOST_UNCERTAINTY && center < MOST_UNCERTAINTY * fit->lens.fx))
        return TSR_FAIL(error, TSR_NO_VALUE,
                        "the views leave the focal length uncertain by %.1f%% and the centre by "
                        "%.0f pixels; add more, %s",
                        100 * focal, center, tilt_advice);
    return TSR_OK;
}

static tsr_status solve(tsr_context *context, tsr_lens_fit *fit, tsr_lens_uncertainty *uncertainty)
{
    tsr_arena arena = {0};
    tsr_take_lens_fit(&arena, fit);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    tsr_take_lens_fit(&arena, fit);
    start(fit);
    fit_good_views(fit);
    TSR_TRY(require_fit(&context->error, fit));
    drop_needless_coefficients(fit);
    return require_certainty(&context->error, fit, uncertainty);
}

/* Results are stored by members over zeros, so that their padding has the same bits too. */
static void store_lens(const tsr_lens_fit *fit, tsr_calibration *calibration)
{
    memset(calibration, 0, sizeof *calibration);
    tsr_lens *lens = &calibration->lens;
    lens->width = fit->lens.width, lens->height = fit->lens.height;
    lens->model = fit->lens.model;
    lens->fx = fit->lens.fx, lens->fy = fit->lens.fy;
    lens->cx = fit->lens.cx, lens->cy = fit->lens.cy;
    memcpy(lens->distortion, fit->lens.distortion, sizeof lens->distortion);
    calibration->rms = rms_of(fit);
    calibration->reach = reach_of_corners(fit);
    calibration->used_views = (size_t)tsr_used_views(fit);
}

static void store_views(const tsr_lens_fit *fit, double square, tsr_calibration_view *views)
{
    memcpy(views, fit->views, (size_t)fit->view_count * sizeof *views);
    for (int32_t i = 0; i < fit->view_count; i++)
        views[i].pose.translation = tsr_scale3(views[i].pose.translation, square);
}

tsr_status tsr_check_calibration(tsr_error *error, int32_t width, int32_t height, int32_t columns,
                                 int32_t rows, tsr_lens_model model)
{
    TSR_TRY(tsr_check_int(error, "width", width, 1, TSR_MAX_SIDE));
    TSR_TRY(tsr_check_int(error, "height", height, 1, TSR_MAX_SIDE));
    TSR_TRY(tsr_check_board(error, columns, rows));
    return tsr_check_int(error, "model", (int32_t)model, TSR_LENS_PINHOLE, TSR_LENS_FISHEYE);
}

static tsr_status check_views(tsr_error *error, tsr_points corners, size_t per_view)
{
    const size_t views = corners.count / per_view;
    if (corners.count % per_view != 0)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "there are %zu corners, but each view has %zu",
                        corners.count, per_view);
    if (views > TSR_MAX_CALIBRATION_VIEWS)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "there are %zu views; the most is %d", views,
                        TSR_MAX_CALIBRATION_VIEWS);
    TSR_TRY(tsr_check_finite_points(error, "corners", corners));
    if (views < TSR_MIN_CALIBRATION_VIEWS)
        return TSR_FAIL(error, TSR_NO_VALUE,
                        "a lens needs at least %d views of the board, and 12 or more are best; "
                        "there %s %zu",
                        TSR_MIN_CALIBRATION_VIEWS, views == 1 ? "is" : "are", views);
    return TSR_OK;
}

tsr_status tsr_calibrate(tsr_context *context, tsr_points corners, int32_t width, int32_t height,
                         const tsr_calibrate_params *params, tsr_calibration *calibration,
                         tsr_calibration_view *views)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_calibrate_params own = TSR_CALIBRATE_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &own, sizeof own));
    TSR_TRY(tsr_check_calibration(error, width, height, own.columns, own.rows, own.model));
    if (!(own.square >= 1e-6 && own.square <= 1e6))
        return TSR_FAIL(error, TSR_ERROR_INVALID, "square is %g; it must be 1e-6 to 1e6",
                        own.square);
    TSR_TRY(tsr_check_pointer(error, "calibration", calibration));
    const size_t per_view = (size_t)own.columns * (size_t)own.rows;
    TSR_TRY(check_views(error, corners, per_view));

    tsr_lens_fit fit = {corners, own.columns, own.rows, (int32_t)(corners.count / per_view),
                        .lens = {width, height, .model = own.model}};
    tsr_lens_uncertainty uncertainty;
    TSR_TRY(solve(context, &fit, &uncertainty));
    store_lens(&fit, calibration);
    calibration->uncertainty = uncertainty;
    if (views)
        store_views(&fit, own.square, views);
    return TSR_OK;
}
