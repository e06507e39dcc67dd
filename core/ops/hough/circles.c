#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/portable_math.h"
#include "core/ops/hough/circles_list.h"
#include "core/ops/hough/circles_votes.h"

#include <string.h>
#include <tarsier/sobel.h>

enum {
    MARGIN = TSR_GRADIENT_MARGIN,
    SPARE_RIMS = 16, /* in a row, beyond those that its width allows */
    LEAST_SIDE = 6   /* of a level */
};

/* The source is not smoothed as the other levels are, so it takes the larger Sobel kernel. */
static tsr_sobel_params gradient_of(int32_t level)
{
    return (tsr_sobel_params){sizeof(tsr_sobel_params), level == 0 ? 5 : 3, TSR_BORDER_REPLICATE,
                              0};
}

static float gain_of(int32_t level)
{
    return level == 0 ? 48 : 3.3f;
}

/* Whole spans that cover the range with a pixel to spare, as far as votes reach. The next level
 * finds all from twice its nearest vote, though less surely at that end. */
static void choose_radii(tsr_circle_level *level, bool is_source, float least, float most)
{
    if (least >= 2 * TSR_NEAREST_VOTE + 3)
        return;
    const bool takes_smallest = is_source && least < TSR_NEAREST_VOTE;
    level->nearest =
        takes_smallest ? TSR_MIN_CIRCLE_RADIUS : tsr_max(TSR_NEAREST_VOTE, (int32_t)least - 1);
    const int32_t spans = tsr_clamp(((int32_t)most + 3 - level->nearest) / 2, 1, TSR_CIRCLE_SPANS);
    level->furthest = tsr_min(level->nearest + 2 * spans, TSR_FURTHEST_VOTE);
}

static void plan_levels(tsr_circle_search *search, const tsr_image *source)
{
    int32_t width = source->width, height = source->height;
    float least = search->params.min_radius, most = search->params.max_radius;
    do {
        tsr_circle_level *level = &search->levels[search->level_count];
        *level = (tsr_circle_level){.pixels = {.width = width, .height = height},
                                    .gain = gain_of(search->level_count++)};
        choose_radii(level, level == search->levels, least, most);
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        least /= 2;
        most /= 2;
    } while (most >= TSR_NEAREST_VOTE + 1 && tsr_min(width, height) >= LEAST_SIDE);
}

static tsr_image take_pixels(tsr_arena *arena, const tsr_image *like)
{
    void *pixels = tsr_take(arena, (uint64_t)like->width * (uint64_t)like->height, 1);
    return tsr_image_wrap(pixels, like->width, like->height, 0, TSR_GRAY8);
}

/* Two rows share the margin between them. The search for ridges reads on to the end of a word. */
static tsr_image take_gradients(tsr_arena *arena, const tsr_image *like)
{
    const size_t row = ((size_t)like->width + MARGIN) * sizeof(int16_t), above = MARGIN * row;
    const size_t left = MARGIN * sizeof(int16_t), below = above + TSR_WORD_BITS * sizeof(int16_t);
    uint8_t *memory = tsr_take(arena, above + (uint64_t)row * (uint64_t)like->height + below, 1);
    if (!memory)
        return (tsr_image){0};
    memset(memory, 0, above);
    memory += above;
    for (size_t y = 0; y < (size_t)like->height; y++)
        memset(memory + y * row, 0, left);
    memset(memory + (size_t)like->height * row, 0, below);
    return tsr_image_wrap(memory + left, like->width, like->height, (ptrdiff_t)row, TSR_S16);
}

/* For both sides of rings that touch. */
static int32_t room_in_row(const tsr_circle_level *level)
{
    return level->furthest > 0 ? level->pixels.width / level->nearest + SPARE_RIMS : 0;
}

static tsr_rim_list take_shared(tsr_circle_search *search, const tsr_image *source,
                                tsr_arena *arena, int32_t **counts)
{
    uint64_t room = 0;
    for (int32_t i = 0; i < search->level_count; i++) {
        tsr_circle_level *level = &search->levels[i];
        level->pixels = i == 0 ? *source : take_pixels(arena, &level->pixels);
        level->dx = take_gradients(arena, &level->pixels);
        level->dy = take_gradients(arena, &level->pixels);
        room += (uint64_t)room_in_row(level) * (uint64_t)level->pixels.height;
    }
    *counts = tsr_take(arena, (uint64_t)source->height, sizeof **counts);
    return tsr_take_rim_list(arena, source, room);
}

static tsr_status make_levels(tsr_context *context, const tsr_circle_search *search)
{
    for (int32_t i = 0; i < search->level_count; i++) {
        const tsr_circle_level *level = &search->levels[i];
        const tsr_sobel_params sobel = gradient_of(i);
        if (i > 0)
            TSR_TRY(tsr_pyramid_down(context, &level[-1].pixels, NULL, &level->pixels));
        TSR_TRY(tsr_sobel(context, &level->pixels, &sobel, &level->dx, &level->dy));
    }
    return TSR_OK;
}

/* Adds a level's rims to the list. */
static tsr_status search_level(tsr_context *context, const tsr_circle_search *search, int32_t index,
                               int32_t *counts, tsr_rim_list *list)
{
    const tsr_circle_level *level = &search->levels[index];
    tsr_rims_by_row found = {.rims = list->rims + list->count, .room = room_in_row(level)};
    found.counts = counts;
    if (found.room == 0)
        return TSR_OK;
    TSR_TRY(tsr_vote_for_circles(context, search, index, list, &found));
    for (int32_t y = 0; y < level->pixels.height; y++)
        for (int32_t i = 0; i < counts[y]; i++)
            tsr_add_rim(list, &found.rims[(size_t)y * (size_t)found.room + (size_t)i]);
    return TSR_OK;
}

/* The source's votes cost more than all others. Where the next level covers its radii, they only
 * add circles from crowds and clutter, so they are cast once a circle that small has shown up. */
static bool needs_source_votes(const tsr_circle_search *search, const tsr_rim_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->rims[i].rim.radius < TSR_FURTHEST_VOTE + 1)
            return true;
    return search->params.min_radius < 2 * TSR_NEAREST_VOTE || search->level_count == 1;
}

static tsr_status search_levels(tsr_context *context, const tsr_circle_search *search,
                                int32_t *counts, tsr_rim_list *list)
{
    for (int32_t i = 1; i < search->level_count; i++)
        TSR_TRY(search_level(context, search, i, counts, list));
    return needs_source_votes(search, list) ? search_level(context, search, 0, counts, list)
                                            : tsr_reserve_circle_votes(context, search, 0);
}

static tsr_status read_params(tsr_error *error, const tsr_hough_circles_params *given,
                              tsr_hough_circles_params *params)
{
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    TSR_TRY(tsr_check_float(error, "min_radius", params->min_radius, TSR_MIN_CIRCLE_RADIUS,
                            TSR_MAX_SIDE));
    if (params->max_radius != 0)
        TSR_TRY(tsr_check_float(error, "max_radius", params->max_radius, params->min_radius,
                                TSR_MAX_SIDE));
    TSR_TRY(tsr_check_float(error, "min_score", params->min_score, 0.25f, 1));
    TSR_TRY(tsr_check_float(error, "min_contrast", params->min_contrast, 1, 255));
    TSR_TRY(tsr_check_float(error, "min_roundness", params->min_roundness, 0.75f, 1));
    return tsr_check_float(error, "max_line_width", params->max_line_width, 0, 255);
}

/* The quarters are exact turns of the first. */
static void aim_rays(tsr_position *rays)
{
    enum {
        QUARTER = TSR_RIM_RAYS / 4
    };
    for (int32_t i = 0; i < TSR_RIM_RAYS; i++) {
        const double angle = 2 * TSR_PI * i / TSR_RIM_RAYS;
        rays[i] = i < QUARTER ? (tsr_position){(float)tsr_cos(angle), (float)tsr_sin(angle)}
                              : (tsr_position){-rays[i - QUARTER].y, rays[i - QUARTER].x};
    }
    for (int32_t i = 0; i < TSR_RIM_RAYS / 2 + TSR_RIM_RAYS / 4; i++)
        rays[TSR_RIM_RAYS + i] = rays[2 * i];
}

tsr_status tsr_hough_circles(tsr_context *context, const tsr_image *source,
                             const tsr_hough_circles_params *params, tsr_circle *circles,
                             size_t capacity, tsr_count *count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_circle_search search = {context->kernels->circles, .params = TSR_HOUGH_CIRCLES_DEFAULTS};
    TSR_TRY(tsr_require_cpu(context, "finding circles"));
    TSR_TRY(read_params(&context->error, params, &search.params));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_mask(context, search.params.mask, source));
    TSR_TRY(tsr_check_list(&context->error, "circles", circles, capacity, count));
    if (search.params.max_radius == 0)
        search.params.max_radius = (float)tsr_max(source->width, source->height) / 2;

    plan_levels(&search, source);
    aim_rays(search.rays);
    int32_t *counts = NULL;
    tsr_arena shared = {0};
    take_shared(&search, source, &shared, &counts);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    tsr_rim_list list = take_shared(&search, source, &shared, &counts);
    TSR_TRY(make_levels(context, &search));
    TSR_TRY(search_levels(context, &search, counts, &list));
    *count = tsr_choose_circles(&search, &list, circles, capacity);
    return TSR_OK;
}
