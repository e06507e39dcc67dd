#include "core/ops/tags/layer.h"

#include "core/backend/kernels.h"
#include "core/base/stripes.h"

#include <string.h>

enum {
    TILE = TSR_TAG_TILE,
    LEAST_SIDE = 16 /* of a halved layer */
};

const tsr_layer *tsr_layer_for(const tsr_layers *layers, float length, float least)
{
    int32_t index = 0;
    while (index + 1 < layers->count && length * layers->each[index + 1].scale >= least)
        index++;
    return &layers->each[index];
}

/* The last columns, if too few for a tile, take the thresholds of the tile beside them. */
static size_t tile_stride(const tsr_layer *layer)
{
    return (size_t)(layer->width / TILE) + 2;
}

static int32_t tile_rows(const tsr_layer *layer)
{
    return tsr_divide_up(layer->height, TILE);
}

tsr_layers tsr_take_layers(tsr_arena *arena, const tsr_image *source)
{
    tsr_layers layers = {0};
    tsr_layer layer = {source->planes[0].data, source->planes[0].stride, source->width,
                       source->height, .scale = 1};
    for (;;) {
        layer.lows = tsr_take(arena, (uint64_t)tile_rows(&layer), tile_stride(&layer));
        layer.highs = tsr_take(arena, (uint64_t)tile_rows(&layer), tile_stride(&layer));
        layers.each[layers.count++] = layer;
        layer.stride = layer.width /= 2;
        layer.height /= 2;
        layer.scale /= 2;
        if (layers.count == TSR_MOST_LAYERS || tsr_min(layer.width, layer.height) < LEAST_SIDE)
            return layers;
        layer.pixels = tsr_take(arena, (uint64_t)layer.height, (size_t)layer.width);
    }
}

typedef struct layer_job {
    const tsr_kernels *kernels;
    const tsr_layer *layer;
    const tsr_layer *larger; /* to halve; or NULL */
    uint8_t share, min_contrast;
    tsr_bitmap dark;
} layer_job;

static tsr_status for_tile_rows(tsr_context *context, tsr_stripe_driver driver,
                                const layer_job *job)
{
    const tsr_window window = {0, 0, job->layer->width, tile_rows(job->layer)};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, window, 0, 2);
    return tsr_run_stripes(context, &plan, tile_stride(job->layer), driver, job);
}

static void fill_stripe(const void *argument, tsr_stripe *stripe)
{
    const layer_job *job = argument;
    const tsr_layer *layer = job->layer;
    const size_t tiles = tile_stride(layer) - 2;
    for (int32_t row = stripe->window.y0; row < stripe->window.y1; row++) {
        const uint8_t *rows[TILE];
        for (int32_t i = 0; i < TILE; i++) {
            const int32_t y = tsr_min(row * TILE + i, layer->height - 1);
            rows[i] = tsr_layer_row(layer, y);
            if (job->larger)
                job->kernels->resize->halve(
                    tsr_layer_row(job->larger, 2 * y), tsr_layer_row(job->larger, 2 * y + 1),
                    layer->pixels + y * layer->stride, (size_t)layer->width);
        }
        uint8_t *lows = layer->lows + (size_t)row * tile_stride(layer);
        uint8_t *highs = layer->highs + (size_t)row * tile_stride(layer);
        job->kernels->tags->extremes(rows, lows + 1, highs + 1, tiles);
        lows[0] = lows[tiles + 1] = UINT8_MAX;
        highs[0] = highs[tiles + 1] = 0;
    }
}

tsr_status tsr_fill_layers(tsr_context *context, const tsr_layers *layers)
{
    for (int32_t i = 0; i < layers->count; i++) {
        const layer_job job = {context->kernels, &layers->each[i],
                               .larger = i > 0 ? &layers->each[i - 1] : NULL};
        TSR_TRY(for_tile_rows(context, fill_stripe, &job));
    }
    return TSR_OK;
}

static size_t row_words(int32_t width)
{
    return (size_t)width / 32 + 1;
}

uint32_t *tsr_take_bitmap(tsr_arena *arena, const tsr_image *source)
{
    return tsr_take(arena, (uint64_t)source->height + 2, row_words(source->width) * 4);
}

tsr_bitmap tsr_start_bitmap(uint32_t *room, const tsr_layer *layer)
{
    const size_t words = row_words(layer->width);
    memset(room, 0, words * sizeof *room);
    memset(room + words * ((size_t)layer->height + 1), 0, words * sizeof *room);
    return (tsr_bitmap){room + words, words};
}

static void dark_stripe(const void *argument, tsr_stripe *stripe)
{
    const layer_job *job = argument;
    const tsr_layer *layer = job->layer;
    const tsr_tags_kernels *kernels = job->kernels->tags;
    const size_t tiles = tile_stride(layer) - 2;
    uint8_t *thresholds = stripe->scratch.memory;
    for (int32_t row = stripe->window.y0; row < stripe->window.y1; row++) {
        const uint8_t *lows[3], *highs[3];
        for (int32_t i = 0; i < 3; i++) {
            const size_t near = (size_t)tsr_clamp(row + i - 1, 0, tile_rows(layer) - 1);
            lows[i] = layer->lows + near * tile_stride(layer);
            highs[i] = layer->highs + near * tile_stride(layer);
        }
        kernels->thresholds(lows, highs, job->share, job->min_contrast, thresholds, tiles);
        thresholds[tiles] = thresholds[tiles - 1];
        for (int32_t y = row * TILE; y < tsr_min((row + 1) * TILE, layer->height); y++) {
            uint32_t *bits = job->dark.words + (size_t)y * job->dark.row_words;
            bits[job->dark.row_words - 1] = 0;
            kernels->pack_dark(tsr_layer_row(layer, y), thresholds, bits, (size_t)layer->width);
        }
    }
}

tsr_status tsr_find_dark(tsr_context *context, const tsr_layer *layer, uint8_t share,
                         uint8_t min_contrast, tsr_bitmap dark)
{
    const layer_job job = {context->kernels, layer, NULL, share, min_contrast, dark};
    return for_tile_rows(context, dark_stripe, &job);
}

void tsr_erode_bitmap(const tsr_layer *layer, tsr_bitmap source, tsr_bitmap destination)
{
    const size_t count = source.row_words * (size_t)layer->height;
    const uint32_t *above = source.words - source.row_words;
    const uint32_t *below = source.words + source.row_words;
    uint32_t before = 0, here = above[0] & source.words[0] & below[0];
    for (size_t i = 1; i <= count; i++) {
        const uint32_t next = i < count ? above[i] & source.words[i] & below[i] : 0;
        destination.words[i - 1] = here & (here << 1 | before >> 31) & (here >> 1 | next << 31);
        before = here;
        here = next;
    }
}
