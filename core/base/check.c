/* Checks of parameters. */
#include "core/base/check.h"

#include <float.h>

tsr_status tsr_check_int(tsr_error *error, const char *name, int32_t value, int32_t low,
                         int32_t high)
{
    if (value >= low && value <= high)
        return TSR_OK;
    if (high == INT32_MAX)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s is %d; it must be %d or more", name, value,
                        low);
    return TSR_FAIL(error, TSR_ERROR_INVALID, "%s is %d; it must be %d to %d", name, value, low,
                    high);
}

tsr_status tsr_check_float(tsr_error *error, const char *name, float value, float low, float high)
{
    if (value >= low && value <= high)
        return TSR_OK;
    if (low == -FLT_MAX && high == FLT_MAX)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s is %g; it must be finite", name,
                        (double)value);
    if (high == FLT_MAX)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s is %g; it must be finite and %g or more",
                        name, (double)value, (double)low);
    return TSR_FAIL(error, TSR_ERROR_INVALID, "%s is %g; it must be %g to %g", name, (double)value,
                    (double)low, (double)high);
}

tsr_status tsr_check_odd(tsr_error *error, const char *name, int32_t value, int32_t most)
{
    if (value >= 1 && value <= most && value % 2 == 1)
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID, "%s is %d; it must be odd and 1 to %d", name, value,
                    most);
}

tsr_status tsr_check_3_5_or_7(tsr_error *error, const char *name, int32_t value)
{
    if (value == 3 || value == 5 || value == 7)
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID, "%s is %d; it must be 3, 5 or 7", name, value);
}

tsr_status tsr_check_border(tsr_error *error, tsr_border border, int32_t border_value)
{
    TSR_TRY(
        tsr_check_int(error, "border", (int32_t)border, TSR_BORDER_REFLECT, TSR_BORDER_UNDEFINED));
    return tsr_check_int(error, "border_value", border_value, 0, UINT8_MAX);
}

tsr_status tsr_check_list(tsr_error *error, const char *name, const void *entries, size_t capacity,
                          const tsr_count *count)
{
    if (capacity > 0)
        TSR_TRY(tsr_check_pointer(error, name, entries));
    return tsr_check_pointer(error, "count", count);
}
