/* The first bytes by which a file's content tells its type. */
#ifndef TARSIER_PLATFORM_COMMON_SIGNATURE_H
#define TARSIER_PLATFORM_COMMON_SIGNATURE_H

#include <string.h>
#include <tarsier/io.h>

#define TSR_Y4M_SIGNATURE "YUV4MPEG2"

enum {
    TSR_SIGNATURE_BYTES = 8
};

/* `start` is filled up with zeros if the file is shorter. TSR_FILE_DATA has no signature. */
static inline tsr_file_type tsr_file_type_by_signature(const uint8_t start[TSR_SIGNATURE_BYTES])
{
    if (memcmp(start, "\x89PNG", 4) == 0)
        return TSR_FILE_PNG;
    if (memcmp(start, "\xff\xd8\xff", 3) == 0)
        return TSR_FILE_JPEG;
    if (memcmp(start, "\x93NUMPY", 6) == 0)
        return TSR_FILE_NPY;
    if (start[0] == 'P' && start[1] >= '1' && start[1] <= '6')
        return TSR_FILE_PNM;
    if (memcmp(start, TSR_Y4M_SIGNATURE, TSR_SIGNATURE_BYTES) == 0)
        return TSR_FILE_Y4M;
    return TSR_FILE_UNKNOWN;
}

#endif
