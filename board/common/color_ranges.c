#include "board/common/color_ranges.h"
#include "board/common/checks.h"
#include "board/common/numbers.h"

#include <math.h>

bool parse_bounds(const char *text, tsr_channels channels, tsr_value_range bounds[3],
                  tsr_in_range_params *range)
{
    double ends[6] = {0};
    if (!parse_numbers(text, channels == TSR_CHANNELS_GRAY ? ":" : ":,:,:", ends))
        return false;
    for (size_t i = 0; i < 3; i++) {
        bounds[i] = (tsr_value_range){ends[2 * i], ends[2 * i + 1]};
        if (bounds[i].high < bounds[i].low && (i > 0 || channels != TSR_CHANNELS_HSV))
            fail_usage("the range %g:%g must rise; only a hue wraps", bounds[i].low,
                       bounds[i].high);
    }
    range->channels = channels;
    return true;
}

static bool is_level(double value, double top)
{
    return value >= 0 && value <= top && value == floor(value);
}

/* OpenCV's users write 180, the full turn, for the end of the hues. */
static void set_hues(tsr_value_range hues, tsr_in_range_params *range)
{
    const int32_t turn = TSR_MAX_HUE + 1;
    if (!is_level(hues.low, turn) || !is_level(hues.high, turn))
        fail_usage("the hue is %g:%g; hues are 0 to %d, in steps of 2 degrees", hues.low, hues.high,
                   TSR_MAX_HUE);
    range->low[0] = (int32_t)hues.low % turn;
    range->high[0] = hues.low < turn && hues.high == turn ? TSR_MAX_HUE : (int32_t)hues.high % turn;
}

void set_8_bit_range(const tsr_value_range bounds[3], tsr_in_range_params *range)
{
    const bool has_hue = range->channels == TSR_CHANNELS_HSV;
    if (has_hue)
        set_hues(bounds[0], range);
    for (size_t i = has_hue ? 1 : 0; i < 3; i++) {
        if (!is_level(bounds[i].low, UINT8_MAX) || !is_level(bounds[i].high, UINT8_MAX))
            fail_usage("the range is %g:%g; levels of 8 bits are whole numbers from 0 to 255",
                       bounds[i].low, bounds[i].high);
        range->low[i] = (int32_t)bounds[i].low;
        range->high[i] = (int32_t)bounds[i].high;
    }
}

bool needs_rgb(const tsr_in_range_params *range, const tsr_image *frame)
{
    return range->channels == TSR_CHANNELS_YUV && tsr_format_is_yuv(frame->format) &&
           frame->color_space != TSR_BT601_FULL;
}
