/* The least squares of a calibration, and how sure their result is. */
#include "core/ops/calibration/calibrate.h"
#include "core/ops/fitting/least_squares.h"

#include <math.h>
#include <string.h>

enum {
    MOST_UNKNOWNS = TSR_PINHOLE_UNKNOWNS,
    POSE_UNKNOWNS = 6,
    ITERATIONS = 100,
    LEAST_JACKKNIFE_VIEWS = 6,
    MOST_JACKKNIFE_GROUPS = 12,
    JACKKNIFE_ITERATIONS = 3,
    NO_GROUP = -1
};

/* In pixels. Blur shifts a curved edge alike in all views, so the lens absorbs that error and the
 * residuals do not show it. */
#define HIDDEN_ERROR 0.02

/* The numbers of a lens as one array, in the order of tsr_lens_uncertainty. */
enum {
    FX,
    FY,
    CX,
    CY,
    K,
    NUMBERS = K + TSR_LENS_COEFFICIENTS
};

typedef struct unknown {
    int8_t number;
    int8_t power; /* of the squared radius that it multiplies */
} unknown;

static const unknown orders[][MOST_UNKNOWNS] = {
    [TSR_LENS_PINHOLE] = {{FX, 0},
                          {K, 1},
                          {CX, 0},
                          {CY, 0},
                          {FY, 0},
                          {K + 2, 0},
                          {K + 3, 0},
                          {K + 1, 2},
                          {K + 4, 3}},
    [TSR_LENS_FISHEYE] = {
        {FX, 0}, {K, 1}, {CX, 0}, {CY, 0}, {FY, 0}, {K + 1, 2}, {K + 2, 3}, {K + 3, 4}}};

/* One run of the solver. A view's own parameters are a step from the pose that the fit has. */
typedef struct adjustment {
    const tsr_lens_fit *fit;
    const unknown *order;
    double units[MOST_UNKNOWNS]; /* keep a narrow lens's derivatives clear of rounding */
    tsr_sightings board;
    tsr_least_squares problem;
} adjustment;

void tsr_take_lens_fit(tsr_arena *arena, tsr_lens_fit *fit)
{
    const uint64_t views = (uint64_t)fit->view_count;
    const int32_t corners = fit->columns * fit->rows;
    fit->board = tsr_take(arena, (uint64_t)corners, sizeof *fit->board);
    fit->views = tsr_take(arena, views, sizeof *fit->views);
    fit->chosen = tsr_take(arena, views, sizeof *fit->chosen);
    fit->parameters = tsr_take(arena, MOST_UNKNOWNS + POSE_UNKNOWNS * views, sizeof(double));
    fit->solver =
        tsr_take(arena, TSR_LEAST_SQUARES_DOUBLES(MOST_UNKNOWNS, POSE_UNKNOWNS, views, 2 * corners),
                 sizeof(double));
}

static tsr_lens lens_at(const adjustment *run, const double *shared)
{
    double numbers[NUMBERS] = {
        [FY] = shared[0], [CX] = run->fit->lens.cx, [CY] = run->fit->lens.cy};
    for (int32_t i = 0; i < run->fit->unknowns; i++)
        numbers[run->order[i].number] = shared[i] * run->units[i];
    tsr_lens lens = run->fit->lens;
    lens.fx = numbers[FX];
    lens.fy = numbers[FY];
    lens.cx = numbers[CX];
    lens.cy = numbers[CY];
    memcpy(lens.distortion, numbers + K, sizeof lens.distortion);
    return lens;
}

static tsr_pose pose_at(const adjustment *run, int32_t block, const double *own)
{
    double step[TSR_MAX_FREEDOM] = {0};
    memcpy(step, own, POSE_UNKNOWNS * sizeof *own);
    tsr_pose pose = run->fit->views[run->fit->chosen[block]].pose;
    tsr_move_pose(&run->board, step, &pose);
    return pose;
}

static int32_t residuals_of(const void *data, int32_t block, const double *shared,
                            const double *own, double *residuals)
{
    const adjustment *run = data;
    const tsr_optics optics = {lens_at(run, shared), HUGE_VAL};
    const tsr_pose pose = pose_at(run, block, own);
    const tsr_sightings view = {&optics, run->fit->board,
                                .pixels = tsr_view_corners(run->fit, run->fit->chosen[block])};
    for (size_t i = 0; i < view.pixels.count; i++) {
        const tsr_xy miss = tsr_reprojection_residual(&view, &pose, (uint32_t)i);
        residuals[2 * i] = miss.x;
        residuals[2 * i + 1] = miss.y;
    }
    if (!(optics.lens.fx > 1 && optics.lens.fy > 1))
        residuals[0] = HUGE_VAL;
    return run->problem.max_residuals;
}

static void start_from_lens(adjustment *run)
{
    const tsr_lens *lens = &run->fit->lens;
    double numbers[NUMBERS] = {lens->fx, lens->fy, lens->cx, lens->cy};
    memcpy(numbers + K, lens->distortion, sizeof lens->distortion);
    const double per_radius = fmax(2 * lens->fx / tsr_max(lens->width, lens->height), 1);
    for (int32_t i = 0; i < run->fit->unknowns; i++) {
        run->units[i] = 1;
        for (int32_t power = 0; power < run->order[i].power; power++)
            run->units[i] *= per_radius * per_radius;
        run->fit->parameters[i] = numbers[run->order[i].number] / run->units[i];
    }
}

/* For the used views but one group, of `groups`. Neighbours share a group, since the pictures of
 * a burst share their errors. */
static void set_up(adjustment *run, const tsr_lens_fit *fit, int32_t groups, int32_t left_out)
{
    const int32_t corners = fit->columns * fit->rows;
    *run = (adjustment){fit, orders[fit->lens.model], .board = {.points = fit->board}};
    tsr_survey_points(&run->board, (tsr_selection){NULL, (uint32_t)corners});
    start_from_lens(run);
    const int32_t used = tsr_used_views(fit);
    int32_t blocks = 0;
    for (int32_t view = 0, dealt = 0; view < fit->view_count; view++)
        if (fit->views[view].is_used && dealt++ * groups / used != left_out)
            fit->chosen[blocks++] = view;
    memset(fit->parameters + fit->unknowns, 0, (size_t)blocks * POSE_UNKNOWNS * sizeof(double));
    run->problem = (tsr_least_squares){
        .residuals = residuals_of,
        .data = run,
        .shared_count = fit->unknowns,
        .own_count = POSE_UNKNOWNS,
        .block_count = blocks,
        .max_residuals = 2 * corners,
        .max_iterations = left_out == NO_GROUP ? ITERATIONS : JACKKNIFE_ITERATIONS,
        .tolerance = fit->unknowns == TSR_FIRST_UNKNOWNS ? 1e-3 : 1e-4 / (corners * blocks + 1)};
}

void tsr_fit_lens(tsr_lens_fit *fit, int32_t unknowns)
{
    adjustment run;
    fit->unknowns = unknowns;
    set_up(&run, fit, 1, NO_GROUP);
    fit->cost = tsr_minimize(&run.problem, fit->parameters, fit->solver);
    for (int32_t block = 0; block < run.problem.block_count; block++) {
        const double *own = fit->parameters + unknowns + block * POSE_UNKNOWNS;
        const int32_t count = residuals_of(&run, block, fit->parameters, own, fit->solver);
        double sum = 0;
        for (int32_t i = 0; i < count; i++)
            sum += fit->solver[i] * fit->solver[i];
        tsr_calibration_view *view = &fit->views[fit->chosen[block]];
        view->pose = pose_at(&run, block, own);
        view->rms = isfinite(sum) ? sqrt(2 * sum / count) : HUGE_VAL;
    }
    fit->lens = lens_at(&run, fit->parameters);
}

double tsr_corner_variance(const tsr_lens_fit *fit)
{
    const int32_t freedom = tsr_used_views(fit) * (2 * fit->columns * fit->rows - POSE_UNKNOWNS);
    return fit->cost / (freedom - fit->unknowns);
}

/* The covariance takes each corner's error to be independent. But a bent or shaken board errs as a
 * whole, which shows in how the lens moves when views are left out. */
static void find_jackknife_variances(const tsr_lens_fit *fit, double variances[MOST_UNKNOWNS])
{
    const int32_t groups = tsr_min(tsr_used_views(fit), MOST_JACKKNIFE_GROUPS);
    for (int32_t group = 0; group < groups; group++) {
        adjustment run;
        double whole[MOST_UNKNOWNS];
        set_up(&run, fit, groups, group);
        memcpy(whole, fit->parameters, sizeof whole);
        tsr_minimize(&run.problem, fit->parameters, fit->solver);
        for (int32_t i = 0; i < fit->unknowns; i++) {
            const double shift = fit->parameters[i] - whole[i];
            variances[i] += shift * shift * (groups - 1) / groups;
        }
    }
}

bool tsr_lens_fit_uncertainty(const tsr_lens_fit *fit, tsr_lens_uncertainty *uncertainty)
{
    adjustment run;
    double covariance[MOST_UNKNOWNS * MOST_UNKNOWNS];
    set_up(&run, fit, 1, NO_GROUP);
    if (!tsr_shared_covariance(&run.problem, fit->parameters, fit->solver, covariance))
        return false;
    double jackknife[MOST_UNKNOWNS] = {0};
    if (tsr_used_views(fit) >= LEAST_JACKKNIFE_VIEWS)
        find_jackknife_variances(fit, jackknife);
    const double noise = tsr_corner_variance(fit) + HIDDEN_ERROR * HIDDEN_ERROR;
    double deviations[NUMBERS] = {0};
    for (int32_t i = 0; i < fit->unknowns; i++) {
        const double variance = covariance[i * fit->unknowns + i] * noise;
        deviations[run.order[i].number] = sqrt(fmax(variance, jackknife[i])) * run.units[i];
    }
    *uncertainty =
        (tsr_lens_uncertainty){deviations[FX], deviations[FY], deviations[CX], deviations[CY], {0}};
    memcpy(uncertainty->distortion, deviations + K, sizeof uncertainty->distortion);
    return true;
}
