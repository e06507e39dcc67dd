#include "board/cli/command.h"
#include "board/cli/scale.h"

#include <math.h>

enum {
    MOST_MARKS = 100 /* of each extreme in an overlay, unless --locations says */
};

static int32_t locations = -1;

static const cli_option options[] = {
    {"locations", "N", "count both values, and list the first N places of each",
     .integer = &locations, .most = INT32_MAX},
    {0},
};

typedef struct search {
    tsr_extremes extremes;
    tsr_occurrences places[2]; /* of the least and of the greatest value */
    bool locates;
} search;

/* For up to `most` places of each extreme; if that is negative, for the values alone. */
static search prepare_search(const tsr_image *image, int32_t most)
{
    search prepared = {.locates = most >= 0};
    size_t pixels = (size_t)image->width * (size_t)image->height;
    if (most > 0) {
        size_t capacity = (size_t)most < pixels ? (size_t)most : pixels;
        tsr_point *points = job_list(capacity, 2 * sizeof *points);
        prepared.places[0] = (tsr_occurrences){.locations = points, .capacity = capacity};
        prepared.places[1] =
            (tsr_occurrences){.locations = points + capacity, .capacity = capacity};
    }
    return prepared;
}

static void find(tsr_context *context, const tsr_image *image, const tsr_minmax_params *params,
                 search *found)
{
    check(context, tsr_minmax(context, image, params, &found->extremes,
                              found->locates ? &found->places[0] : NULL,
                              found->locates ? &found->places[1] : NULL));
}

static void move_into_frame(const search *found, tsr_window region)
{
    for (const tsr_occurrences *places = found->places; places < found->places + 2; places++) {
        for (size_t i = 0; i < places->count.stored; i++) {
            places->locations[i].x += region.x0;
            places->locations[i].y += region.y0;
        }
    }
}

static void summarize_extreme(cli_job *job, const char *name, double value,
                              const tsr_occurrences *places)
{
    summarize(job, "%s %.7g", name, value);
    if (places->total > 0)
        summarize(job, " in %zu pixel%s", places->total, places->total == 1 ? "" : "s");
    for (size_t i = 0; i < places->count.stored && i < 3; i++) {
        tsr_point place = places->locations[i];
        summarize(job, "%s (%d, %d)", i == 0 ? ":" : "", place.x, place.y);
    }
    if (places->count.stored > 3)
        summarize(job, " ...");
}

static void put_place(json_object *list, const void *item)
{
    const tsr_point *place = item;
    json_object *pair = json_put_array(list, NULL);
    json_put_integer(pair, NULL, place->x);
    json_put_integer(pair, NULL, place->y);
}

static void put_locations(cli_job *job, const char *key, const tsr_occurrences *places)
{
    json_put_entries(job->result, key, places->locations, places->count.stored, sizeof(tsr_point),
                     put_place);
}

static void report(cli_job *job, const search *found)
{
    const tsr_occurrences *places = found->places;
    if (isnan(found->extremes.min)) {
        summarize(job, "no value, since every pixel is NaN or masked");
    } else {
        summarize_extreme(job, "min", found->extremes.min, &places[0]);
        summarize_extreme(job, ", max", found->extremes.max, &places[1]);
    }
    if (!job->result)
        return;
    json_put_float(job->result, "min", (float)found->extremes.min);
    json_put_float(job->result, "max", (float)found->extremes.max);
    if (!found->locates)
        return;
    json_put_integer(job->result, "min_count", (int64_t)places[0].total);
    json_put_integer(job->result, "max_count", (int64_t)places[1].total);
    json_put_bool(job->result, "truncated", places[0].count.more || places[1].count.more);
    put_locations(job, "min_locations", &places[0]);
    put_locations(job, "max_locations", &places[1]);
}

static void draw(cli_job *job, const search *found)
{
    const tsr_image *canvas = job_overlay(job);
    for (int which = 0; which < 2; which++) {
        for (size_t i = 0; i < found->places[which].count.stored; i++) {
            tsr_point place = found->places[which].locations[i];
            draw_ring(canvas, (float)place.x, (float)place.y, which ? 9 : 6,
                      which ? COLOR_YELLOW : COLOR_BLUE);
        }
    }
    for (int which = 0; which < 2 && has_room_for_labels(canvas); which++) {
        if (found->places[which].count.stored == 0)
            continue;
        const tsr_point first = found->places[which].locations[0];
        const float aside = 9 * mark_scale(canvas);
        draw_label(canvas, (float)first.x + aside, (float)first.y - aside,
                   which ? COLOR_YELLOW : COLOR_BLUE, "%s %.7g", which ? "max" : "min",
                   which ? found->extremes.max : found->extremes.min);
    }
    job_write(job, canvas, 1);
}

/* The library does not search TSR_S32, so that goes as floats where they are exact. */
static tsr_image searchable_values(cli_job *job)
{
    static tsr_image floats;
    const tsr_image values = job_values(job);
    if (values.format != TSR_S32)
        return values;
    reserve_image(&floats, values.width, values.height, TSR_F32);
    for (int32_t y = 0; y < values.height; y++) {
        float *row = tsr_row(tsr_iterate(&floats), y);
        for (int32_t x = 0; x < values.width; x++) {
            const double value = value_at(&values, x, y);
            if (fabs(value) > 0x1p24)
                fail("%s holds the s32 value %.0f; minmax takes integers to 16777216, or floats",
                     job->input, value);
            row[x] = (float)value;
        }
    }
    return floats;
}

static void process(cli_job *job)
{
    const tsr_image values = searchable_values(job);
    tsr_minmax_params params = TSR_MINMAX_DEFAULTS;
    params.mask = job_mask(job);
    search found = prepare_search(&values, locations);
    while (timed_run(job))
        find(job->context, &values, &params, &found);
    move_into_frame(&found, job->region);
    report(job, &found);
    if (!job->draws)
        return;
    if (locations < 1) {
        found = prepare_search(&values, MOST_MARKS);
        find(job->context, &values, &params, &found);
        move_into_frame(&found, job->region);
    }
    draw(job, &found);
}

const cli_command minmax_command = {
    .name = "minmax",
    .summary = "Find the least and the greatest value, and where they are",
    .example = "depth.png --locations 5 --json",
    .output = "the picture with blue rings at the least, yellow at the most",
    .takes = TAKES_FRAMES | TAKES_MASK,
    .is_gray_work = true,
    .options = {options},
    .process = process,
};
