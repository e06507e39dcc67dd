#include <tarsier/window.h>

static int32_t saturate(int64_t value)
{
    if (value < INT32_MIN)
        return INT32_MIN;
    return value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

tsr_window tsr_window_shrink(tsr_window window, int32_t margin_x, int32_t margin_y)
{
    const tsr_window inner = {
        saturate((int64_t)window.x0 + margin_x), saturate((int64_t)window.y0 + margin_y),
        saturate((int64_t)window.x1 - margin_x), saturate((int64_t)window.y1 - margin_y)};
    return tsr_window_is_empty(inner) ? (tsr_window){0} : inner;
}

tsr_window tsr_window_stripe(tsr_window window, int32_t index, int32_t count)
{
    if (index < 0 || index >= count)
        return (tsr_window){0};
    const int64_t height = (int64_t)window.y1 - window.y0;
    return (tsr_window){window.x0, (int32_t)(window.y0 + height * index / count), window.x1,
                        (int32_t)(window.y0 + height * (index + 1) / count)};
}
