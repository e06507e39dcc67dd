#include "tests/io/makers.h"

#include <png.h>
#include <stdlib.h>

void write_npy(const char *path, const char *type, const char *shape, const void *elements,
               size_t bytes)
{
    char header[118];
    snprintf(header, sizeof header, "{'descr': '%s', 'fortran_order': False, 'shape': %s, }", type,
             shape);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fprintf(file, "\x93NUMPY%c%c%c%c%-117s\n", 1, 0, 118, 0, header);
    assert_int_equal(fwrite(elements, 1, bytes, file), bytes);
    assert_int_equal(fclose(file), 0);
}

static void write_rows(png_structp png, size_t count, int32_t height, int bits,
                       const uint16_t *samples)
{
    uint8_t *row = malloc(2 * count);
    assert_non_null(row);
    for (int32_t y = 0; y < height; y++) {
        uint8_t *next = row;
        for (size_t i = 0; i < count; i++, samples++) {
            if (bits == 16)
                *next++ = (uint8_t)(*samples >> 8);
            *next++ = (uint8_t)*samples;
        }
        png_write_row(png, row);
    }
    free(row);
}

void write_png(const char *path, png_kind kind, int32_t width, int32_t height,
               const uint16_t *samples)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, kind.bits, kind.color_type,
                 kind.is_interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
    if (kind.has_key)
        png_set_tRNS(png, info, NULL, 0, &(png_color_16){.gray = 1});
    png_write_info(png, info);
    if (kind.frames > 0)
        png_write_chunk(png, (png_const_bytep) "acTL", (const png_byte[8]){[3] = kind.frames}, 8);
    png_set_packing(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        write_rows(png, (size_t)width * png_get_channels(png, info), height, kind.bits, samples);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}
