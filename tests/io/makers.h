/* Writes kinds of files that Tarsier only reads. */
#ifndef TARSIER_TESTS_IO_MAKERS_H
#define TARSIER_TESTS_IO_MAKERS_H

#include "tests/support/files.h"

/* `shape` is such as "(2, 3)", and `type` such as "<f8". */
void write_npy(const char *path, const char *type, const char *shape, const void *elements,
               size_t bytes);

typedef struct png_kind {
    int color_type, bits; /* as libpng names them */
    bool is_interlaced;
    bool has_key;   /* grey 1 is transparent */
    uint8_t frames; /* above 0 for an animation's header */
} png_kind;

/* The samples come by rows, with the channels of a pixel together. */
void write_png(const char *path, png_kind kind, int32_t width, int32_t height,
               const uint16_t *samples);

#endif
