/* What the header of a NumPy array says, for the code that reads its elements. */
#ifndef TARSIER_IO_NPY_H
#define TARSIER_IO_NPY_H

#include "platform/io/codec.h"

typedef struct tsr_npy_header {
    int64_t width, height;
    int32_t channels;
    char kind; /* NumPy's letter: b for bool, u and i for integers, f for floats */
    size_t element_bytes;
    tsr_format format; /* of one channel, if one has just this type; otherwise 0 */
    bool big_endian, by_columns;
} tsr_npy_header;

/* The stream stands at the first element, and is long enough for all. */
tsr_status tsr_read_npy_elements(tsr_reader *reader, const tsr_npy_header *header);

#endif
