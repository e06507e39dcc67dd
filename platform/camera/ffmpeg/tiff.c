#include "platform/camera/ffmpeg/tiff.h"

#include <string.h>
#include <unistd.h>

enum {
    ENTRY_BYTES = 12,
    ORIENTATION_TAG = 274
};

/* 0 beyond the end of the file. */
static uint32_t number_at(int descriptor, bool is_big_endian, off_t place, size_t size)
{
    uint8_t bytes[4];
    if (pread(descriptor, bytes, size, place) != (ssize_t)size)
        return 0;
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return number;
}

tiff_facts tiff_inspect(int descriptor)
{
    /* For the orientations 1 to 8. Only the signs matter. */
    static const int32_t matrices[8][5] = {{1, 0, 0, 0, 1},   {-1, 0, 0, 0, 1}, {-1, 0, 0, 0, -1},
                                           {1, 0, 0, 0, -1},  {0, 1, 0, 1, 0},  {0, 1, 0, -1, 0},
                                           {0, -1, 0, -1, 0}, {0, -1, 0, 1, 0}};
    tiff_facts facts = {0};
    char start[4];
    if (pread(descriptor, start, sizeof start, 0) != sizeof start ||
        (memcmp(start, "II*\0", sizeof start) != 0 && memcmp(start, "MM\0*", sizeof start) != 0))
        return facts;
    const bool is_big = start[0] == 'M';
    const off_t directory = number_at(descriptor, is_big, 4, 4);
    const off_t end = directory + 2 + ENTRY_BYTES * number_at(descriptor, is_big, directory, 2);
    for (off_t entry = directory + 2; entry < end; entry += ENTRY_BYTES) {
        if (number_at(descriptor, is_big, entry, 2) != ORIENTATION_TAG)
            continue;
        const uint32_t orientation = number_at(descriptor, is_big, entry + 8, 2);
        if (orientation >= 1 && orientation <= 8)
            facts.display_matrix = matrices[orientation - 1];
    }
    facts.has_more_pages = number_at(descriptor, is_big, end, 4) != 0;
    return facts;
}
