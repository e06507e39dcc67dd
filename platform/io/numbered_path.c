#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/io.h>

enum {
    MOST_DIGITS = 20
};

bool tsr_numbered_path(const char *pattern, uint64_t number, char *path, size_t capacity)
{
    if (!pattern || !path)
        return false;
    int numbers = 0;
    size_t used = 0;
    for (const char *next = pattern; *next; next++) {
        char piece[MOST_DIGITS + 1] = {*next};
        if (*next == '%' && *++next != '%') {
            /* A width starts with 0, or the "%20d" of a name from a URL would be one. */
            unsigned long digits = strtoul(next, NULL, 10);
            if (*next == '0')
                next += strspn(next, "0123456789");
            if (*next != 'd' || digits > MOST_DIGITS)
                return false;
            (void)snprintf(piece, sizeof piece, "%0*" PRIu64, (int)digits, number);
            numbers++;
        }
        size_t length = strlen(piece);
        if (used + length >= capacity)
            return false;
        memcpy(path + used, piece, length + 1);
        used += length;
    }
    return numbers == 1;
}
