#include "core/ops/tags/claims.h"

#include <string.h>

enum {
    FINE_SIDE = 4,
    COARSE_SIDE = 8
};

/* How far corners may be apart, as a share of a square's depth. */
#define SAME_SQUARE 0.04f
#define SAME_OUTLINE 0.11f

static tsr_claim_grid grid_over(const tsr_image *source, int32_t side)
{
    return (tsr_claim_grid){side, tsr_divide_up(source->width, side),
                            tsr_divide_up(source->height, side)};
}

static size_t count_of(const tsr_claim_grid *grid)
{
    return (size_t)grid->columns * (size_t)grid->rows;
}

tsr_claims tsr_take_claims(tsr_arena *arena, const tsr_image *source)
{
    tsr_claims claims = {grid_over(source, FINE_SIDE), .coarse = grid_over(source, COARSE_SIDE)};
    claims.sizes = tsr_take(arena, count_of(&claims.fine), sizeof *claims.sizes);
    claims.refusals = tsr_take(arena, count_of(&claims.coarse), sizeof *claims.refusals);
    return claims;
}

void tsr_clear_claims(const tsr_claims *claims)
{
    memset(claims->sizes, 0, count_of(&claims->fine) * sizeof *claims->sizes);
    memset(claims->refusals, 0, count_of(&claims->coarse) * sizeof *claims->refusals);
}

static int32_t index_of(float coordinate, int32_t side, int32_t count)
{
    if (!(coordinate > 0))
        return 0;
    return coordinate < (float)(count * side) ? (int32_t)coordinate / side : count - 1;
}

/* The squares of the grid within `reach` of the quad's middle. */
TSR_INLINE tsr_window near_middle(const tsr_claim_grid *grid, const tsr_quad *quad, float reach)
{
    const tsr_position *c = quad->corners;
    const float x = 0.25f * (c[0].x + c[1].x + c[2].x + c[3].x);
    const float y = 0.25f * (c[0].y + c[1].y + c[2].y + c[3].y);
    return (tsr_window){index_of(x - reach, grid->side, grid->columns),
                        index_of(y - reach, grid->side, grid->rows),
                        index_of(x + reach, grid->side, grid->columns) + 1,
                        index_of(y + reach, grid->side, grid->rows) + 1};
}

static size_t place_of(const tsr_claim_grid *grid, int32_t x, int32_t y)
{
    return (size_t)y * (size_t)grid->columns + (size_t)x;
}

static size_t place_of_middle(const tsr_claim_grid *grid, const tsr_quad *quad)
{
    const tsr_window at = near_middle(grid, quad, 0);
    return place_of(grid, at.x0, at.y0);
}

/* A bit for each doubling of the area. */
static uint32_t size_bit(const tsr_quad *quad)
{
    return 1u << (31 - __builtin_clz(tsr_quad_whole_area(quad) | 1));
}

void tsr_claim(const tsr_claims *claims, const tsr_quad *tag)
{
    const tsr_window near = near_middle(&claims->fine, tag, 0.25f * tsr_quad_least_depth(tag));
    const uint32_t bit = size_bit(tag);
    for (int32_t y = near.y0; y < near.y1; y++)
        for (int32_t x = near.x0; x < near.x1; x++)
            claims->sizes[place_of(&claims->fine, x, y)] |= bit >> 1 | bit | bit << 1;
}

bool tsr_is_claimed(const tsr_claims *claims, const tsr_quad *quad)
{
    const uint32_t sizes = claims->sizes[place_of_middle(&claims->fine, quad)];
    return sizes != 0 && (sizes & size_bit(quad)) != 0;
}

/* Either may start at any corner. */
static bool has_corners(const tsr_refusal *refusal, const tsr_quad *quad, float share)
{
    const float reach = share * tsr_quad_least_depth(quad);
    int32_t close = 0;
    for (int32_t i = 0; i < 4; i++)
        for (int32_t j = 0; j < 4; j++)
            close += tsr_length2f(tsr_subtract2f(refusal->corners[i], quad->corners[j])) <= reach;
    return close == 4;
}

void tsr_refuse(const tsr_claims *claims, const tsr_quad *square, bool is_certain)
{
    const tsr_refusal *before = &claims->refusals[place_of_middle(&claims->coarse, square)];
    tsr_refusal refusal = {.is_final = is_certain || has_corners(before, square, SAME_SQUARE)};
    memcpy(refusal.corners, square->corners, sizeof refusal.corners);
    const tsr_window near = near_middle(&claims->coarse, square, 1);
    for (int32_t y = near.y0; y < near.y1; y++)
        for (int32_t x = near.x0; x < near.x1; x++)
            claims->refusals[place_of(&claims->coarse, x, y)] = refusal;
}

bool tsr_is_refused(const tsr_claims *claims, const tsr_quad *rough)
{
    const tsr_refusal *refusal = &claims->refusals[place_of_middle(&claims->coarse, rough)];
    return refusal->is_final && has_corners(refusal, rough, SAME_OUTLINE);
}
