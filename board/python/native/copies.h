/* Copies of what the library only lends. A Python program may keep an array for ever, so it never
 * gets memory that belongs to an object. None of this needs the GIL. */
#ifndef TARSIER_PYTHON_COPIES_H
#define TARSIER_PYTHON_COPIES_H

#include "board/python/native/tables.h"

#include <tarsier/image.h>

tsr_status copy_image(const tsr_image *source, tsr_image *copy);

typedef struct result_copy {
    void *bytes; /* text, a struct, or points as pairs of doubles; from malloc */
    size_t size;
    tsr_image image;
    bool lacks_memory;
} result_copy;

/* Copies what a function's result points to, if anything, while its objects are still locked. */
void copy_result(const field *result, const void *value, result_copy *copy);

#endif
