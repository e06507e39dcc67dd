#include "board/cli/scale.h"

#include <math.h>
#include <tarsier/iterator.h>

enum {
    /* A value is backed if this many pixels of the square around it go as far. So a thin line or a
     * spot of 3x3 counts, however small a share of the picture, and up to four hot pixels do not.
     */
    BACKERS = 5,
    BACKING_RADIUS = 2,
    PATIENCE = 8 /* frames before a stream's range starts to move */
};

static const double step_share = 1.0 / 32; /* of the span: the most that an end moves in a frame */
static const value_range no_range = {HUGE_VAL, -HUGE_VAL};

typedef struct survey {
    value_range all, backed; /* of the readings */
    bool has_zeros;
    bool has_holes; /* patches of zeros */
} survey;

static inline double value_in_row(const void *row, tsr_format format, int32_t x)
{
    switch (format) {
    case TSR_GRAY16:
        return ((const uint16_t *)row)[x];
    case TSR_S16:
        return ((const int16_t *)row)[x];
    case TSR_S32:
        return ((const int32_t *)row)[x];
    case TSR_F32:
        return (double)((const float *)row)[x];
    default:
        return ((const uint8_t *)row)[x];
    }
}

double value_at(const tsr_image *image, int32_t x, int32_t y)
{
    return value_in_row(tsr_row(tsr_iterate(image), y), image->format, x);
}

static double span_of(value_range range)
{
    return range.high - range.low;
}

static void include(value_range *range, double value)
{
    range->low = value < range->low ? value : range->low;
    range->high = value > range->high ? value : range->high;
}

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

static void survey_square(const tsr_image *image, int32_t x, int32_t y, survey *found)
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
            const double value = value_at(image, u, v);
            zeros += value == 0;
            if (is_reading(value)) {
                rank(highs, value);
                rank(negated_lows, -value);
            }
        }
    }
    found->backed = (value_range){-negated_lows[BACKERS - 1], highs[BACKERS - 1]};
    found->has_zeros |= zeros > 0;
    found->has_holes |= zeros >= BACKERS;
}

/* Few pixels could change what has been found, and only those are looked at closely. */
static void survey_channel(const tsr_image *image, survey *found)
{
    for (int32_t y = 0; y < image->height; y++) {
        const void *row = tsr_row(tsr_iterate(image), y);
        for (int32_t x = 0; x < image->width; x++) {
            const double value = value_in_row(row, image->format, x);
            if (is_reading(value)) {
                include(&found->all, value);
                if (value < found->backed.low || value > found->backed.high)
                    survey_square(image, x, y, found);
            } else if (value == 0 && !found->has_holes) {
                survey_square(image, x, y, found);
            }
        }
    }
}

static void include_within(const tsr_image *image, value_range fence, value_range *range)
{
    for (int32_t y = 0; y < image->height; y++) {
        const void *row = tsr_row(tsr_iterate(image), y);
        for (int32_t x = 0; x < image->width; x++) {
            const double value = value_in_row(row, image->format, x);
            if (value != 0 && value >= fence.low && value <= fence.high)
                include(range, value);
        }
    }
}

/* Lone pixels count if they are near the backed values, or are all that there is to see. */
static value_range without_outliers(const tsr_image *channels, size_t count, const survey *found)
{
    const double margin = span_of(found->backed) / 2;
    if (!(margin > 0))
        return found->all;
    const value_range fence = {found->backed.low - margin, found->backed.high + margin};
    if (found->all.low >= fence.low && found->all.high <= fence.high)
        return found->all;
    value_range range = found->backed;
    for (size_t i = 0; i < count; i++)
        include_within(&channels[i], fence, &range);
    return range;
}

/* Holes are black. Leaving the darkest quarter to them keeps the least reading apart. */
static value_range with_room_for_holes(value_range range)
{
    const double low = range.low - span_of(range) / 3;
    if (low > 0 && span_of(range) > 0)
        range.low = low;
    else
        include(&range, 0);
    return range;
}

static double usual_white(double high)
{
    if (high <= 1)
        return 1;
    return high <= UINT8_MAX ? UINT8_MAX : UINT16_MAX;
}

value_range choose_range(const tsr_image *channels, size_t count, double white)
{
    survey found = {.all = no_range, .backed = no_range};
    for (size_t i = 0; i < count; i++)
        survey_channel(&channels[i], &found);
    if (span_of(found.all) < 0)
        return (value_range){0, 0};
    value_range range = without_outliers(channels, count, &found);
    if (found.has_holes || (found.has_zeros && span_of(range) == 0))
        range = with_room_for_holes(range);

    white = white > 0 ? white : usual_white(range.high);
    const bool is_whole =
        span_of(range) >= white / 2 || (found.has_holes && range.high >= white * 15 / 16);
    return is_whole && range.low >= 0 && range.high <= white ? (value_range){0, white} : range;
}

/* A little may be clipped at each end, and somewhat more be unused. */
static bool fits(value_range held, value_range wanted)
{
    const double span = span_of(held);
    const double below = wanted.low - held.low, above = held.high - wanted.high;
    return below >= -span / 16 && above >= -span / 16 && below <= span / 4 && above <= span / 4;
}

static double approach(double from, double to, double step)
{
    if (fabs(to - from) <= step)
        return to;
    return to > from ? from + step : from - step;
}

static void glide(range_follower *follower, value_range wanted)
{
    value_range *range = &follower->range;
    const double step = span_of(*range) * step_share;
    range->low = approach(range->low, wanted.low, step);
    range->high = approach(range->high, wanted.high, step);
    if (range->low == wanted.low && range->high == wanted.high)
        follower->misfits = 0;
}

/* The range holds through noise and brief changes, and follows lasting ones in small steps. It
 * jumps only where the frames would be left nearly flat. */
value_range follow_range(range_follower *follower, value_range wanted, double white)
{
    const value_range held = follower->range;
    if (span_of(wanted) == 0) {
        value_range whole = {0, white > 0 ? white : usual_white(wanted.high)};
        include(&whole, wanted.high);
        return span_of(held) > 0 ? held : whole;
    }
    const bool is_moving = follower->misfits >= PATIENCE;
    const bool is_apart = wanted.low >= held.high || wanted.high <= held.low;
    if (span_of(held) == 0 || is_apart || (is_moving && span_of(wanted) < span_of(held) / 16))
        *follower = (range_follower){wanted, 0};
    else if (is_moving)
        glide(follower, wanted);
    else
        follower->misfits = fits(held, wanted) ? 0 : follower->misfits + 1;
    return follower->range;
}

void scale_channel(const tsr_image *source, value_range range, const tsr_image *destination,
                   size_t channel)
{
    const size_t step = tsr_plane_row_bytes(destination->format, 0, 1);
    const double gain = UINT8_MAX / span_of(range);
    const double half = 0.5 + 1e-9; /* rounds halves up, despite the error of the gain */
    for (int32_t y = 0; y < source->height; y++) {
        const void *in = tsr_row(tsr_iterate(source), y);
        uint8_t *out = (uint8_t *)tsr_row(tsr_iterate(destination), y) + channel;
        for (int32_t x = 0; x < source->width; x++, out += step) {
            const double level = (value_in_row(in, source->format, x) - range.low) * gain + half;
            *out = level > 0 ? (uint8_t)(level < UINT8_MAX ? level : UINT8_MAX) : 0;
        }
    }
}
