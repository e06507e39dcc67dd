#include <tarsier/color_map.h>

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/color.h"
#include "core/base/stripes.h"

#include <float.h>
#include <math.h>

enum {
    MOST_STOPS = 11,
    MAP_COST = 2,
    FIELD_COST = 40
};

static const struct {
    int32_t count;
    uint32_t stops[MOST_STOPS];
} maps[] = {
    [TSR_COLOR_MAP_HEAT] = {8,
                            {0x000000, 0x280a6e, 0x78148c, 0xc82860, 0xf05a1e, 0xffa010, 0xffdc50,
                             0xffffff}},
    [TSR_COLOR_MAP_OCEAN] = {6, {0x140a46, 0x1e4696, 0x14829b, 0x28b478, 0x96d746, 0xfff064}},
    [TSR_COLOR_MAP_GRAY] = {2, {0x000000, 0xffffff}},
    [TSR_COLOR_MAP_RAINBOW] = {7,
                               {0x281e8c, 0x2870ff, 0x20d0e0, 0x50f060, 0xf0e628, 0xff821e,
                                0xbe1414}},
    [TSR_COLOR_MAP_SIGNED] = {11,
                              {0x2f7fd8, 0x2461b2, 0x19448d, 0x102a62, 0x081531, 0x000000, 0x8a1538,
                               0xf0501e, 0xffb020, 0xfff080, 0xffffff}}};

static tsr_status read_map(tsr_error *error, const tsr_color_map_params *params,
                           tsr_color_map_params *map)
{
    *map = (tsr_color_map_params)TSR_COLOR_MAP_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, map, sizeof *map));
    TSR_TRY(tsr_check_int(error, "map", (int32_t)map->map, 0, TSR_COLOR_MAP_PALETTE));
    if (map->stop_count == 0)
        return TSR_OK;
    TSR_TRY(tsr_check_int(error, "stop_count", map->stop_count, 2, TSR_MAX_COLOR_STOPS));
    TSR_TRY(tsr_check_pointer(error, "stops", map->stops));
    for (int32_t i = 0; i < map->stop_count; i++)
        TSR_TRY(tsr_check_color(error, "stops", map->stops[i], TSR_RGBA));
    return TSR_OK;
}

static int32_t mix(int32_t from, int32_t to, int32_t share)
{
    return (from * (UINT8_MAX - share) + to * share + UINT8_MAX / 2) / UINT8_MAX;
}

static tsr_color color_at(const tsr_color_map_params *map, int32_t level)
{
    const tsr_color *own = map->stop_count > 0 ? map->stops : NULL;
    if (!own && map->map == TSR_COLOR_MAP_PALETTE)
        return level == UINT8_MAX ? tsr_color_hex(0) : tsr_palette_color((uint64_t)level);
    if (!own && map->map == TSR_COLOR_MAP_SIGNED && level == 128) /* the middle stop is at 127.5 */
        return tsr_color_hex(0);
    const int32_t last = (own ? map->stop_count : maps[map->map].count) - 1;
    const int32_t index = tsr_min(level * last / UINT8_MAX, last - 1);
    const int32_t share = level * last - index * UINT8_MAX;
    const tsr_color from = own ? own[index] : tsr_color_hex(maps[map->map].stops[index]);
    const tsr_color to = own ? own[index + 1] : tsr_color_hex(maps[map->map].stops[index + 1]);
    return (tsr_color){mix(from.red, to.red, share), mix(from.green, to.green, share),
                       mix(from.blue, to.blue, share), mix(from.alpha, to.alpha, share)};
}

tsr_color tsr_color_map_at(uint8_t level, const tsr_color_map_params *params)
{
    tsr_color_map_params map;
    return read_map(NULL, params, &map) == TSR_OK ? color_at(&map, level) : (tsr_color){0};
}

typedef struct coloring {
    const tsr_color_map_kernels *kernels;
    const tsr_image *source, *dy, *destination;
    tsr_color_table table;
    double peak;
} coloring;

static tsr_status begin(tsr_context *context, const char *name, uint32_t formats, coloring *job)
{
    TSR_TRY(tsr_require_cpu(context, "a colour map"));
    TSR_TRY(tsr_check_image(context, name, job->source, formats));
    TSR_TRY(tsr_check_destination(context, "destination", job->destination, TSR_RGB_FORMATS,
                                  job->source));
    job->kernels = context->kernels->color_map;
    job->table.channel_count = tsr_plane_row_bytes(job->destination->format, 0, 1);
    return TSR_OK;
}

static void fill_table(coloring *job, const tsr_color_map_params *map)
{
    for (int32_t level = 0; level <= UINT8_MAX; level++) {
        const tsr_color_samples color =
            tsr_samples_of_color(color_at(map, level), job->destination);
        for (size_t c = 0; c < TSR_COUNT_OF(job->table.channels); c++)
            job->table.channels[c][level] = color.planes[0][c];
    }
}

static tsr_status run(tsr_context *context, const coloring *job, tsr_stripe_driver driver,
                      int32_t pixel_cost)
{
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, tsr_image_window(job->source), 0, pixel_cost);
    return tsr_run_stripes(context, &plan, 0, driver, job);
}

static void map_stripe(const void *argument, tsr_stripe *stripe)
{
    const coloring *job = argument;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++)
        job->kernels->row(&job->table, tsr_row(tsr_iterate(job->source), y),
                          tsr_row(tsr_iterate(job->destination), y), (size_t)job->source->width);
}

tsr_status tsr_color_map(tsr_context *context, const tsr_image *source,
                         const tsr_color_map_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    coloring job = {.source = source, .destination = destination};
    tsr_color_map_params map;
    TSR_TRY(begin(context, "source", TSR_FORMAT_BIT(TSR_GRAY8), &job));
    TSR_TRY(read_map(&context->error, params, &map));
    fill_table(&job, &map);
    return run(context, &job, map_stripe, MAP_COST);
}

static double value_at(const tsr_image *image, int32_t x, int32_t y)
{
    const void *row = tsr_row(tsr_iterate(image), y);
    if (image->format == TSR_F32)
        return (double)((const float *)row)[x];
    return image->format == TSR_S16 ? ((const int16_t *)row)[x] : ((const int32_t *)row)[x];
}

/* The greatest finite magnitude in the image, if that is more than `peak`. */
static double raise_peak(double peak, const tsr_image *image)
{
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            const double magnitude = fabs(value_at(image, x, y));
            peak = magnitude > peak && magnitude <= DBL_MAX ? magnitude : peak;
        }
    }
    return peak;
}

static tsr_status read_peak(tsr_error *error, const tsr_color_field_params *params, double *peak)
{
    tsr_color_field_params settings = TSR_COLOR_FIELD_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_float(error, "peak", settings.peak, 0, FLT_MAX));
    *peak = (double)settings.peak;
    return TSR_OK;
}

/* Within 0 and 1; NaN gives 0. */
static double saturate(double value)
{
    if (value > 1)
        return 1;
    return value > 0 ? value : 0;
}

static void scores_stripe(const void *argument, tsr_stripe *stripe)
{
    const coloring *job = argument;
    const size_t channels = job->table.channel_count;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        uint8_t *pixel = tsr_row(tsr_iterate(job->destination), y);
        for (int32_t x = 0; x < job->source->width; x++, pixel += channels) {
            const double score = value_at(job->source, x, y);
            const int32_t step =
                (int32_t)(127 * sqrt(sqrt(saturate(fabs(score) / job->peak))) + 0.5);
            for (size_t c = 0; c < channels; c++)
                pixel[c] = job->table.channels[c][score > 0 ? 128 + step : 128 - step];
        }
    }
}

tsr_status tsr_color_scores(tsr_context *context, const tsr_image *scores,
                            const tsr_color_field_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    coloring job = {.source = scores, .destination = destination};
    TSR_TRY(begin(context, "scores", TSR_FORMAT_BIT(TSR_F32), &job));
    TSR_TRY(read_peak(&context->error, params, &job.peak));
    if (job.peak == 0)
        job.peak = raise_peak(DBL_MIN, scores);
    fill_table(&job, &(tsr_color_map_params){.map = TSR_COLOR_MAP_SIGNED});
    return run(context, &job, scores_stripe, FIELD_COST);
}

/* Each primary is brightest in a direction of its own, a third of a turn from the others'. */
static tsr_color direction_color(double dx, double dy, double peak)
{
    static const double directions[3][2] = {{1, 0}, {-0.5, 0.866}, {-0.5, -0.866}};
    const double length = sqrt(dx * dx + dy * dy), brightness = UINT8_MAX * saturate(length / peak);
    int32_t levels[3] = {0};
    for (size_t c = 0; c < 3 && length > 0; c++) {
        const double cosine = (dx * directions[c][0] + dy * directions[c][1]) / length;
        levels[c] = (int32_t)(brightness * (0.2 + 0.8 * saturate(0.5 + cosine)) + 0.5);
    }
    return (tsr_color){levels[0], levels[1], levels[2], UINT8_MAX};
}

static void gradients_stripe(const void *argument, tsr_stripe *stripe)
{
    const coloring *job = argument;
    const size_t channels = job->table.channel_count;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        uint8_t *pixel = tsr_row(tsr_iterate(job->destination), y);
        for (int32_t x = 0; x < job->source->width; x++, pixel += channels) {
            const tsr_color color =
                direction_color(value_at(job->source, x, y), value_at(job->dy, x, y), job->peak);
            const tsr_color_samples samples = tsr_samples_of_color(color, job->destination);
            memcpy(pixel, samples.planes[0], channels);
        }
    }
}

tsr_status tsr_color_gradients(tsr_context *context, const tsr_image *dx, const tsr_image *dy,
                               const tsr_color_field_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    coloring job = {.source = dx, .dy = dy, .destination = destination};
    TSR_TRY(begin(context, "dx", TSR_FORMAT_BIT(TSR_S16) | TSR_FORMAT_BIT(TSR_S32), &job));
    TSR_TRY(tsr_check_companion(context, "dy", dy, TSR_FORMAT_BIT(dx->format), dx));
    TSR_TRY(tsr_check_disjoint(&context->error, "destination", destination, "dy", dy));
    TSR_TRY(read_peak(&context->error, params, &job.peak));
    if (job.peak == 0)
        job.peak = raise_peak(raise_peak(1, dx), dy) / 2;
    return run(context, &job, gradients_stripe, FIELD_COST);
}
