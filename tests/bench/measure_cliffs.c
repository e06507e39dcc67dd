/* Looks for cliffs: the cost of a pixel on other sizes, layouts and contents, as a multiple of its
 * cost on the chosen picture. */
#include "tests/bench/sides.h"

#include <err.h>
#include <stdio.h>

#include "tests/bench/picture.h"

/* Ten times the pixels may take twelve times as long. */
static const double marked_above = 1.2;

typedef struct variant {
    const char *title;
    const char *picture; /* NULL for the chosen one */
    double width_factor, height_factor;
    int32_t extra_width;
    int32_t margin;
} variant;

/* The largest is made of whole tiles, so that a photo's content stays the same. */
static const variant variants[] = {
    {"As chosen", NULL, 1, 1, 0, 0},  {"Half the sides", NULL, 0.5, 0.5, 0, 0},
    {"Width - 1", NULL, 1, 1, -1, 0}, {"Width + 1", NULL, 1, 1, 1, 0},
    {"Unaligned", NULL, 1, 1, 0, 1},  {"Flat", "flat", 1, 1, 0, 0},
    {"Noise", "noise", 1, 1, 0, 0},   {"10x pixels", NULL, 5, 2, 0, 0},
};

enum {
    VARIANT_COUNT = sizeof variants / sizeof variants[0]
};

static test_picture pictures[VARIANT_COUNT];
static bench_settings varied[VARIANT_COUNT];

static void load_variant(size_t index, const bench_settings *chosen)
{
    const variant *kind = &variants[index];
    const int32_t width = (int32_t)(chosen->gray.width * kind->width_factor) + kind->extra_width;
    const int32_t height = (int32_t)(chosen->gray.height * kind->height_factor);
    const tsr_window view = {kind->margin, 0, kind->margin + width, height};
    test_picture *picture = &pictures[index];
    bench_settings *settings = &varied[index];
    *settings = *chosen;
    settings->margin = kind->margin;
    tsr_error error;
    if (!test_picture_load(kind->picture ? kind->picture : chosen->picture, view.x1, height,
                           picture, &error) ||
        tsr_image_view(&picture->rgb, view, &settings->rgb, &error) != TSR_OK ||
        tsr_image_view(&picture->gray, view, &settings->gray, &error) != TSR_OK)
        errx(1, "%s: %s", kind->title, error.text);
}

static void free_variants(void)
{
    for (size_t i = 0; i < VARIANT_COUNT; i++)
        test_picture_free(&pictures[i]);
}

static void begin_times(const bench_settings *settings)
{
    for (size_t i = 0; i < VARIANT_COUNT; i++)
        load_variant(i, settings);
    printf("| Case | Milliseconds |");
    for (size_t i = 1; i < VARIANT_COUNT; i++)
        printf(" %s |", variants[i].title);
    printf("\n|---|");
    for (size_t i = 0; i < VARIANT_COUNT; i++)
        printf("--:|");
    printf("\n");
}

static double ms_per_pixel(const bench_side *sides, size_t index)
{
    return sides[index].median_ms / varied[index].gray.width / varied[index].gray.height;
}

static bool time_variants(catalog_row row, const bench_settings *settings)
{
    bench works[VARIANT_COUNT];
    bench_side sides[VARIANT_COUNT];
    for (size_t i = 0; i < VARIANT_COUNT; i++)
        sides[i] = bench_open_side(&works[i], row, &varied[i], 1);
    bench_race(sides, VARIANT_COUNT, settings->rounds, true);

    printf("| %-20s | %7.3f |", row.entry->name, sides[0].median_ms);
    for (size_t i = 1; i < VARIANT_COUNT; i++) {
        const double ratio = ms_per_pixel(sides, i) / ms_per_pixel(sides, 0);
        printf(ratio > marked_above ? " **%.2f** |" : " %8.2f |", ratio);
    }
    printf("\n");
    for (size_t i = 0; i < VARIANT_COUNT; i++)
        bench_close(&works[i]);
    return true;
}

const bench_mode bench_cliffs = {
    "cliffs", "Relative time per pixel", 640, 480, begin_times, time_variants, free_variants};

static void begin_counts(const bench_settings *settings)
{
    printf("Case\tTarget");
    for (size_t i = 0; i < VARIANT_COUNT; i++) {
        load_variant(i, settings);
        printf("\t%s", variants[i].title);
    }
    printf("\n");
}

static bool count_variants(catalog_row row, const bench_settings *settings)
{
    (void)settings;
    printf("%s\t%g", row.entry->name, marked_above);
    for (size_t i = 0; i < VARIANT_COUNT; i++) {
        bench work;
        const bench_side side = bench_open_side(&work, row, &varied[i], 1);
        bench_count_side(&side, &varied[i].gray);
        bench_close(&work);
    }
    printf("\n");
    return true;
}

const bench_mode bench_count_cliffs = {"count-cliffs", NULL,           640,          480,
                                       begin_counts,   count_variants, free_variants};
