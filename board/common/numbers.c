#include "board/common/numbers.h"
#include "board/common/checks.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool parse_numbers(const char *text, const char *separators, double *numbers)
{
    do {
        /* Cut first, or strtod() would read the "0x4" of a size as hexadecimal. */
        char digits[64] = "";
        size_t length = strspn(text, " +-.0123456789eE");
        if (length >= sizeof digits || tolower((unsigned char)text[length]) != *separators)
            return false;
        char *end = NULL;
        *numbers = strtod(memcpy(digits, text, length), &end);
        if (end == digits || end[strspn(end, " ")] || !isfinite(*numbers++))
            return false;
        text += length + 1;
    } while (*separators++);
    return true;
}

bool parse_integers(const char *text, const char *separators, int32_t *integers)
{
    double numbers[8] = {0};
    size_t count = strlen(separators) + 1;
    if (count > COUNT_OF(numbers) || !parse_numbers(text, separators, numbers))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] != floor(numbers[i]) || fabs(numbers[i]) > INT32_MAX)
            return false;
        integers[i] = (int32_t)numbers[i];
    }
    return true;
}

bool parse_size_option(const char *text, int32_t *width, int32_t *height)
{
    int32_t size[2];
    if (!parse_integers(text, "x", size))
        return false;
    for (int i = 0; i < 2; i++)
        if (size[i] < 1 || size[i] > TSR_MAX_SIDE)
            return false;
    *width = size[0];
    *height = size[1];
    return true;
}

bool parse_window(const char *text, tsr_window *window)
{
    int32_t numbers[4];
    if (!parse_integers(text, ",,,", numbers))
        return false;
    for (int i = 0; i < 4; i++)
        if (numbers[i] < (i < 2 ? 0 : 1) || numbers[i] > TSR_MAX_SIDE)
            return false;
    *window =
        (tsr_window){numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]};
    return true;
}
