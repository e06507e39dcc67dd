#include "core/ops/tracking/flow_search.h"

#include "core/ops/geometry/pyramid.h"

enum {
    COST_OF_WINDOW_PIXEL = 20, /* on one level */
    CONTRAST_SAMPLES = 16      /* along each side */
};

/* A coarse level only has to come within reach of the next. */
#define COARSE_EPSILON 0.1

/* Agreements, as in tsr_likeness. Blur, noise and JPEG's blocks spoil the finest level first, and a
 * coarser one then gives the better position. */
#define GOOD_AGREEMENT 0.8    /* no coarser level is asked */
#define SURE_AGREEMENT 0.6    /* see tsr_is_sure() */
#define LEAST_AGREEMENT 0.4   /* for a coarser level to be heard */
#define AGREEMENT_MARGIN 0.05 /* by which it must beat a finer one */

/* The standard deviation, in grey levels, below which a frame counts as dim. */
#define DIM_CONTRAST 30.0

/* In the unit of `min_eigenvalue`: slopes of about three grey levels a pixel, beyond any noise. */
#define STRONG_TEXTURE 0.01

/* In pixels: a match this near the neighbours' motion shares it. */
#define NEAR_EXPECTED 3.0

tsr_status tsr_run_searches(tsr_context *context, const tsr_flow_problem *problem, size_t count,
                            tsr_stripe_driver driver, const void *job)
{
    const tsr_flow_params *params = &problem->params;
    tsr_arena needed = {0};
    tsr_take_flow_patches(&needed, problem->kernels, params);
    const int32_t cost = COST_OF_WINDOW_PIXEL * params->window * params->window * params->levels;
    return tsr_run_on_points(context, count, cost, needed.used, driver, job);
}

tsr_flow_search tsr_begin_search(const tsr_flow_problem *problem, tsr_arena *scratch,
                                 tsr_flow_patches *patches)
{
    *patches = tsr_take_flow_patches(scratch, problem->kernels, &problem->params);
    return (tsr_flow_search){problem, patches, problem->from, problem->to, TSR_ANSWER_LEVELS};
}

double tsr_texture_floor(const tsr_pyramid *frame, const tsr_flow_params *params)
{
    const tsr_image *image = &frame->levels[tsr_min(frame->level_count, params->levels) > 1];
    int32_t total = 0, squares = 0;
    for (int32_t y = 0; y < CONTRAST_SAMPLES; y++) {
        const uint8_t *row =
            tsr_row(tsr_iterate(image), (2 * y + 1) * image->height / (2 * CONTRAST_SAMPLES));
        for (int32_t x = 0; x < CONTRAST_SAMPLES; x++) {
            const int32_t value = row[(2 * x + 1) * image->width / (2 * CONTRAST_SAMPLES)];
            total += value;
            squares += value * value;
        }
    }
    const double share = 1.0 / (CONTRAST_SAMPLES * CONTRAST_SAMPLES), mean = total * share;
    const double contrast = (squares * share - mean * mean) / (DIM_CONTRAST * DIM_CONTRAST);
    return (double)params->min_eigenvalue * (contrast < 1 ? contrast : 1);
}

int32_t tsr_coarsest_level(const tsr_flow_search *search)
{
    const tsr_flow_params *params = &search->problem->params;
    const tsr_pyramid *from = search->from;
    int32_t level =
        tsr_min(params->levels, tsr_min(from->level_count, search->to->level_count)) - 1;
    while (level > 0 &&
           tsr_min(from->levels[level].width, from->levels[level].height) < params->window)
        level--;
    return level;
}

static double held_within(double coordinate, int32_t side)
{
    if (coordinate < 0)
        return 0;
    return coordinate > side - 1 ? side - 1 : coordinate;
}

/* Takes and gives coordinates at full size. */
static tsr_level_match match_on(const tsr_flow_search *search, int32_t level, tsr_xy point,
                                tsr_xy guess, double epsilon)
{
    const double scale = 1.0 / (1 << level);
    tsr_level_match match =
        tsr_match_level(search->patches, &search->from->levels[level], &search->to->levels[level],
                        tsr_scale2(point, scale), tsr_scale2(guess, scale), epsilon);
    match.at = tsr_scale2(match.at, 1 << level);
    return match;
}

/* The same to full precision, and with the agreement. */
static tsr_flow_match answer_on(const tsr_flow_search *search, int32_t level, tsr_xy point,
                                tsr_xy guess)
{
    tsr_level_match found =
        match_on(search, level, point, guess, (double)search->problem->params.epsilon);
    tsr_flow_match match = {found.at, found.correlation, .outcome = found.outcome};
    found.at = tsr_scale2(found.at, 1.0 / (1 << level));
    if (found.outcome == TSR_FLOW_FOUND)
        match.agreement = tsr_match_agreement(search->patches, &search->to->levels[level], &found);
    return match;
}

/* Compares the ground that the finest level's window covers, on the next level, where there is far
 * less noise. */
static tsr_likeness compare_near_point(const tsr_flow_search *search, tsr_xy point, tsr_xy at)
{
    const int32_t side = tsr_max(3, (search->problem->params.window / 2 - 1) | 1);
    return tsr_compare_windows(search->patches, &search->from->levels[1], &search->to->levels[1],
                               tsr_scale2(point, 0.5), tsr_scale2(at, 0.5), side);
}

/* A coarse window also matches by what lies around the point, so the point itself must be neither
 * on plain ground nor covered. An edge will do, as the coarse window fixes the place along it. */
static tsr_flow_match confirm_near_point(const tsr_flow_search *search, tsr_xy point,
                                         tsr_flow_match coarse, tsr_flow_match finest)
{
    const tsr_likeness near = compare_near_point(search, point, coarse.at);
    /* On that level slopes are twice as steep. */
    const double corner = tsr_least_eigenvalue(near.shared) / 4;
    const double edge = (near.shared.xx + near.shared.yy) / 4;
    const double plain = search->problem->texture_floor;
    if (corner < 1.5 * plain && edge < 20 * plain)
        return finest;
    /* Smoothed windows correlate more readily, so more is asked where noise is no excuse. */
    const double least = (double)search->problem->params.min_correlation;
    if (least > 0 && edge > STRONG_TEXTURE && near.correlation < sqrt(least))
        coarse.outcome = TSR_FLOW_MISMATCH;
    coarse.correlation = near.correlation;
    return coarse;
}

/* `starts` has the place from which to search on each level. */
static tsr_flow_match ask_coarser_levels(const tsr_flow_search *search, tsr_xy point,
                                         tsr_flow_match finest, const tsr_xy *starts)
{
    const int32_t last = tsr_min(search->answer_levels - 1, tsr_coarsest_level(search));
    tsr_flow_match best = finest;
    bool is_coarser = false;
    for (int32_t level = 1; level < TSR_ANSWER_LEVELS; level++) {
        if (level > last || best.agreement >= GOOD_AGREEMENT)
            break;
        const tsr_flow_match match = answer_on(search, level, point, starts[level]);
        if (match.agreement >= LEAST_AGREEMENT &&
            match.agreement > best.agreement + AGREEMENT_MARGIN) {
            best = match;
            is_coarser = true;
        }
    }
    return is_coarser ? confirm_near_point(search, point, best, finest) : finest;
}

/* Gradients suffer more from noise and blur than values do, so less is asked of them, and no more
 * for a strict `min_correlation`. */
static bool looks_alike(const tsr_flow_match *match, float min_correlation)
{
    const double least_agreement = fmin(LEAST_AGREEMENT, 0.8 * (double)min_correlation);
    return (float)match->correlation >= min_correlation &&
           (min_correlation <= 0 || match->agreement >= least_agreement);
}

/* Where the picture is too strained for the next level to give the position, it can still vouch for
 * the finest level's, which noise has made look poor. */
static tsr_flow_match ask_witness(const tsr_flow_search *search, tsr_xy point,
                                  tsr_flow_match finest)
{
    if (finest.agreement >= LEAST_AGREEMENT || finest.outcome != TSR_FLOW_FOUND ||
        tsr_coarsest_level(search) == 0)
        return finest;
    const tsr_flow_match witness = answer_on(search, 1, point, finest.at);
    if (tsr_is_within(witness.at, finest.at, 1))
        finest.agreement = fmax(finest.agreement, witness.agreement);
    return finest;
}

/* The offsets keep noise and interpolation from ranking matches that are both all but perfect. */
static double residual_of(double finest_correlation, double next_correlation)
{
    return (1.005 - finest_correlation) * (1.05 - next_correlation);
}

tsr_flow_match tsr_search_levels(const tsr_flow_search *search, tsr_xy point, tsr_xy motion,
                                 int32_t top)
{
    const tsr_image *to = search->to->levels;
    tsr_xy at = {held_within(point.x + motion.x, to->width),
                 held_within(point.y + motion.y, to->height)};
    tsr_xy starts[TSR_ANSWER_LEVELS] = {at, at, at};
    double coarse_correlation = 0;
    for (int32_t level = tsr_min(top, tsr_coarsest_level(search)); level > 0; level--) {
        const tsr_level_match coarse = match_on(search, level, point, at, COARSE_EPSILON);
        /* Fine texture vanishes on a coarse level, which then has nothing to say. */
        if (coarse.outcome == TSR_FLOW_FOUND || coarse.outcome == TSR_FLOW_OUTSIDE)
            at = coarse.at;
        if (level < TSR_ANSWER_LEVELS)
            starts[level] = at;
        coarse_correlation = coarse.correlation;
    }
    tsr_flow_match match = answer_on(search, 0, point, at);
    const double residual = residual_of(match.correlation, coarse_correlation);
    if (search->answer_levels == 1)
        match = ask_witness(search, point, match);
    else if (match.outcome != TSR_FLOW_FLAT)
        match = ask_coarser_levels(search, point, match, starts);
    match.residual = residual;
    if (!tsr_lies_inside(match.at, to))
        match.outcome = TSR_FLOW_OUTSIDE;
    else if (match.outcome == TSR_FLOW_FOUND &&
             !looks_alike(&match, search->problem->params.min_correlation))
        match.outcome = TSR_FLOW_MISMATCH;
    return match;
}

bool tsr_is_sure(const tsr_flow_match *match)
{
    return match->outcome == TSR_FLOW_FOUND && match->agreement >= SURE_AGREEMENT;
}

bool tsr_is_clearly_better(const tsr_flow_match *match, const tsr_flow_match *other)
{
    return match->outcome == TSR_FLOW_FOUND && match->residual < 0.6 * other->residual;
}

tsr_flow_match tsr_search_with_hints(const tsr_flow_search *search, tsr_xy point,
                                     const tsr_flow_hints *hints)
{
    /* The fine levels go first: repeating texture can alias on coarse ones, and mislead. */
    tsr_flow_match best = tsr_search_levels(search, point, hints->expected, TSR_FINE_LEVEL);
    if (hints->has_neighbours && tsr_is_sure(&best) &&
        tsr_is_within(best.at, tsr_add2(point, hints->expected), NEAR_EXPECTED))
        return best;
    if (tsr_coarsest_level(search) <= TSR_FINE_LEVEL && !hints->has_neighbours)
        return best;
    const tsr_xy motions[] = {hints->expected, hints->guessed};
    const size_t count = tsr_is_within(motions[0], motions[1], NEAR_EXPECTED) ? 1 : 2;
    for (size_t i = 0; i < count; i++) {
        const tsr_flow_match match = tsr_search_levels(search, point, motions[i], TSR_MAX_LEVELS);
        if (tsr_is_clearly_better(&match, &best))
            best = match;
    }
    return best;
}
