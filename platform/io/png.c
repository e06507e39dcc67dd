#include "platform/io/codec.h"

#include <png.h>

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

static tsr_format choose_transforms(png_structp png, png_infop info)
{
    int type = png_get_color_type(png, info);
    if (!(type & PNG_COLOR_MASK_COLOR) && png_get_bit_depth(png, info) == 16) {
        png_set_strip_alpha(png);
        png_set_swap(png);
        return TSR_GRAY16;
    }
    if (type == PNG_COLOR_TYPE_GRAY) {
        png_set_expand_gray_1_2_4_to_8(png);
        return TSR_GRAY8;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    bool has_alpha = (type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS);
    return has_alpha ? TSR_RGBA : TSR_RGB;
}

static tsr_status read_picture(tsr_reader *reader, png_structp png, png_infop info)
{
    png_set_read_fn(png, reader, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours are lower, and say more */
    /* Skips text and profiles, which could unpack to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);

    png_uint_32 height = png_get_image_height(png, info);
    double least_bytes = (double)png_get_rowbytes(png, info) * height / best_compression;
    tsr_status status = tsr_reader_allocate(reader, png_get_image_width(png, info), height,
                                            choose_transforms(png, info), least_bytes);
    if (status == TSR_OK)
        status = tsr_reader_expect_end(reader, ftello(reader->stream), "IEND\xae\x42\x60\x82", 8);
    if (status != TSR_OK)
        return status;
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != (size_t)reader->image.planes[0].stride)
        png_error(png, "its chunks disagree about the channels");
    for (int pass = 0; pass < passes; pass++)
        for (int32_t y = 0; y < reader->image.height; y++)
            png_read_row(png, tsr_row(tsr_iterate(&reader->image), y), NULL);
    png_read_end(png, NULL);
    return TSR_OK;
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
