#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/stripes.h"
#include "core/ops/geometry/map.h"

enum {
    PIXEL_COST = 6 /* of each column of a band */
};

typedef struct plane_job {
    const tsr_sampler *sampler;
    const tsr_plane_map *map;
    tsr_iterator destination;
} plane_job;

static void remap_slowly(const tsr_sampler *sampler, tsr_tile_kind kind, const uint8_t *tiles,
                         uint8_t *const rows[2], size_t count)
{
    for (size_t n = 0; n < count; n++) {
        tsr_place_group places[2];
        tsr_unpack_tile(kind, tiles + n * tsr_tile_bytes(kind), places);
        for (size_t i = 0; i < 2; i++)
            tsr_sample_anywhere(sampler, &places[i], rows[i] + n * TSR_GROUP * sampler->pixel_bytes,
                                TSR_GROUP);
    }
}

/* `count` tiles of one kind. */
static void remap_tiles(const tsr_sampler *sampler, tsr_tile_kind kind, const void *tiles,
                        uint8_t *const rows[2], size_t count)
{
    if (kind == TSR_TILE_PATCHES && !sampler->is_deep) {
        sampler->kernels->look_up(&sampler->plane, tiles, rows[0], rows[1], count);
    } else if (kind == TSR_TILE_INSIDE) {
        for (size_t i = 0; i < 2; i++)
            tsr_sample_inside(sampler, (const tsr_place_group *)tiles + i, 2, rows[i], count);
    } else if (kind == TSR_TILE_OUTSIDE && !sampler->replicates) {
        for (size_t i = 0; i < 2; i++)
            tsr_fill_with_border(sampler, rows[i], count * TSR_GROUP);
    } else {
        remap_slowly(sampler, kind, tiles, rows, count);
    }
}

static void remap_band(const plane_job *job, int32_t band)
{
    const tsr_plane_map *map = job->map;
    const size_t pixel_bytes = job->sampler->pixel_bytes, width = (size_t)map->sizes.width;
    const tsr_tile_run *run = map->runs + (size_t)band * map->tiles;
    const uint8_t *tiles = (const uint8_t *)(map->places + (size_t)band * map->tiles * 2);
    uint8_t *rows[2] = {tsr_row(job->destination, 2 * band),
                        tsr_row(job->destination, tsr_min(2 * band + 1, map->sizes.height - 1))};
    for (size_t left = width / TSR_GROUP; left > 0; left -= run++->count) {
        remap_tiles(job->sampler, run->kind, tiles, rows, run->count);
        tiles += run->count * tsr_tile_bytes(run->kind);
        for (size_t i = 0; i < 2; i++)
            rows[i] += run->count * pixel_bytes * TSR_GROUP;
    }
    if (width % TSR_GROUP) {
        uint8_t whole[2][TSR_GROUP * 4];
        remap_tiles(job->sampler, run->kind, tiles, (uint8_t *const[]){whole[0], whole[1]}, 1);
        for (size_t i = 0; i < 2; i++)
            memcpy(rows[i], whole[i], width % TSR_GROUP * pixel_bytes);
    }
}

static void remap_stripe(const void *job, tsr_stripe *stripe)
{
    for (int32_t band = stripe->window.y0; band < stripe->window.y1; band++)
        remap_band(job, band);
}

static tsr_status check_size(tsr_error *error, const char *name, const tsr_image *image,
                             int32_t width, int32_t height)
{
    if (image->width == width && image->height == height)
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID, "%s has the size %dx%d, but the map is for %dx%d",
                    name, image->width, image->height, width, height);
}

tsr_status tsr_remap(tsr_context *context, const tsr_image *source, const tsr_map *map,
                     const tsr_remap_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_remap_params settings = TSR_REMAP_DEFAULTS;
    tsr_sampler samplers[3];
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_make_samplers(context, source, settings.border, settings.border_color, destination,
                              samplers));
    TSR_TRY(tsr_check_pointer(error, "map", map));
    const tsr_map_sizes *sizes = &map->full.sizes;
    TSR_TRY(check_size(error, "source", source, sizes->source_width, sizes->source_height));
    TSR_TRY(check_size(error, "destination", destination, sizes->width, sizes->height));
    if (context->device)
        return context->device->remap(
            context, &(tsr_remap_job){tsr_sampling_of(source, samplers, destination), map});

    for (int32_t i = 0; i < tsr_format_planes(source->format); i++) {
        const plane_job job = {&samplers[i], i == 0 ? &map->full : &map->chroma,
                               tsr_iterate_plane(destination, i)};
        const tsr_window bands = {0, 0, job.map->sizes.width,
                                  tsr_divide_up(job.map->sizes.height, 2)};
        const tsr_stripe_plan plan =
            tsr_plan_stripes(context, bands, 0, PIXEL_COST * (int32_t)samplers[i].pixel_bytes);
        TSR_TRY(tsr_run_stripes(context, &plan, 0, remap_stripe, &job));
    }
    return TSR_OK;
}
