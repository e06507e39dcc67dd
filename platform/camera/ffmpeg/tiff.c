#include "platform/camera/ffmpeg/tiff.h"

#include <stdbool.h>
#include <string.h>
#include <unistd.h>

enum {
    ENTRY_BYTES = 12,
    COMPRESSION_TAG = 259,
    ORIENTATION_TAG = 274,
    SAMPLE_FORMAT_TAG = 339,
    OLD_JPEG = 6,
    JPEG = 7,
    SIGNED = 2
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
        const uint32_t tag = number_at(descriptor, is_big, entry, 2);
        const uint32_t count = number_at(descriptor, is_big, entry + 4, 4);
        const uint32_t value = count == 1 ? number_at(descriptor, is_big, entry + 8, 2) : 0;
        if (tag == ORIENTATION_TAG && value >= 1 && value <= 8)
            facts.display_matrix = matrices[value - 1];
        if (tag == COMPRESSION_TAG && (value == OLD_JPEG || value == JPEG))
            facts.refusal = "the TIFF is compressed as JPEG; save it as PNG";
        if (tag == SAMPLE_FORMAT_TAG && value == SIGNED)
            facts.refusal = "the TIFF holds signed values; save them as .npy";
    }
    if (number_at(descriptor, is_big, end, 4) != 0)
        facts.refusal = "the TIFF has several pages; save each as a numbered file";
    return facts;
}
