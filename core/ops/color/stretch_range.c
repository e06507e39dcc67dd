/* The automatic choice of a range, and how it follows a stream. */
#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/ops/color/stretch.h"

#include <float.h>
#include <math.h>

enum {
    MOST_CHANNELS = 4,
    PATIENCE = 8 /* frames before a stream's range starts to move */
};

static const double step_share = 1.0 / 32; /* of the span: the most that an end moves in a frame */

/* Zeroed at first. */
typedef struct range_follower {
    tsr_value_range range;
    int32_t misfits; /* frames in a row that wanted another range */
} range_follower;

struct tsr_auto_range {
    tsr_allocator allocator;
    range_follower follower;
};

/* Holes are black. Leaving the darkest quarter to them keeps the least reading apart. */
static tsr_value_range with_room_for_holes(tsr_value_range range)
{
    const double low = range.low - tsr_span_of(range) / 3;
    if (low > 0 && tsr_span_of(range) > 0)
        range.low = low;
    else
        tsr_widen_range(&range, 0);
    return range;
}

static double usual_white(double high)
{
    if (high <= 1)
        return 1;
    return high <= UINT8_MAX ? UINT8_MAX : UINT16_MAX;
}

/* The ends are equal if the picture is flat. */
static tsr_value_range choose_range(tsr_readings found, double white)
{
    tsr_value_range range = found.range;
    if (tsr_span_of(range) < 0)
        return (tsr_value_range){0, 0};
    if (found.has_holes || (found.has_zeros && tsr_span_of(range) == 0))
        range = with_room_for_holes(range);

    white = white > 0 ? white : usual_white(range.high);
    const bool is_whole =
        tsr_span_of(range) >= white / 2 || (found.has_holes && range.high >= white * 15 / 16);
    return is_whole && range.low >= 0 && range.high <= white ? (tsr_value_range){0, white} : range;
}

/* A little may be clipped at each end, and somewhat more be unused. */
static bool fits(tsr_value_range held, tsr_value_range wanted)
{
    const double span = tsr_span_of(held);
    const double below = wanted.low - held.low, above = held.high - wanted.high;
    return below >= -span / 16 && above >= -span / 16 && below <= span / 4 && above <= span / 4;
}

static double approach(double from, double to, double step)
{
    if (fabs(to - from) <= step)
        return to;
    return to > from ? from + step : from - step;
}

static void glide(range_follower *follower, tsr_value_range wanted)
{
    tsr_value_range *range = &follower->range;
    const double step = tsr_span_of(*range) * step_share;
    range->low = approach(range->low, wanted.low, step);
    range->high = approach(range->high, wanted.high, step);
    if (range->low == wanted.low && range->high == wanted.high)
        follower->misfits = 0;
}

/* The range holds through noise and brief changes, and follows lasting ones in small steps. It
 * jumps only where the frames would be left nearly flat. */
static tsr_value_range follow_range(range_follower *follower, tsr_value_range wanted, double white)
{
    const tsr_value_range held = follower->range;
    if (tsr_span_of(wanted) == 0) {
        tsr_value_range whole = {0, white > 0 ? white : usual_white(wanted.high)};
        tsr_widen_range(&whole, wanted.high);
        return tsr_span_of(held) > 0 ? held : whole;
    }
    const bool is_moving = follower->misfits >= PATIENCE;
    const bool is_apart = wanted.low >= held.high || wanted.high <= held.low;
    if (tsr_span_of(held) == 0 || is_apart ||
        (is_moving && tsr_span_of(wanted) < tsr_span_of(held) / 16))
        *follower = (range_follower){wanted, 0};
    else if (is_moving)
        glide(follower, wanted);
    else
        follower->misfits = fits(held, wanted) ? 0 : follower->misfits + 1;
    return follower->range;
}

tsr_status tsr_auto_range_create(tsr_context *context, tsr_auto_range **stream)
{
    if (stream)
        *stream = NULL;
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_require_cpu(context, "the automatic range"));
    TSR_TRY(tsr_check_pointer(&context->error, "stream", stream));
    *stream = tsr_allocate_object(context, "the automatic range", sizeof **stream, &(tsr_arena){0});
    if (!*stream)
        return TSR_ERROR_MEMORY;
    (*stream)->allocator = context->allocator;
    return TSR_OK;
}

void tsr_auto_range_destroy(tsr_auto_range *stream)
{
    if (stream)
        stream->allocator.release(stream->allocator.user, stream);
}

void tsr_auto_range_reset(tsr_auto_range *stream)
{
    if (stream)
        stream->follower = (range_follower){{0, 0}, 0};
}

tsr_status tsr_auto_range_update(tsr_context *context, tsr_auto_range *stream,
                                 const tsr_image *channels, size_t count,
                                 const tsr_auto_range_params *params, tsr_value_range *range)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_auto_range_params checked = TSR_AUTO_RANGE_DEFAULTS;
    TSR_TRY(tsr_require_cpu(context, "the automatic range"));
    TSR_TRY(tsr_read_params(error, params, &checked, sizeof checked));
    TSR_TRY(tsr_check_float(error, "white", checked.white, 0, FLT_MAX));
    TSR_TRY(tsr_check_pointer(error, "range", range));
    if (count < 1 || count > MOST_CHANNELS)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "count is %zu; it must be 1 to %d", count,
                        MOST_CHANNELS);
    TSR_TRY(tsr_check_image(context, "channels", channels, TSR_STRETCH_SOURCES));
    for (size_t i = 1; i < count; i++)
        TSR_TRY(tsr_check_companion(context, "a later channel", &channels[i],
                                    TSR_FORMAT_BIT(channels->format), channels));

    const double white = (double)checked.white;
    const tsr_readings found = tsr_survey_readings(context->kernels->stretch, channels, count);
    range_follower alone = {{0, 0}, 0};
    *range = follow_range(stream ? &stream->follower : &alone, choose_range(found, white), white);
    return TSR_OK;
}
