#include "core/ops/tracking/flow_window.h"

#include "core/ops/geometry/pyramid.h"

#include <string.h>

/* From a mean of squared differences in patch units to OpenCV's eigenvalues: the slope in grey
 * levels, squared, over 1,024. */
#define EIGENVALUE_UNIT (1024.0 * 4 * TSR_PATCH_LEVEL * TSR_PATCH_LEVEL)

_Static_assert(TSR_PYRAMID_MARGIN >= TSR_MAX_WINDOW + 16, "a patch's row may hang over the side");

/* Zeroed, because kernels also read the values that the mask then hides. */
static int16_t *take_patch(tsr_arena *arena, size_t count)
{
    int16_t *patch = tsr_take(arena, count, sizeof *patch);
    return patch ? memset(patch, 0, count * sizeof *patch) : NULL;
}

tsr_flow_patches tsr_take_flow_patches(tsr_arena *arena, const tsr_kernels *kernels,
                                       const tsr_flow_params *params)
{
    tsr_flow_patches patches = {.kernels = kernels->flow, .params = params};
    patches.pitch = tsr_round_up(params->window + 2, 8);
    patches.count = (size_t)tsr_round_up(patches.pitch * params->window, 16);
    const size_t with_halo = patches.count + 2 * ((size_t)patches.pitch + 1);
    patches.first = take_patch(arena, with_halo);
    patches.second = take_patch(arena, with_halo);
    patches.second_dx = take_patch(arena, patches.count);
    patches.second_dy = take_patch(arena, patches.count);
    patches.dx = take_patch(arena, patches.count);
    patches.dy = take_patch(arena, patches.count);
    patches.mask = take_patch(arena, patches.count);
    return patches;
}

/* What is left of `part` of a window if the image must hold each pixel and `halo` more around. */
static tsr_window part_inside(const tsr_flow_patches *patches, tsr_window part,
                              const tsr_image *image, const tsr_anchor *anchor, int32_t halo)
{
    const int32_t left = anchor->pixel.x - patches->params->window / 2;
    const int32_t top = anchor->pixel.y - patches->params->window / 2;
    return (tsr_window){tsr_max(part.x0, halo - left), tsr_max(part.y0, halo - top),
                        tsr_min(part.x1, image->width - 1 - halo - left),
                        tsr_min(part.y1, image->height - 1 - halo - top)};
}

/* Samples the rows of `part`, and `halo` more pixels around them. */
static void sample(const tsr_flow_patches *patches, tsr_window part, const tsr_image *image,
                   const tsr_anchor *anchor, int32_t halo, int16_t *patch)
{
    const int32_t reach = patches->params->window / 2 + halo;
    const int32_t height = tsr_window_height(part) + 2 * halo;
    const tsr_iterator rows = tsr_iterate(image);
    const uint8_t *row = tsr_row(rows, anchor->pixel.y - reach + part.y0);
    patches->kernels->sample(row + (anchor->pixel.x - reach), rows.stride, anchor->fraction.x,
                             anchor->fraction.y, patch + part.y0 * patches->pitch, (size_t)height,
                             (size_t)patches->pitch);
}

static bool is_masked_to(const tsr_flow_patches *patches, tsr_window part)
{
    return memcmp(&patches->masked, &part, sizeof part) == 0;
}

static void mask_to(tsr_flow_patches *patches, tsr_window part)
{
    if (is_masked_to(patches, part))
        return;
    patches->masked = part;
    memset(patches->mask, 0, patches->count * sizeof *patches->mask);
    for (int32_t y = part.y0; y < part.y1; y++)
        memset(patches->mask + y * patches->pitch + part.x0, UINT8_MAX,
               (size_t)tsr_window_width(part) * sizeof *patches->mask);
}

/* The window's first pixel in a patch that was sampled with a halo. */
static const int16_t *past_halo(const tsr_flow_patches *patches, const int16_t *patch)
{
    return patch + patches->pitch + 1;
}

static tsr_flow_sums correlate(const tsr_flow_patches *patches, const int16_t *patch)
{
    const tsr_flow_template with = {past_halo(patches, patches->first), patches->dx, patches->dy,
                                    patches->mask};
    return patches->kernels->correlate(patch, &with, patches->count);
}

/* The sum of the products of two patches, each less its mean. */
static double centred(const tsr_window_model *model, int64_t products, double total,
                      double other_total)
{
    return (double)products - total * other_total * model->share;
}

/* Masks the window to `part`. False if that is plain. */
static bool fit_model(tsr_flow_patches *patches, tsr_window part)
{
    tsr_window_model *model = &patches->model;
    mask_to(patches, part);
    const tsr_flow_sums values = correlate(patches, past_halo(patches, patches->first));
    const tsr_flow_sums dx = correlate(patches, patches->dx);
    const tsr_flow_sums dy = correlate(patches, patches->dy);
    const tsr_xy totals = {(double)dx.total, (double)dy.total};
    model->share = 1.0 / (tsr_window_width(part) * tsr_window_height(part));
    model->total = (double)values.total;
    model->gradient_total = totals;
    model->spread = centred(model, values.squares, model->total, model->total);
    if (model->spread < 0.5)
        return false;
    const tsr_xy shared = {centred(model, dx.values, totals.x, model->total),
                           centred(model, dy.values, totals.y, model->total)};
    model->explained = (tsr_xy){shared.x / model->spread, shared.y / model->spread};
    model->gradients = (tsr_tensor){centred(model, dx.dx, totals.x, totals.x),
                                    centred(model, dx.dy, totals.x, totals.y),
                                    centred(model, dy.dy, totals.y, totals.y)};
    const tsr_tensor m = {model->gradients.xx - model->explained.x * shared.x,
                          model->gradients.xy - model->explained.x * shared.y,
                          model->gradients.yy - model->explained.y * shared.y};
    model->tensor = m;
    return true;
}

static bool can_be_followed(const tsr_flow_patches *patches)
{
    const tsr_window_model *model = &patches->model;
    return tsr_is_solvable(model->tensor) &&
           tsr_least_eigenvalue(model->tensor) * model->share >=
               (double)patches->params->min_eigenvalue * EIGENVALUE_UNIT;
}

/* Fills in the gain and correlation from the sums over the second window. False if it is plain. */
static bool compare_values(const tsr_window_model *model, const tsr_flow_sums *sums,
                           tsr_level_match *match)
{
    const double total = (double)sums->total;
    const double spread = centred(model, sums->squares, total, total);
    if (spread < 0.5)
        return false;
    match->gain = sqrt(spread / model->spread);
    match->correlation =
        centred(model, sums->values, total, model->total) / (match->gain * model->spread);
    return true;
}

/* The Gauss-Newton step from where the second patch was sampled. False if that patch is plain. */
static bool find_step(const tsr_flow_patches *patches, tsr_level_match *match, tsr_xy *step)
{
    const tsr_window_model *model = &patches->model;
    const tsr_flow_sums sums = correlate(patches, patches->second);
    if (!compare_values(model, &sums, match))
        return false;
    const double total = (double)sums.total;
    const double shared = centred(model, sums.values, total, model->total);
    const tsr_xy pull = {
        centred(model, sums.dx, total, model->gradient_total.x) - model->explained.x * shared,
        centred(model, sums.dy, total, model->gradient_total.y) - model->explained.y * shared};
    /* The gradients are twice the slope. */
    *step = tsr_solve(model->tensor, tsr_scale2(pull, -2 / match->gain));
    return true;
}

/* Halves a step that turns back, since fine texture makes them overshoot, and keeps any step within
 * a quarter of the window, beyond which the gradients say nothing. */
static tsr_xy temper(tsr_xy step, tsr_xy previous, int32_t window)
{
    const double longest = window / 4.0;
    double scale = tsr_dot2(step, previous) < 0 ? 0.5 : 1;
    if (tsr_dot2(step, step) > longest * longest)
        scale *= longest / sqrt(tsr_dot2(step, step));
    return tsr_scale2(step, scale);
}

/* Samples the middle `side` pixels of the first window, and their gradients. Gives the part that
 * lies inside the image. */
static tsr_window load_first(const tsr_flow_patches *patches, const tsr_image *from,
                             const tsr_anchor *origin, int32_t side)
{
    const int32_t start = (patches->params->window - side) / 2;
    const tsr_window middle = {start, start, start + side, start + side};
    const tsr_window part = part_inside(patches, middle, from, origin, 1);
    if (tsr_window_is_empty(part))
        return part;
    sample(patches, part, from, origin, 1, patches->first);
    patches->kernels->gradients(past_halo(patches, patches->first), patches->pitch, patches->dx,
                                patches->dy, patches->count);
    return part;
}

tsr_level_match tsr_match_level(tsr_flow_patches *patches, const tsr_image *from,
                                const tsr_image *to, tsr_xy point, tsr_xy guess, double epsilon)
{
    const int32_t window = patches->params->window;
    const tsr_anchor origin = tsr_anchor_near(point);
    tsr_window part = load_first(patches, from, &origin, window);
    if (tsr_window_is_empty(part))
        return (tsr_level_match){.at = guess, .outcome = TSR_FLOW_FLAT};

    tsr_level_match match = {.at = guess, .outcome = TSR_FLOW_FOUND};
    tsr_xy previous = {0, 0};
    for (int32_t i = 0; i < patches->params->iterations; i++) {
        const tsr_anchor anchor = tsr_anchor_near(match.at);
        /* The part only shrinks, so the search cannot swing between two of them. */
        part = part_inside(patches, part, to, &anchor, 0);
        if (tsr_window_is_empty(part))
            return (tsr_level_match){.at = match.at, .outcome = TSR_FLOW_OUTSIDE};
        if ((i == 0 || !is_masked_to(patches, part)) &&
            !(fit_model(patches, part) && can_be_followed(patches)))
            return (tsr_level_match){.at = match.at, .outcome = TSR_FLOW_FLAT};
        sample(patches, part, to, &anchor, 0, patches->second);
        tsr_xy step;
        if (!find_step(patches, &match, &step))
            return (tsr_level_match){.at = match.at, .outcome = TSR_FLOW_MISMATCH};
        previous = temper(step, previous, window);
        match.at = tsr_add2(anchor.at, previous);
        if (tsr_dot2(previous, previous) <= epsilon * epsilon)
            break;
    }
    match.at = tsr_add2(match.at, tsr_subtract2(point, origin.at));
    return match;
}

/* The least of v'Av / v'Bv over all directions v, or 0 if B is singular. */
static double least_ratio(tsr_tensor a, tsr_tensor b)
{
    if (!tsr_is_solvable(b))
        return 0;
    const double mixed = a.xx * b.yy + a.yy * b.xx - 2 * a.xy * b.xy;
    const double discriminant = mixed * mixed - 4 * tsr_determinant(a) * tsr_determinant(b);
    return (mixed - sqrt(discriminant > 0 ? discriminant : 0)) / (2 * tsr_determinant(b));
}

static tsr_tensor scaled_tensor(tsr_tensor m, double scale)
{
    return (tsr_tensor){m.xx * scale, m.xy * scale, m.yy * scale};
}

/* The second window must have been sampled with a halo. */
static tsr_likeness compare_gradients(const tsr_flow_patches *patches, double gain)
{
    const tsr_window_model *model = &patches->model;
    patches->kernels->gradients(past_halo(patches, patches->second), patches->pitch,
                                patches->second_dx, patches->second_dy, patches->count);
    const tsr_flow_template with = {patches->second_dy, patches->dx, patches->dy, patches->mask};
    const tsr_flow_sums x = patches->kernels->correlate(patches->second_dx, &with, patches->count);
    const tsr_flow_sums y = patches->kernels->correlate(patches->second_dy, &with, patches->count);
    const tsr_xy first = model->gradient_total, second = {(double)x.total, (double)y.total};
    const tsr_tensor products = {
        centred(model, x.dx, first.x, second.x),
        (centred(model, x.dy, first.y, second.x) + centred(model, y.dx, first.x, second.y)) / 2,
        centred(model, y.dy, first.y, second.y)};
    const tsr_tensor shared = scaled_tensor(products, 1 / gain);
    const double weight = 1 / (gain * gain);
    const tsr_tensor both = {
        model->gradients.xx + weight * centred(model, x.squares, second.x, second.x),
        model->gradients.xy + weight * centred(model, x.values, second.x, second.y),
        model->gradients.yy + weight * centred(model, y.squares, second.y, second.y)};
    return (tsr_likeness){.agreement = 2 * least_ratio(shared, both),
                          .shared = scaled_tensor(shared, model->share / EIGENVALUE_UNIT)};
}

double tsr_match_agreement(tsr_flow_patches *patches, const tsr_image *to,
                           const tsr_level_match *match)
{
    const tsr_anchor anchor = tsr_anchor_near(match->at);
    const tsr_window part = part_inside(patches, patches->masked, to, &anchor, 1);
    if (tsr_window_is_empty(part) || (!is_masked_to(patches, part) && !fit_model(patches, part)))
        return 0;
    sample(patches, part, to, &anchor, 1, patches->second);
    return compare_gradients(patches, match->gain).agreement;
}

tsr_likeness tsr_compare_windows(tsr_flow_patches *patches, const tsr_image *from,
                                 const tsr_image *to, tsr_xy point, tsr_xy at, int32_t side)
{
    const tsr_anchor origin = tsr_anchor_near(point), anchor = tsr_anchor_near(at);
    const tsr_window part =
        part_inside(patches, load_first(patches, from, &origin, side), to, &anchor, 1);
    if (tsr_window_is_empty(part) || !fit_model(patches, part))
        return (tsr_likeness){0};
    sample(patches, part, to, &anchor, 1, patches->second);
    const tsr_flow_sums sums = correlate(patches, past_halo(patches, patches->second));
    tsr_level_match match;
    if (!compare_values(&patches->model, &sums, &match))
        return (tsr_likeness){0};
    tsr_likeness likeness = compare_gradients(patches, match.gain);
    likeness.correlation = match.correlation;
    return likeness;
}
