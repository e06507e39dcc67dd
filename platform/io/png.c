#include "platform/io/codec.h"

#include <png.h>
#include <stdlib.h>

/* Deflate cannot shrink anything by more than this. */
static const double best_compression = 1032;

static void on_error(png_structp png, png_const_charp message)
{
    tsr_error_set(png_get_error_ptr(png), TSR_ERROR_FORMAT, "bad PNG: %s", message);
    png_longjmp(png, 1);
}

/* Warnings concern chunks that hold no pixels. */
static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    if (tsr_reader_read(png_get_io_ptr(png), bytes, count) != TSR_OK)
        png_longjmp(png, 1);
}

static tsr_format choose_transforms(png_structp png, png_infop info, bool unscaled)
{
    const int type = png_get_color_type(png, info);
    const bool has_key = png_get_valid(png, info, PNG_INFO_tRNS);
    if (unscaled && type == PNG_COLOR_TYPE_GRAY && !has_key)
        png_set_packing(png);
    else
        png_set_expand(png);
    png_set_swap(png);
    if (!(type & PNG_COLOR_MASK_COLOR) && png_get_bit_depth(png, info) == 16)
        return TSR_GRAY16;
    if (type == PNG_COLOR_TYPE_GRAY)
        return TSR_GRAY8;
    png_set_gray_to_rgb(png);
    bool has_alpha = (type & PNG_COLOR_MASK_ALPHA) || has_key;
    return has_alpha ? TSR_RGBA : TSR_RGB;
}

static void split_color_row(tsr_reader *reader, const uint16_t *row, int32_t y)
{
    const int32_t channels = tsr_channel_count(reader->image.format);
    for (int32_t x = 0; x < reader->image.width; x++)
        for (int32_t channel = 0; channel < channels; channel++)
            tsr_reader_store_color(reader, x, y, channel, *row++, UINT16_MAX);
}

static void split_gray_row(tsr_reader *reader, const void *row, int32_t y)
{
    const bool deep = reader->image.format == TSR_GRAY16;
    const uint16_t *wide = row;
    const uint8_t *narrow = row;
    for (int32_t x = 0; x < reader->image.width; x++, wide += deep ? 2 : 0, narrow += 2) {
        tsr_store_sample(&reader->image, x, y, deep ? wide[0] : narrow[0]);
        if (reader->details)
            tsr_store_sample(&reader->details->alpha, x, y,
                             deep ? tsr_narrow_sample(wide[1], UINT16_MAX) : narrow[1]);
    }
}

/* For rows that hold more than the result: colour of 16 bits, or grey with alpha. An interlaced
 * picture needs all of them at once. */
static tsr_status read_wide_rows(tsr_reader *reader, png_structp png, size_t row_bytes, int passes)
{
    const tsr_image *image = &reader->image;
    const bool is_color = tsr_channel_count(image->format) > 1;
    tsr_status status = TSR_OK;
    if (is_color)
        status = tsr_reader_allocate_deep_color(reader, TSR_GRAY16);
    else if (reader->details)
        status = tsr_image_allocate(image->width, image->height, TSR_GRAY8, &reader->details->alpha,
                                    reader->error);
    if (status != TSR_OK)
        return status;
    const size_t rows = passes > 1 ? (size_t)image->height : 1;
    reader->scratch = calloc(rows, row_bytes);
    if (!reader->scratch)
        return tsr_error_set(reader->error, TSR_ERROR_MEMORY, "out of memory");
    for (int pass = 1; pass <= passes; pass++) {
        for (int32_t y = 0; y < image->height; y++) {
            void *row = (uint8_t *)reader->scratch + (size_t)y % rows * row_bytes;
            png_read_row(png, row, NULL);
            if (pass == passes && is_color)
                split_color_row(reader, row, y);
            else if (pass == passes)
                split_gray_row(reader, row, y);
        }
    }
    return TSR_OK;
}

static tsr_status read_rows(tsr_reader *reader, png_structp png, png_infop info)
{
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t row_bytes = png_get_rowbytes(png, info);
    const size_t stride = (size_t)reader->image.planes[0].stride;
    if (row_bytes == 2 * stride)
        return read_wide_rows(reader, png, row_bytes, passes);
    if (row_bytes != stride)
        png_error(png, "its chunks disagree about the channels");
    for (int pass = 0; pass < passes; pass++)
        for (int32_t y = 0; y < reader->image.height; y++)
            png_read_row(png, tsr_row(tsr_iterate(&reader->image), y), NULL);
    return TSR_OK;
}

/* The chunk acTL, which is the only unknown one that is kept, starts with the count of frames. */
static bool is_animated(png_structp png, png_infop info)
{
    png_unknown_chunkp chunks = NULL;
    return png_get_unknown_chunks(png, info, &chunks) > 0 && chunks->size >= 4 &&
           png_get_uint_32(chunks->data) > 1;
}

static tsr_status read_picture(tsr_reader *reader, png_structp png, png_infop info)
{
    png_set_read_fn(png, reader, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours are lower, and say more */
    /* Skips text and profiles, which could unpack to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "acTL", 1);
    png_read_info(png, info);
    if (is_animated(png, info))
        return tsr_reader_several_pictures(reader);

    png_uint_32 height = png_get_image_height(png, info);
    double least_bytes = (double)png_get_rowbytes(png, info) * height / best_compression;
    tsr_status status =
        tsr_reader_allocate(reader, png_get_image_width(png, info), height,
                            choose_transforms(png, info, reader->unscaled), least_bytes);
    if (status == TSR_OK)
        status = tsr_reader_expect_end(reader, ftello(reader->stream), "IEND\xae\x42\x60\x82", 8);
    if (status == TSR_OK)
        status = read_rows(reader, png, info);
    if (status == TSR_OK)
        png_read_end(png, NULL);
    return status;
}

static tsr_status try_reading(tsr_reader *reader, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return TSR_ERROR_FORMAT;
    return read_picture(reader, png, info);
}

tsr_status tsr_read_png(tsr_reader *reader)
{
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, reader->error, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    tsr_status status = info ? try_reading(reader, png, info)
                             : tsr_error_set(reader->error, TSR_ERROR_MEMORY, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

static void write_picture(const tsr_writer *writer, png_structp png, png_infop info)
{
    static const int color_types[] = {
        [1] = PNG_COLOR_TYPE_GRAY, [3] = PNG_COLOR_TYPE_RGB, [4] = PNG_COLOR_TYPE_RGBA};
    const tsr_image *image = writer->images;
    int channels = tsr_channel_count(image->format);
    bool deep = image->format == TSR_GRAY16;
    png_init_io(png, writer->stream);
    png_set_compression_level(png, 3); /* the default level is slow on a small board */
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, deep ? 16 : 8,
                 color_types[channels], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (int32_t y = 0; y < image->height; y++)
        png_write_row(png, deep ? tsr_writer_big_endian_row(writer, y)
                                : tsr_writer_pack_row(writer, image, y, channels));
    png_write_end(png, NULL);
}

static tsr_status try_writing(const tsr_writer *writer, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return TSR_ERROR_IO;
    write_picture(writer, png, info);
    return TSR_OK;
}

tsr_status tsr_write_png(const tsr_writer *writer)
{
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, writer->error, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    tsr_status status = info ? try_writing(writer, png, info)
                             : tsr_error_set(writer->error, TSR_ERROR_MEMORY, "out of memory");
    png_destroy_write_struct(&png, &info);
    return status;
}
