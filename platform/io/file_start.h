/* Reading a file that is small enough to be taken whole. */
#ifndef TARSIER_IO_FILE_START_H
#define TARSIER_IO_FILE_START_H

#include "platform/common/errors.h"

#include <stdio.h>

/* Reads up to `capacity` bytes of a file or pipe. */
static inline tsr_status tsr_read_file_start(const char *path, void *bytes, size_t capacity,
                                             size_t *size, tsr_error *error)
{
    FILE *file = fopen(path, "rbe");
    *size = file ? fread(bytes, 1, capacity, file) : 0;
    tsr_status status = TSR_OK;
    if (!file || ferror(file))
        status = tsr_system_error(error, "read");
    if (file)
        (void)fclose(file);
    return status;
}

#endif
