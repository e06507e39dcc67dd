/* The range of a picture's readings. Each pixel is judged by those before it, on one thread. */
#include "core/ops/color/stretch.h"

#include <math.h>

enum {
    /* An extreme is backed if this many pixels of the square around it are as extreme. So a thin
     * line or a spot of 3x3 counts, but up to four hot pixels do not. */
    BACKERS = 5,
    BACKING_RADIUS = 2
};

typedef struct survey {
    const tsr_stretch_kernels *kernels;
    tsr_value_range all, backed; /* of the readings */
    bool has_zeros, has_holes;
} survey;

static bool is_reading(double value)
{
    return value != 0 && isfinite(value);
}

/* Keeps the largest values in falling order. */
static void rank(double largest[BACKERS], double value)
{
    for (int i = 0; i < BACKERS && value > largest[BACKERS - 1]; i++) {
        const double other = largest[i];
        largest[i] = value > other ? value : other;
        value = value > other ? other : value;
    }
}

__attribute__((cold)) static void survey_square(const tsr_image *image, int32_t x, int32_t y,
                                                survey *found)
{
    double highs[BACKERS], negated_lows[BACKERS];
    for (int i = 0; i < BACKERS; i++) {
        highs[i] = found->backed.high;
        negated_lows[i] = -found->backed.low;
    }
    int zeros = 0;
    for (int32_t v = y - BACKING_RADIUS; v <= y + BACKING_RADIUS; v++) {
        for (int32_t u = x - BACKING_RADIUS; u <= x + BACKING_RADIUS; u++) {
            if (u < 0 || v < 0 || u >= image->width || v >= image->height)
                continue;
            const double value = tsr_value_in_row(tsr_row(tsr_iterate(image), v), image->format, u);
            zeros += value == 0;
            if (is_reading(value)) {
                rank(highs, value);
                rank(negated_lows, -value);
            }
        }
    }
    found->backed = (tsr_value_range){-negated_lows[BACKERS - 1], highs[BACKERS - 1]};
    found->has_zeros |= zeros > 0;
    found->has_holes |= zeros >= BACKERS;
}

/* The first column from x on that may matter: whose value is outside `known`, and not a zero that
 * is to be skipped. */
static int32_t next_column(const survey *found, const tsr_image *image, const void *row, int32_t x,
                           tsr_value_range known, bool skips_zeros)
{
    if (image->format != TSR_GRAY16 || known.low > known.high)
        return x;
    return x + (int32_t)found->kernels->find_outside((const uint16_t *)row + x, (uint16_t)known.low,
                                                     (uint16_t)known.high, skips_zeros,
                                                     (size_t)(image->width - x));
}

static tsr_value_range overlap(tsr_value_range a, tsr_value_range b)
{
    return (tsr_value_range){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

/* Few pixels could change what has been found, and only those are looked at closely. */
static void survey_row(const tsr_image *image, int32_t y, survey *found)
{
    const void *row = tsr_row(tsr_iterate(image), y);
    for (int32_t x = 0;; x++) {
        x = next_column(found, image, row, x, overlap(found->all, found->backed), found->has_holes);
        if (x == image->width)
            return;
        const double value = tsr_value_in_row(row, image->format, x);
        if (is_reading(value)) {
            tsr_widen_range(&found->all, value);
            if (value < found->backed.low || value > found->backed.high)
                survey_square(image, x, y, found);
        } else if (value == 0 && !found->has_holes) {
            survey_square(image, x, y, found);
        }
    }
}

static void include_within(const survey *found, const tsr_image *image, tsr_value_range fence,
                           tsr_value_range *range)
{
    for (int32_t y = 0; y < image->height; y++) {
        const void *row = tsr_row(tsr_iterate(image), y);
        for (int32_t x = 0; (x = next_column(found, image, row, x, *range, true)) < image->width;
             x++) {
            const double value = tsr_value_in_row(row, image->format, x);
            if (value != 0 && value >= fence.low && value <= fence.high)
                tsr_widen_range(range, value);
        }
    }
}

/* Lone pixels count if they are near the backed values, or are all that there is to see. */
static tsr_value_range without_outliers(const tsr_image *channels, size_t count,
                                        const survey *found)
{
    const double margin = tsr_span_of(found->backed) / 2;
    if (!(margin > 0))
        return found->all;
    const tsr_value_range fence = {found->backed.low - margin, found->backed.high + margin};
    if (found->all.low >= fence.low && found->all.high <= fence.high)
        return found->all;
    tsr_value_range range = found->backed;
    for (size_t i = 0; i < count; i++)
        include_within(found, &channels[i], fence, &range);
    return range;
}

tsr_readings tsr_survey_readings(const tsr_stretch_kernels *kernels, const tsr_image *channels,
                                 size_t count)
{
    const tsr_value_range none = {HUGE_VAL, -HUGE_VAL};
    survey found = {.kernels = kernels, .all = none, .backed = none};
    for (size_t i = 0; i < count; i++)
        for (int32_t y = 0; y < channels[i].height; y++)
            survey_row(&channels[i], y, &found);
    return (tsr_readings){without_outliers(channels, count, &found), found.has_zeros,
                          found.has_holes};
}
