#include "board/cli/histogram_plot.h"
#include "board/cli/fail.h"
#include "board/common/marks.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BAR_WIDTH = 3,
    LEFT = 72,
    RIGHT = LEFT + BAR_WIDTH * HISTOGRAM_BINS,
    TOP = 76,
    BOTTOM = 424,
    RAMP_HEIGHT = 10,
    WIDTH = RIGHT + 40,
    HEIGHT = 480,
    SPIKES = 2 /* bins that may run off the top: as a rule, clipped black and white */
};

enum {
    PAPER = 0x14171c,
    BAND = 0x222833,
    GRID = 0x343b47,
    BARS = 0x9aa4b2,
    FAINT_INK = 0xaab2bf
};

typedef struct plot {
    tsr_context *context;
    const tsr_image *canvas;
    const frame_statistics *statistics;
    double tallest; /* the count at the top */
} plot;

static void fill(const plot *on, tsr_window box, uint32_t color)
{
    tsr_draw_params params = TSR_DRAW_DEFAULTS;
    params.filled = 1;
    check(on->context, tsr_draw_box(on->context, on->canvas, box, tsr_color_hex(color), &params));
}

/* `anchor` is the share of the text's width that lies left of x, and y is its middle. Gives the
 * column after it. */
PRINTF_LIKE(6)
static int32_t write_text(const plot *on, int32_t x, int32_t y, double anchor, uint32_t color,
                          const char *format, ...)
{
    char text[96];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tsr_text_params params = TSR_TEXT_DEFAULTS;
    params.height = 11;
    int32_t width = 0, height = 0;
    check(on->context, tsr_measure_text(on->context, text, &params, &width, &height));
    x -= (int32_t)(anchor * width);
    y -= height / 2;
    check(on->context,
          tsr_draw_text(on->context, on->canvas, text, (tsr_position){(float)x, (float)y},
                        tsr_color_hex(color), &params));
    return x + width;
}

static int32_t column_of(const plot *on, double value)
{
    const double bins = (value - on->statistics->start) / on->statistics->bin_width;
    return (int32_t)fmin(fmax(LEFT + BAR_WIDTH * bins + 1, LEFT), RIGHT - 1);
}

static int32_t row_of(const plot *on, double count)
{
    return BOTTOM - (int32_t)ceil(fmin(count / on->tallest, 1) * (BOTTOM - TOP));
}

static int by_falling_count(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first < second) - (first > second);
}

/* A spike would flatten all else, so it is cut off, unless there is little else. */
static double count_to_show(const uint32_t *counts)
{
    uint32_t sorted[HISTOGRAM_BINS];
    memcpy(sorted, counts, sizeof sorted);
    qsort(sorted, HISTOGRAM_BINS, sizeof *sorted, by_falling_count);
    const bool has_spike = sorted[0] / 3 > sorted[SPIKES] && sorted[HISTOGRAM_BINS / 16] > 0;
    return has_spike ? 1.25 * sorted[SPIKES] : 1.05 * fmax(sorted[0], 1);
}

/* The least of 1, 2 and 5 times a power of ten that is `least` or more. */
static double round_step(double least)
{
    double power = 1;
    while (power > least)
        power /= 10;
    while (power * 10 <= least)
        power *= 10;
    const double ratio = least / power;
    if (ratio > 2)
        return power * (ratio > 5 ? 10 : 5);
    return power * ceil(ratio);
}

static void draw_axes(const plot *on)
{
    const frame_statistics *statistics = on->statistics;
    const double one_percent = fmax((double)statistics->pixels, 1) / 100;
    const double percent_step = round_step(on->tallest / one_percent / 6);
    for (int i = 0; i * percent_step * one_percent <= on->tallest; i++) {
        const int32_t y = row_of(on, i * percent_step * one_percent);
        fill(on, (tsr_window){LEFT, y, RIGHT, y + 1}, GRID);
        write_text(on, LEFT - 8, y, 1, FAINT_INK, "%.3g%%", i * percent_step);
    }
    for (int32_t bin = 0; bin < HISTOGRAM_BINS; bin++) {
        const int32_t x = LEFT + BAR_WIDTH * bin;
        fill(on, (tsr_window){x, BOTTOM + 3, x + BAR_WIDTH, BOTTOM + 3 + RAMP_HEIGHT},
             (uint32_t)bin * 0x010101);
    }
    const double span = HISTOGRAM_BINS * statistics->bin_width;
    const double step = round_step(span / 8);
    const double first = ceil(statistics->start / step);
    for (int i = 0; i <= 8 && (first + i) * step < statistics->start + span; i++) {
        const int32_t x = column_of(on, (first + i) * step);
        fill(on, (tsr_window){x, BOTTOM + 3 + RAMP_HEIGHT, x + 1, BOTTOM + 9 + RAMP_HEIGHT},
             FAINT_INK);
        write_text(on, x, BOTTOM + RAMP_HEIGHT + 22, 0.5, FAINT_INK, "%.7g", (first + i) * step);
    }
}

/* A bar that is cut off is red, with its true share above it. */
static void draw_bars(const plot *on)
{
    int32_t written_to = 0;
    for (int32_t bin = 0; bin < HISTOGRAM_BINS; bin++) {
        const double count = on->statistics->counts[bin];
        const int32_t x = LEFT + BAR_WIDTH * bin;
        const bool is_cut = count > on->tallest;
        fill(on, (tsr_window){x, row_of(on, count), x + BAR_WIDTH, BOTTOM},
             is_cut ? COLOR_RED : BARS);
        if (is_cut)
            written_to =
                write_text(on, x > written_to + 30 ? x : written_to + 30, TOP - 10, 0.5, COLOR_RED,
                           "%.1f%%", 100 * count / (double)on->statistics->pixels);
    }
}

static void draw_curve(const plot *on, const uint32_t *counts, uint32_t color)
{
    tsr_position points[HISTOGRAM_BINS];
    for (int32_t bin = 0; bin < HISTOGRAM_BINS; bin++)
        points[bin] =
            (tsr_position){(float)(LEFT + BAR_WIDTH * bin + 1), (float)row_of(on, counts[bin])};
    tsr_draw_params params = TSR_DRAW_DEFAULTS;
    params.thickness = 1.5f;
    check(on->context,
          tsr_draw_polyline(on->context, on->canvas, TSR_POINTS(points, HISTOGRAM_BINS),
                            tsr_color_hex(color), &params));
}

/* The caption is also the key to the two lines. */
static void draw_figures(const plot *on)
{
    const frame_statistics *statistics = on->statistics;
    const int32_t mean = column_of(on, statistics->mean),
                  middle = column_of(on, statistics->median);
    fill(on, (tsr_window){mean, TOP, mean + 2, BOTTOM}, COLOR_YELLOW);
    for (int32_t y = TOP; y < BOTTOM; y += 12)
        fill(on, (tsr_window){middle, y, middle + 2, y + 7}, COLOR_WHITE);
    const int32_t y = 44, gap = 24;
    int32_t x = write_text(on, LEFT, y, 0, COLOR_YELLOW, "mean %.6g", statistics->mean);
    x = write_text(on, x + gap, y, 0, COLOR_WHITE, "median %.6g", statistics->median);
    x = write_text(on, x + gap, y, 0, FAINT_INK, "deviation %.4g", statistics->deviation);
    write_text(on, x + gap, y, 0, FAINT_INK, "from %.6g to %.6g", statistics->min, statistics->max);
}

const tsr_image *plot_histogram(tsr_context *context, const frame_statistics *statistics,
                                const char *title, const uint32_t *colors)
{
    static const uint32_t inks[] = {COLOR_RED, COLOR_GREEN, COLOR_BLUE};
    static tsr_image canvas;
    reserve_image(&canvas, WIDTH, HEIGHT, TSR_RGB);
    plot on = {context, &canvas, statistics, count_to_show(statistics->counts)};
    for (size_t i = 0; colors && i < COUNT_OF(inks); i++)
        on.tallest = fmax(on.tallest, count_to_show(colors + i * HISTOGRAM_BINS));

    fill(&on, tsr_image_window(&canvas), PAPER);
    write_text(&on, LEFT, 22, 0, COLOR_WHITE, "%s of %" PRIu64 " pixel%s", title,
               statistics->pixels, statistics->pixels == 1 ? "" : "s");
    if (statistics->pixels == 0)
        return &canvas;
    fill(&on,
         (tsr_window){column_of(&on, statistics->mean - statistics->deviation), TOP,
                      column_of(&on, statistics->mean + statistics->deviation), BOTTOM},
         BAND);
    draw_axes(&on);
    draw_bars(&on);
    for (size_t i = 0; colors && i < COUNT_OF(inks); i++)
        draw_curve(&on, colors + i * HISTOGRAM_BINS, inks[i]);
    draw_figures(&on);
    return &canvas;
}
