/* Preparing a map. */
#include "core/ops/geometry/map.h"

#include "core/base/check.h"
#include "core/base/context.h"
#include "core/base/stripes.h"

#include <math.h>

enum {
    BLOCK_WIDTH = TSR_GROUP / 2,
    PIXEL_COST = 100 /* of each column of a band */
};

typedef struct plane_job {
    const tsr_map_recipe *recipe;
    const tsr_plane_map *plane;
    bool is_chroma;
} plane_job;

/* Of the corners of some places. `reach` counts the next column where that has a weight. */
typedef struct extent {
    int32_t left, top, right, bottom, reach;
} extent;

static extent extent_of(const tsr_place_group rows[2], size_t first)
{
    extent found = {INT32_MAX, INT32_MAX, -1, -1, -1};
    for (const tsr_place_group *row = rows; row < rows + 2; row++) {
        for (size_t i = first; i < first + BLOCK_WIDTH; i++) {
            const int32_t x = tsr_corner_coordinate(row->corners[i]);
            const int32_t y = tsr_corner_coordinate(row->corners[i] >> 16);
            found =
                (extent){tsr_min(found.left, x), tsr_min(found.top, y), tsr_max(found.right, x),
                         tsr_max(found.bottom, y), tsr_max(found.reach, x + (row->right[i] > 0))};
        }
    }
    return found;
}

/* False if no patch inside the source holds the places. */
static bool pack_block(const tsr_map_sizes *sizes, const tsr_place_group rows[2], size_t first,
                       extent of, tsr_place_block *block)
{
    const int32_t x = tsr_min(of.left, sizes->source_width - TSR_PATCH_WIDTH);
    const int32_t y = tsr_min(of.top, sizes->source_height - TSR_PATCH_HEIGHT);
    if (x < 0 || y < 0 || of.reach >= x + TSR_PATCH_WIDTH || of.bottom + 1 >= y + TSR_PATCH_HEIGHT)
        return false;
    block->x = (uint16_t)x;
    block->y = (uint16_t)y;
    for (size_t row = 0; row < 2; row++) {
        for (size_t i = 0; i < BLOCK_WIDTH; i++) {
            const uint32_t corner =
                rows[row].corners[first + i] - (uint32_t)x - ((uint32_t)y << 16);
            block->corners[row * BLOCK_WIDTH + i] =
                (uint8_t)(corner + (corner >> 16) * TSR_PATCH_WIDTH);
        }
        memcpy(block->right + row * BLOCK_WIDTH, rows[row].right + first, BLOCK_WIDTH);
        memcpy(block->down + row * BLOCK_WIDTH, rows[row].down + first, BLOCK_WIDTH);
    }
    return true;
}

void tsr_unpack_tile(tsr_tile_kind kind, const void *tile, tsr_place_group rows[2])
{
    if (kind != TSR_TILE_PATCHES) {
        memcpy(rows, tile, 2 * sizeof *rows);
        return;
    }
    for (size_t quarter = 0; quarter < 4; quarter++) {
        const tsr_place_block *block = (const tsr_place_block *)tile + quarter % 2;
        tsr_place_group *row = &rows[quarter / 2];
        const size_t from = quarter / 2 * BLOCK_WIDTH, to = quarter % 2 * BLOCK_WIDTH;
        for (size_t i = 0; i < BLOCK_WIDTH; i++) {
            const uint32_t corner = block->corners[from + i];
            row->corners[to + i] =
                block->x + corner % TSR_PATCH_WIDTH + ((block->y + corner / TSR_PATCH_WIDTH) << 16);
        }
        memcpy(row->right + to, block->right + from, BLOCK_WIDTH);
        memcpy(row->down + to, block->down + from, BLOCK_WIDTH);
    }
}

static bool is_beyond(uint32_t corner, uint8_t fraction)
{
    return fraction >= TSR_FRACTION_ONE || (corner == TSR_CORNER_BEFORE && fraction == 0);
}

static bool is_outside(const tsr_place_group rows[2])
{
    for (const tsr_place_group *row = rows; row < rows + 2; row++)
        for (size_t i = 0; i < TSR_GROUP; i++)
            if (!is_beyond(row->corners[i] & 0xFFFF, row->right[i]) &&
                !is_beyond(row->corners[i] >> 16, row->down[i]))
                return false;
    return true;
}

static tsr_tile_kind pack_tile(const tsr_map_sizes *sizes, const tsr_place_group rows[2],
                               void *tile)
{
    bool has_patches = true, is_inside = true;
    for (size_t half = 0; half < 2; half++) {
        const extent of = extent_of(rows, half * BLOCK_WIDTH);
        has_patches = has_patches && pack_block(sizes, rows, half * BLOCK_WIDTH, of,
                                                (tsr_place_block *)tile + half);
        is_inside = is_inside && of.left >= 0 && of.top >= 0 &&
                    of.right + TSR_GATHER_WIDTH <= sizes->source_width &&
                    of.bottom + 1 < sizes->source_height;
    }
    if (has_patches)
        return TSR_TILE_PATCHES;
    memcpy(tile, rows, 2 * sizeof *rows);
    return is_inside ? TSR_TILE_INSIDE : is_outside(rows) ? TSR_TILE_OUTSIDE : TSR_TILE_EDGE;
}

static void find_places(const plane_job *job, int32_t first_x, int32_t y, tsr_place_group *group)
{
    const tsr_map_recipe *recipe = job->recipe;
    const tsr_map_sizes *sizes = &job->plane->sizes;
    for (int32_t i = 0; i < TSR_GROUP; i++) {
        tsr_xy pixel = {tsr_min(first_x + i, sizes->width - 1), tsr_min(y, sizes->height - 1)};
        if (job->is_chroma)
            pixel = (tsr_xy){2 * pixel.x + 0.5, 2 * pixel.y + 0.5};
        tsr_xy place = recipe->place_of(recipe->argument, pixel);
        if (job->is_chroma)
            place = (tsr_xy){(place.x - 0.5) / 2, (place.y - 0.5) / 2};
        tsr_set_place(group, (size_t)i, place, sizes->source_width, sizes->source_height,
                      recipe->interpolation);
    }
}

static void build_bands(const void *argument, tsr_stripe *stripe)
{
    const plane_job *job = argument;
    const tsr_plane_map *plane = job->plane;
    for (int32_t band = stripe->window.y0; band < stripe->window.y1; band++) {
        tsr_tile_run *next = plane->runs + (size_t)band * plane->tiles;
        uint8_t *tile = (uint8_t *)(plane->places + (size_t)band * plane->tiles * 2);
        for (int32_t x = 0; x < plane->sizes.width; x += TSR_GROUP) {
            tsr_place_group rows[2];
            for (int32_t row = 0; row < 2; row++)
                find_places(job, x, 2 * band + row, &rows[row]);
            const tsr_tile_kind kind = pack_tile(&plane->sizes, rows, tile);
            tile += tsr_tile_bytes(kind);
            if (x > 0 && next[-1].kind == kind && x + TSR_GROUP <= plane->sizes.width)
                next[-1].count++;
            else
                *next++ = (tsr_tile_run){(uint16_t)kind, 1};
        }
    }
}

static tsr_status build_plane(tsr_context *context, const plane_job *job)
{
    const tsr_map_sizes *sizes = &job->plane->sizes;
    const tsr_window bands = {0, 0, sizes->width, tsr_divide_up(sizes->height, 2)};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, bands, 0, PIXEL_COST);
    return tsr_run_stripes(context, &plan, 0, build_bands, job);
}

static tsr_plane_map take_plane(tsr_arena *arena, tsr_map_sizes full, int32_t divisor)
{
    tsr_plane_map plane = {.sizes = {tsr_divide_up(full.width, divisor),
                                     tsr_divide_up(full.height, divisor),
                                     tsr_divide_up(full.source_width, divisor),
                                     tsr_divide_up(full.source_height, divisor)}};
    plane.tiles = (size_t)tsr_divide_up(plane.sizes.width, TSR_GROUP);
    const uint64_t count = (uint64_t)plane.tiles * (uint64_t)tsr_divide_up(plane.sizes.height, 2);
    plane.runs = tsr_take(arena, count, sizeof *plane.runs);
    plane.places = tsr_take(arena, 2 * count, sizeof *plane.places);
    return plane;
}

static tsr_map take_planes(const tsr_context *context, tsr_arena *arena, tsr_map_sizes sizes)
{
    tsr_map map = {.allocator = context->allocator};
    map.full = take_plane(arena, sizes, 1);
    map.chroma = take_plane(arena, sizes, 2);
    return map;
}

tsr_status tsr_build_map(tsr_context *context, const tsr_map_recipe *recipe, tsr_map **map)
{
    static uint32_t maps_made;
    tsr_arena arena = {0};
    take_planes(context, &arena, recipe->sizes);
    tsr_map *made = tsr_allocate_object(context, "the map", sizeof *made, &arena);
    if (!made)
        return TSR_ERROR_MEMORY;
    *made = take_planes(context, &arena, recipe->sizes);
    made->serial = __atomic_fetch_add(&maps_made, 1, __ATOMIC_RELAXED);
    tsr_status status = build_plane(context, &(plane_job){recipe, &made->full, false});
    if (status == TSR_OK)
        status = build_plane(context, &(plane_job){recipe, &made->chroma, true});
    if (status == TSR_OK)
        *map = made;
    else
        tsr_map_destroy(made);
    return status;
}

tsr_status tsr_begin_map(tsr_context *context, const tsr_map_params *params, tsr_map **map,
                         tsr_map_recipe *recipe)
{
    if (map)
        *map = NULL;
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_map_params settings = TSR_MAP_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_pointer(error, "map", map));
    recipe->interpolation = settings.interpolation;
    return tsr_check_int(error, "interpolation", (int32_t)settings.interpolation, 0,
                         TSR_INTERPOLATE_NEAREST);
}

/* Between pixels it is their mean, and past the last it goes on straight, so that the identity
 * holds for the chroma of an odd size too. `slope` is the identity's, for a side of 1. */
static double coordinate_at(const tsr_image *image, tsr_xy pixel, tsr_xy slope)
{
    const tsr_iterator rows = tsr_iterate(image);
    int32_t x = (int32_t)pixel.x, y = (int32_t)pixel.y;
    if (pixel.x == x)
        return (double)((const float *)tsr_row(rows, y))[x];
    const int32_t across = image->width > 1, below = image->height > 1;
    x = tsr_min(x, image->width - 1 - across);
    y = tsr_min(y, image->height - 1 - below);
    double values[2];
    for (int32_t i = 0; i < 2; i++) {
        const float *pair = (const float *)tsr_row(rows, y + i * below) + x;
        values[i] = (double)pair[0] +
                    (pixel.x - x) * (across ? (double)pair[1] - (double)pair[0] : slope.x);
    }
    return values[0] + (pixel.y - y) * (below ? values[1] - values[0] : slope.y);
}

static tsr_xy given_place(const void *argument, tsr_xy pixel)
{
    const tsr_image *planes = argument;
    return (tsr_xy){coordinate_at(&planes[0], pixel, (tsr_xy){1, 0}),
                    coordinate_at(&planes[1], pixel, (tsr_xy){0, 1})};
}

tsr_status tsr_map_create(tsr_context *context, const tsr_image *x, const tsr_image *y,
                          int32_t source_width, int32_t source_height, const tsr_map_params *params,
                          tsr_map **map)
{
    tsr_map_recipe recipe = {.place_of = given_place};
    TSR_TRY(tsr_begin_map(context, params, map, &recipe));
    TSR_TRY(tsr_check_image(context, "x", x, TSR_FORMAT_BIT(TSR_F32)));
    TSR_TRY(tsr_check_companion(context, "y", y, TSR_FORMAT_BIT(TSR_F32), x));
    if (x->memory || y->memory)
        return TSR_FAIL(&context->error, TSR_ERROR_UNSUPPORTED,
                        "%s is a device image; a map is made on the host", x->memory ? "x" : "y");
    TSR_TRY(tsr_check_int(&context->error, "source_width", source_width, 1, TSR_MAX_SIDE));
    TSR_TRY(tsr_check_int(&context->error, "source_height", source_height, 1, TSR_MAX_SIDE));

    const tsr_image planes[] = {*x, *y};
    recipe.argument = planes;
    recipe.sizes = (tsr_map_sizes){x->width, x->height, source_width, source_height};
    return tsr_build_map(context, &recipe, map);
}

void tsr_map_destroy(tsr_map *map)
{
    if (map)
        map->allocator.release(map->allocator.user, map);
}

tsr_window tsr_map_window(const tsr_map *map)
{
    return (tsr_window){0, 0, map ? map->full.sizes.width : 0, map ? map->full.sizes.height : 0};
}

tsr_position tsr_map_at(const tsr_map *map, int32_t x, int32_t y)
{
    const tsr_window window = tsr_map_window(map);
    if (x < 0 || y < 0 || x >= window.x1 || y >= window.y1)
        return (tsr_position){NAN, NAN};
    const size_t first = (size_t)(y / 2) * map->full.tiles, i = (size_t)x % TSR_GROUP;
    const tsr_tile_run *run = map->full.runs + first;
    const uint8_t *tiles = (const uint8_t *)(map->full.places + 2 * first);
    size_t before = (size_t)x / TSR_GROUP;
    for (; before >= run->count; before -= run++->count)
        tiles += run->count * tsr_tile_bytes(run->kind);
    tsr_place_group rows[2];
    tsr_unpack_tile(run->kind, tiles + before * tsr_tile_bytes(run->kind), rows);
    const tsr_place_group *row = &rows[y % 2];
    if (row->right[i] == TSR_NO_PLACE)
        return (tsr_position){NAN, NAN};
    return (tsr_position){(float)tsr_corner_coordinate(row->corners[i]) +
                              (float)row->right[i] / TSR_FRACTION_ONE,
                          (float)tsr_corner_coordinate(row->corners[i] >> 16) +
                              (float)row->down[i] / TSR_FRACTION_ONE};
}
