#include "core/ops/flow_search.h"

#include "core/ops/pyramid.h"

#include <string.h>

/* A coarse level only has to come within reach of the next. */
#define COARSE_EPSILON 0.1

/* From a mean of squared differences in patch units to OpenCV's eigenvalues: the slope in grey
 * levels, squared, over 1,024. */
#define EIGENVALUE_UNIT (1024.0 * 4 * TSR_PATCH_LEVEL * TSR_PATCH_LEVEL)

_Static_assert(TSR_PYRAMID_MARGIN >= TSR_MAX_WINDOW + 16, "a patch's row may hang over the side");

/* The first frame's window, over the pixels that count. */
typedef struct window_model {
    double share;         /* of one pixel */
    double total, spread; /* the sum of the values, and of their squared distances from the mean */
    tsr_vector gradient_total;
    tsr_vector explained; /* the multiple of the values that each gradient holds */
    tsr_tensor tensor;    /* of what is left of the gradients */
} window_model;

typedef struct level_match {
    tsr_vector at;
    double correlation, gain; /* of the second window against the first */
    tsr_flow_outcome outcome;
    window_model model;
} level_match;

/* Zeroed, because kernels also read the values that the mask then hides. */
static int16_t *take_patch(tsr_arena *arena, size_t count)
{
    int16_t *patch = tsr_take(arena, count, sizeof *patch);
    return patch ? memset(patch, 0, count * sizeof *patch) : NULL;
}

tsr_flow_search tsr_take_flow_search(tsr_arena *arena, const tsr_kernels *kernels,
                                     const tsr_flow_params *params)
{
    tsr_flow_search search = {.kernels = kernels->flow, .params = params};
    search.pitch = tsr_round_up(params->window + 2, 8);
    search.count = (size_t)tsr_round_up(search.pitch * params->window, 16);
    const size_t with_halo = search.count + 2 * ((size_t)search.pitch + 1);
    search.first = take_patch(arena, with_halo);
    search.second = take_patch(arena, with_halo);
    search.second_dx = take_patch(arena, search.count);
    search.second_dy = take_patch(arena, search.count);
    search.dx = take_patch(arena, search.count);
    search.dy = take_patch(arena, search.count);
    search.mask = take_patch(arena, search.count);
    return search;
}

/* What is left of `part` of a window if the image must hold each pixel and `halo` more around. */
static tsr_window part_inside(const tsr_flow_search *search, tsr_window part,
                              const tsr_image *image, const tsr_anchor *anchor, int32_t halo)
{
    const int32_t left = anchor->pixel.x - search->params->window / 2;
    const int32_t top = anchor->pixel.y - search->params->window / 2;
    return (tsr_window){tsr_max(part.x0, halo - left), tsr_max(part.y0, halo - top),
                        tsr_min(part.x1, image->width - 1 - halo - left),
                        tsr_min(part.y1, image->height - 1 - halo - top)};
}

/* Samples the rows of `part`, and `halo` more pixels around them. */
static void sample(const tsr_flow_search *search, tsr_window part, const tsr_image *image,
                   const tsr_anchor *anchor, int32_t halo, int16_t *patch)
{
    const int32_t reach = search->params->window / 2 + halo;
    const int32_t height = tsr_window_height(part) + 2 * halo;
    const tsr_iterator rows = tsr_iterate(image);
    const uint8_t *row = tsr_row(rows, anchor->pixel.y - reach + part.y0);
    search->kernels->sample(row + (anchor->pixel.x - reach), rows.stride, anchor->fraction.x,
                            anchor->fraction.y, patch + part.y0 * search->pitch, (size_t)height,
                            (size_t)search->pitch);
}

static bool is_masked_to(const tsr_flow_search *search, tsr_window part)
{
    return memcmp(&search->masked, &part, sizeof part) == 0;
}

static void mask_to(tsr_flow_search *search, tsr_window part)
{
    if (is_masked_to(search, part))
        return;
    search->masked = part;
    memset(search->mask, 0, search->count * sizeof *search->mask);
    for (int32_t y = part.y0; y < part.y1; y++)
        memset(search->mask + y * search->pitch + part.x0, UINT8_MAX,
               (size_t)tsr_window_width(part) * sizeof *search->mask);
}

/* The window's first pixel in a patch that was sampled with a halo. */
static const int16_t *past_halo(const tsr_flow_search *search, const int16_t *patch)
{
    return patch + search->pitch + 1;
}

static tsr_flow_sums correlate(const tsr_flow_search *search, const int16_t *patch)
{
    const tsr_flow_template with = {past_halo(search, search->first), search->dx, search->dy,
                                    search->mask};
    return search->kernels->correlate(patch, &with, search->count);
}

/* The sum of the products of two patches, each less its mean. */
static double centred(const window_model *model, int64_t products, double total, double other_total)
{
    return (double)products - total * other_total * model->share;
}

static double least_eigenvalue(tsr_tensor m)
{
    return (m.xx + m.yy - sqrt((m.xx - m.yy) * (m.xx - m.yy) + 4 * m.xy * m.xy)) / 2;
}

/* Masks the window to `part`. False if that has too little texture to be followed. */
static bool fit_model(tsr_flow_search *search, tsr_window part, window_model *model)
{
    mask_to(search, part);
    const tsr_flow_sums values = correlate(search, past_halo(search, search->first));
    const tsr_flow_sums dx = correlate(search, search->dx);
    const tsr_flow_sums dy = correlate(search, search->dy);
    const tsr_vector totals = {(double)dx.total, (double)dy.total};
    model->share = 1.0 / (tsr_window_width(part) * tsr_window_height(part));
    model->total = (double)values.total;
    model->gradient_total = totals;
    model->spread = centred(model, values.squares, model->total, model->total);
    if (model->spread < 0.5)
        return false;
    const tsr_vector shared = {centred(model, dx.values, totals.x, model->total),
                               centred(model, dy.values, totals.y, model->total)};
    model->explained = (tsr_vector){shared.x / model->spread, shared.y / model->spread};
    const tsr_tensor m = {centred(model, dx.dx, totals.x, totals.x) - model->explained.x * shared.x,
                          centred(model, dx.dy, totals.x, totals.y) - model->explained.x * shared.y,
                          centred(model, dy.dy, totals.y, totals.y) -
                              model->explained.y * shared.y};
    model->tensor = m;
    return tsr_is_solvable(m) && least_eigenvalue(m) * model->share >=
                                     (double)search->params->min_eigenvalue * EIGENVALUE_UNIT;
}

/* The Gauss-Newton step from where the second patch was sampled. False if that patch is plain. */
static bool find_step(const tsr_flow_search *search, level_match *match, tsr_vector *step)
{
    const window_model *model = &match->model;
    const tsr_flow_sums sums = correlate(search, search->second);
    const double total = (double)sums.total;
    const double spread = centred(model, sums.squares, total, total);
    if (spread < 0.5)
        return false;
    const double shared = centred(model, sums.values, total, model->total);
    const double inverse_gain = sqrt(model->spread / spread);
    const tsr_vector pull = {
        centred(model, sums.dx, total, model->gradient_total.x) - model->explained.x * shared,
        centred(model, sums.dy, total, model->gradient_total.y) - model->explained.y * shared};
    /* The gradients are twice the slope. */
    *step = tsr_solve(model->tensor,
                      (tsr_vector){-2 * inverse_gain * pull.x, -2 * inverse_gain * pull.y});
    match->gain = 1 / inverse_gain;
    match->correlation = shared * inverse_gain / model->spread;
    return true;
}

/* Halves a step that turns back, since fine texture makes them overshoot, and keeps any step within
 * a quarter of the window, beyond which the gradients say nothing. */
static tsr_vector temper(tsr_vector step, tsr_vector previous, int32_t window)
{
    const double longest = window / 4.0;
    double scale = tsr_dot(step, previous) < 0 ? 0.5 : 1;
    if (tsr_dot(step, step) > longest * longest)
        scale *= longest / sqrt(tsr_dot(step, step));
    return (tsr_vector){step.x * scale, step.y * scale};
}

static level_match match_level(tsr_flow_search *search, const tsr_image *from, const tsr_image *to,
                               tsr_vector point, tsr_vector guess, double epsilon)
{
    const int32_t window = search->params->window;
    const tsr_anchor origin = tsr_anchor_near(point);
    tsr_window part = part_inside(search, (tsr_window){0, 0, window, window}, from, &origin, 1);
    if (tsr_window_is_empty(part))
        return (level_match){.at = guess, .outcome = TSR_FLOW_FLAT};
    sample(search, part, from, &origin, 1, search->first);
    search->kernels->gradients(past_halo(search, search->first), search->pitch, search->dx,
                               search->dy, search->count);

    level_match match = {.at = guess, .outcome = TSR_FLOW_FOUND};
    tsr_vector previous = {0, 0};
    for (int32_t i = 0; i < search->params->iterations; i++) {
        const tsr_anchor anchor = tsr_anchor_near(match.at);
        /* The part only shrinks, so the search cannot swing between two of them. */
        part = part_inside(search, part, to, &anchor, 0);
        if (tsr_window_is_empty(part))
            return (level_match){.at = match.at, .outcome = TSR_FLOW_OUTSIDE};
        if ((i == 0 || !is_masked_to(search, part)) && !fit_model(search, part, &match.model))
            return (level_match){.at = match.at, .outcome = TSR_FLOW_FLAT};
        sample(search, part, to, &anchor, 0, search->second);
        tsr_vector step;
        if (!find_step(search, &match, &step))
            return (level_match){.at = match.at, .outcome = TSR_FLOW_MISMATCH};
        previous = temper(step, previous, window);
        match.at = (tsr_vector){anchor.at.x + previous.x, anchor.at.y + previous.y};
        if (tsr_dot(previous, previous) <= epsilon * epsilon)
            break;
    }
    match.at.x += point.x - origin.at.x;
    match.at.y += point.y - origin.at.y;
    return match;
}

/* Noise passes for texture, and on a ramp or an edge it correlates well too, but it does not come
 * again in the second frame. So the products of the two frames' gradients must hold a share of
 * the first's own, in every direction. */
static bool shares_texture(tsr_flow_search *search, const tsr_image *to, level_match *match,
                           double least_share)
{
    window_model *model = &match->model;
    const tsr_anchor anchor = tsr_anchor_near(match->at);
    const tsr_window part = part_inside(search, search->masked, to, &anchor, 1);
    if (tsr_window_is_empty(part))
        return false;
    if (!is_masked_to(search, part) && !fit_model(search, part, model))
        return false;
    sample(search, part, to, &anchor, 1, search->second);
    search->kernels->gradients(past_halo(search, search->second), search->pitch, search->second_dx,
                               search->second_dy, search->count);
    const tsr_flow_sums x = correlate(search, search->second_dx);
    const tsr_flow_sums y = correlate(search, search->second_dy);
    const tsr_vector first = model->gradient_total, second = {(double)x.total, (double)y.total};
    const tsr_tensor shared = {
        centred(model, x.dx, first.x, second.x),
        (centred(model, x.dy, first.y, second.x) + centred(model, y.dx, first.x, second.y)) / 2,
        centred(model, y.dy, first.y, second.y)};
    return least_eigenvalue(shared) >= least_share * match->gain * least_eigenvalue(model->tensor);
}

static bool looks_alike(tsr_flow_search *search, const tsr_image *to, level_match *match)
{
    const float least = search->params->min_correlation;
    if ((float)match->correlation < least)
        return false;
    /* Gradients suffer more from noise and blur than values do, so half as much is asked. */
    return least <= 0 || shares_texture(search, to, match, (double)least / 2);
}

static int32_t coarsest_level(const tsr_flow_params *params, const tsr_pyramid *from,
                              const tsr_pyramid *to)
{
    int32_t level = tsr_min(params->levels, tsr_min(from->level_count, to->level_count)) - 1;
    while (level > 0 &&
           tsr_min(from->levels[level].width, from->levels[level].height) < params->window)
        level--;
    return level;
}

static tsr_vector scaled(tsr_vector v, double scale)
{
    return (tsr_vector){v.x * scale, v.y * scale};
}

static double held_within(double coordinate, int32_t side)
{
    if (coordinate < 0)
        return 0;
    return coordinate > side - 1 ? side - 1 : coordinate;
}

tsr_flow_result tsr_search_flow(tsr_flow_search *search, const tsr_pyramid *from,
                                const tsr_pyramid *to, tsr_vector point, tsr_vector guess)
{
    const tsr_flow_params *params = search->params;
    if (!tsr_lies_inside(point, from->levels))
        return (tsr_flow_result){(float)point.x, (float)point.y, 0, TSR_FLOW_OUTSIDE};
    guess = (tsr_vector){held_within(guess.x, to->levels->width),
                         held_within(guess.y, to->levels->height)};
    for (int32_t level = coarsest_level(params, from, to); level > 0; level--) {
        const double scale = 1.0 / (1 << level);
        const level_match coarse =
            match_level(search, &from->levels[level], &to->levels[level], scaled(point, scale),
                        scaled(guess, scale), COARSE_EPSILON);
        /* Fine texture vanishes on a coarse level, which then has nothing to say. */
        if (coarse.outcome == TSR_FLOW_FOUND || coarse.outcome == TSR_FLOW_OUTSIDE)
            guess = scaled(coarse.at, 1 << level);
    }
    level_match match =
        match_level(search, from->levels, to->levels, point, guess, (double)params->epsilon);
    if (!tsr_lies_inside(match.at, to->levels))
        match.outcome = TSR_FLOW_OUTSIDE;
    else if (match.outcome == TSR_FLOW_FOUND && !looks_alike(search, to->levels, &match))
        match.outcome = TSR_FLOW_MISMATCH;
    return (tsr_flow_result){(float)match.at.x, (float)match.at.y, (float)match.correlation,
                             match.outcome};
}
