#include "core/ops/tags/locate.h"

#include "core/ops/tags/edges.h"
#include "core/ops/tags/pattern.h"

#include <math.h>

enum {
    MOST_STEPS = 5
};

/* In cells. */
#define BLURRED 0.27f /* a sigma that reaches across the border */
#define VERY_BLURRED 0.4f
#define MISPLACED 0.2f /* too far for the edges to find their own way */
#define CONVERGED 0.06f

/* In pixels. Smaller tags keep to their edges, which bounds the cost of a crowd. */
#define LEAST_CELL_AREA 7.5f

static float furthest_move(const tsr_quad *from, const tsr_quad *to)
{
    float furthest = 0;
    for (int32_t i = 0; i < 4; i++)
        furthest = fmaxf(furthest, tsr_length2f(tsr_subtract2f(to->corners[i], from->corners[i])));
    return furthest;
}

/* A step of more than a fraction of a pixel falls short, so it is followed by another. */
static void settle_edges(const tsr_layers *layers, int32_t cells, tsr_quad *quad)
{
    const tsr_quad before = *quad;
    if (tsr_refine_edges(layers, cells, quad) && furthest_move(&before, quad) >= 0.3f)
        tsr_refine_edges(layers, cells, quad);
}

/* A lens that bends the sides also spaces the cells unevenly, which the pattern's fit ignores. */
static bool is_bent(const tsr_quad *quad)
{
    float sum = 0;
    for (int32_t i = 0; i < 4; i++)
        sum += quad->bulges[i];
    return sum > 0.005f * tsr_quad_least_depth(quad);
}

static float blur_of(const tsr_pattern_fit *fit)
{
    return fmaxf(fit->blurs[0], fit->blurs[1]);
}

/* False unless the steps die down. The edge of a shadow can make them grow. */
static bool settle_pattern(const tsr_tags_kernels *kernels, const tsr_layers *layers,
                           const tsr_pattern *pattern, tsr_pattern_fit *fit)
{
    for (int32_t i = 0; i < MOST_STEPS; i++) {
        if (!tsr_fit_pattern(kernels, layers, pattern, fit))
            return false;
        if (fit->step < (blur_of(fit) > BLURRED ? CONVERGED : MISPLACED))
            break;
    }
    return fit->step < MISPLACED;
}

void tsr_locate_tag(const tsr_tags_kernels *kernels, const tsr_layers *layers,
                    const tsr_pattern *pattern, bool is_crisp, tsr_quad *quad)
{
    const float cell = tsr_quad_least_depth(quad) / (float)pattern->side;
    const float cell_area = tsr_quad_area(quad) / (float)(pattern->side * pattern->side);
    tsr_pattern_fit fit = {*quad, .blurs = {0.3f, 0.3f}};
    if (is_crisp || cell_area < LEAST_CELL_AREA ||
        !settle_pattern(kernels, layers, pattern, &fit)) {
        settle_edges(layers, pattern->side, quad);
        return;
    }
    if (blur_of(&fit) > (is_bent(quad) ? VERY_BLURRED : BLURRED)) {
        *quad = fit.quad;
        return;
    }
    if (furthest_move(quad, &fit.quad) > MISPLACED * cell) {
        *quad = fit.quad;
        /* Twice, since the pattern's fit leaves the bulges as they were. */
        for (int32_t i = 0; i < 2; i++)
            tsr_search_edges(tsr_layer_for(layers, cell, 6), 0.05f, quad);
    }
    settle_edges(layers, pattern->side, quad);
}
