/* File types by extension, and which encoder takes which pixels. */
#include "platform/common/context.h"
#include "platform/io/codec.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    GRAY8 = 1 << TSR_GRAY8,
    GRAY16 = 1 << TSR_GRAY16,
    NUMBERS = 1 << TSR_S16 | 1 << TSR_S32 | 1 << TSR_F32,
    COLOR = 1 << TSR_RGB | 1 << TSR_BGR | 1 << TSR_RGBA | 1 << TSR_BGRA,
    YUV = 1 << TSR_NV12 | 1 << TSR_NV21 | 1 << TSR_I420 | 1 << TSR_YUYV | 1 << TSR_UYVY
};

typedef struct file_kind {
    const char *extension;
    tsr_status (*write)(const tsr_writer *writer);
    tsr_file_type type;
    int formats; /* one bit for each that it takes, beside YUV */
} file_kind;

static const file_kind kinds[] = {
    {".png", tsr_write_png, TSR_FILE_PNG, GRAY8 | GRAY16 | COLOR},
    {".jpg", tsr_write_jpeg, TSR_FILE_JPEG, GRAY8 | COLOR},
    {".jpeg", tsr_write_jpeg, TSR_FILE_JPEG, GRAY8 | COLOR},
    {".pgm", tsr_write_pnm, TSR_FILE_PGM, GRAY8 | GRAY16},
    {".ppm", tsr_write_ppm, TSR_FILE_PPM, GRAY8 | COLOR},
    {".pnm", tsr_write_pnm, TSR_FILE_PNM, GRAY8 | GRAY16 | COLOR},
    {".npy", tsr_write_npy, TSR_FILE_NPY, GRAY8 | GRAY16 | NUMBERS | COLOR},
    {".data", tsr_write_data, TSR_FILE_DATA, GRAY8 | COLOR},
    {".y4m", NULL, TSR_FILE_Y4M, 0},
};

enum {
    KIND_COUNT = sizeof kinds / sizeof kinds[0]
};

static const tsr_encoding usual = {.quality = 95, .gray16_white = UINT16_MAX};

tsr_file_type tsr_file_type_of(const char *path)
{
    const char *extension = path ? strrchr(path, '.') : NULL;
    for (int i = 0; extension && i < KIND_COUNT; i++)
        if (strcasecmp(extension, kinds[i].extension) == 0)
            return kinds[i].type;
    return TSR_FILE_UNKNOWN;
}

static const file_kind *find_writable_kind(tsr_file_type type)
{
    for (int i = 0; i < KIND_COUNT; i++)
        if (kinds[i].type == type && kinds[i].write)
            return &kinds[i];
    return NULL;
}

static tsr_status check_image(const file_kind *kind, const tsr_image *image, const tsr_image *first,
                              tsr_error *error)
{
    if (tsr_image_bytes(image->width, image->height, image->format) == 0)
        return tsr_error_set(error, TSR_ERROR_INVALID, "the image's size or format is invalid");
    if (!image->planes[0].data)
        return tsr_error_set(error, TSR_ERROR_INVALID, "the image has no pixels in host memory");
    if (image->width != first->width || image->height != first->height ||
        image->format != first->format)
        return tsr_error_set(error, TSR_ERROR_INVALID, "the images differ in size or format");
    if (!((kind->formats | YUV) >> image->format & 1))
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED, "a %s file cannot hold %s pixels",
                             kind->extension, tsr_format_name(image->format));
    return TSR_OK;
}

static tsr_status check_images(const file_kind *kind, const tsr_image *images, size_t count,
                               tsr_error *error)
{
    if (!images || count == 0)
        return tsr_error_set(error, TSR_ERROR_INVALID, "there is no image to write");
    if (!kind)
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                             "a picture must be .png, .jpg, .pgm, .ppm, .pnm, .npy or .data");
    if (count > 1 && kind->type != TSR_FILE_NPY)
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED, "only .npy holds several images");
    if (count > 1 && tsr_format_is_yuv(images->format))
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED, "YUV images are written one at a time");
    tsr_status status = TSR_OK;
    for (size_t i = 0; i < count && status == TSR_OK; i++)
        status = check_image(kind, &images[i], &images[0], error);
    return status;
}

static tsr_status write_images(FILE *stream, const file_kind *kind, const tsr_image *images,
                               size_t count, tsr_encoding encoding, tsr_error *error)
{
    tsr_writer writer = {stream, images, count, malloc((size_t)images->width * 4), error, encoding};
    if (!writer.row)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    errno = 0;
    tsr_status status = kind->write(&writer);
    if ((status != TSR_OK && errno == ENOMEM) || ferror(stream) || fflush(stream) != 0)
        status = tsr_system_error(error, "write");
    free(writer.row);
    return status;
}

/* JPEG holds YUV itself, in full-range BT.601. */
static tsr_status write_yuv(FILE *stream, const file_kind *kind, const tsr_image *image,
                            tsr_encoding encoding, tsr_error *error)
{
    const tsr_format plain = kind->formats & COLOR ? TSR_RGB : TSR_GRAY8;
    tsr_context *context = NULL;
    tsr_image stored = {0};
    tsr_status status = tsr_keep_context(&context, error);
    if (status == TSR_OK)
        status = tsr_image_allocate(image->width, image->height,
                                    kind->type == TSR_FILE_JPEG ? TSR_I420 : plain, &stored, error);
    stored.color_space = TSR_BT601_FULL;
    if (status == TSR_OK)
        status = tsr_relay(context, tsr_convert(context, image, &stored), error);
    if (status == TSR_OK)
        status = write_images(stream, kind, &stored, 1, encoding, error);
    tsr_image_free(&stored);
    tsr_context_destroy(context);
    return status;
}

static tsr_status write_any(FILE *stream, tsr_file_type type, const tsr_image *images, size_t count,
                            tsr_encoding encoding, tsr_error *error)
{
    if (!stream)
        return tsr_error_set(error, TSR_ERROR_INVALID, "stream is NULL");
    const file_kind *kind = find_writable_kind(type);
    tsr_status status = check_images(kind, images, count, error);
    if (status != TSR_OK || !kind)
        return status;
    return tsr_format_is_yuv(images->format)
               ? write_yuv(stream, kind, images, encoding, error)
               : write_images(stream, kind, images, count, encoding, error);
}

tsr_status tsr_image_write(FILE *stream, tsr_file_type type, const tsr_image *images, size_t count,
                           tsr_error *error)
{
    return write_any(stream, type, images, count, usual, error);
}

tsr_status tsr_image_write_jpeg(FILE *stream, const tsr_image *image, int32_t quality,
                                tsr_error *error)
{
    if (quality < 1 || quality > 100)
        return tsr_error_set(error, TSR_ERROR_INVALID, "quality is %d; it must be 1 to 100",
                             quality);
    return write_any(stream, TSR_FILE_JPEG, image, 1, (tsr_encoding){.quality = quality}, error);
}

tsr_status tsr_image_write_pgm(FILE *stream, const tsr_image *image, int32_t gray16_white,
                               tsr_error *error)
{
    if (gray16_white < 1 || gray16_white > UINT16_MAX)
        return tsr_error_set(error, TSR_ERROR_INVALID, "gray16_white is %d; it must be 1 to 65535",
                             gray16_white);
    return write_any(stream, TSR_FILE_PGM, image, 1, (tsr_encoding){.gray16_white = gray16_white},
                     error);
}

tsr_status tsr_image_save(const char *path, const tsr_image *image, tsr_error *error)
{
    tsr_output *output = NULL;
    tsr_status status = tsr_output_open(path, &output, error);
    if (status != TSR_OK)
        return status;
    status = tsr_image_write(tsr_output_stream(output), tsr_file_type_of(path), image, 1, error);
    if (status == TSR_OK)
        return tsr_output_commit(output, error);
    tsr_output_discard(output);
    return tsr_error_prefix(error, status, path);
}
