/* Finds a file's type and hands it to its decoder. */
#include "core/base/params.h"
#include "platform/common/signature.h"
#include "platform/io/codec.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

typedef tsr_status (*decoder)(tsr_reader *reader);

static const decoder decoders[] = {[TSR_FILE_PNG] = tsr_read_png,
                                   [TSR_FILE_JPEG] = tsr_read_jpeg,
                                   [TSR_FILE_PNM] = tsr_read_pnm,
                                   [TSR_FILE_NPY] = tsr_read_npy,
                                   [TSR_FILE_DATA] = tsr_read_data};

/* Programs write a stream as one picture after another, perhaps with padding between them. */
static tsr_status expect_no_second_picture(tsr_reader *reader, tsr_file_type type)
{
    int first = 0;
    while (first == 0 || isspace(first))
        first = getc_unlocked(reader->stream);
    uint8_t start[TSR_SIGNATURE_BYTES] = {(uint8_t)first};
    const size_t count = fread(start + 1, 1, sizeof start - 1, reader->stream);
    return count > 0 && tsr_file_type_by_signature(start) == type
               ? tsr_reader_several_pictures(reader)
               : TSR_OK;
}

/* A pipe has no size to hold a header against, so its content goes to a nameless file first. */
static FILE *spool(FILE *pipe, const uint8_t *start, size_t start_bytes)
{
    FILE *copy = tmpfile();
    if (!copy)
        return NULL;
    uint8_t block[16384];
    bool written = fwrite(start, 1, start_bytes, copy) == start_bytes;
    while (written && !feof(pipe) && !ferror(pipe)) {
        size_t count = fread(block, 1, sizeof block, pipe);
        written = fwrite(block, 1, count, copy) == count;
    }
    if (written && !ferror(pipe))
        return copy;
    (void)fclose(copy);
    return NULL;
}

static tsr_status decode_seekable(FILE *stream, tsr_file_type type, const tsr_load_params *params,
                                  tsr_image *image, tsr_error *error)
{
    off_t bytes = fseeko(stream, 0, SEEK_END) == 0 ? ftello(stream) : -1;
    if (bytes < 0 || fseeko(stream, 0, SEEK_SET) != 0)
        return tsr_system_error(error, "read");
    tsr_reader reader = {.stream = stream,
                         .file_bytes = (uint64_t)bytes,
                         .max_pixels = params->max_pixels,
                         .unscaled = params->unscaled,
                         .gray16_white = UINT16_MAX,
                         .error = error};
    if (params->details) {
        reader.details = calloc(1, sizeof *reader.details);
        if (!reader.details)
            return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
        reader.details->type = type;
    }
    errno = 0;
    tsr_status status = decoders[type](&reader);
    /* The codecs report a lack of memory like any fault of the file. */
    if (status == TSR_ERROR_FORMAT && errno == ENOMEM)
        status = tsr_system_error(error, "read");
    free(reader.scratch);
    if (status == TSR_OK)
        status = expect_no_second_picture(&reader, type);
    if (status != TSR_OK) {
        tsr_image_free(&reader.image);
        tsr_file_details_free(reader.details);
        return status;
    }
    *image = reader.image;
    if (params->details)
        *params->details = reader.details;
    if (params->gray16_white)
        *params->gray16_white = reader.gray16_white;
    return TSR_OK;
}

static tsr_status decode_stream(FILE *stream, const tsr_load_params *params, tsr_image *image,
                                tsr_error *error)
{
    bool seekable = ftello(stream) >= 0;
    uint8_t start[TSR_SIGNATURE_BYTES] = {0};
    size_t start_bytes = fread(start, 1, sizeof start, stream);
    if (ferror(stream))
        return tsr_system_error(error, "read");
    if (start_bytes == 0)
        return tsr_error_set(error, TSR_ERROR_FORMAT, "the file is empty");
    const tsr_file_type type =
        params->type == TSR_FILE_DATA ? TSR_FILE_DATA : tsr_file_type_by_signature(start);
    if (type == TSR_FILE_UNKNOWN || type == TSR_FILE_Y4M)
        return tsr_error_set(error, TSR_ERROR_FORMAT,
                             "not a PNG, JPEG, PGM, PPM, .npy or .data picture");
    if (seekable)
        return decode_seekable(stream, type, params, image, error);
    FILE *copy = spool(stream, start, start_bytes);
    if (!copy)
        return tsr_system_error(error, "read");
    tsr_status status = decode_seekable(copy, type, params, image, error);
    (void)fclose(copy);
    return status;
}

/* `chosen` holds the defaults. */
static tsr_status take_arguments(const void *source, const tsr_load_params *params,
                                 const tsr_image *image, tsr_load_params *chosen, tsr_error *error)
{
    if (!source || !image)
        return tsr_error_set(error, TSR_ERROR_INVALID, "%s is NULL", image ? "source" : "image");
    return tsr_read_params(error, params, chosen, sizeof *chosen);
}

tsr_status tsr_image_load(const char *path, const tsr_load_params *params, tsr_image *image,
                          tsr_error *error)
{
    tsr_load_params chosen = TSR_LOAD_DEFAULTS;
    tsr_status status = take_arguments(path, params, image, &chosen, error);
    if (status != TSR_OK)
        return status;
    if (chosen.type == TSR_FILE_UNKNOWN)
        chosen.type = tsr_file_type_of(path);
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return tsr_error_prefix(error, tsr_system_error(error, "read"), path);
    status = decode_stream(stream, &chosen, image, error);
    (void)fclose(stream);
    return tsr_error_prefix(error, status, path);
}

tsr_status tsr_image_decode(const void *bytes, size_t size, const tsr_load_params *params,
                            tsr_image *image, tsr_error *error)
{
    tsr_load_params chosen = TSR_LOAD_DEFAULTS;
    tsr_status status = take_arguments(bytes, params, image, &chosen, error);
    if (status != TSR_OK)
        return status;
    /* fmemopen takes a pointer to writable memory, but writes nothing in this mode. */
    union {
        const void *given;
        void *writable;
    } memory = {bytes};
    FILE *stream = fmemopen(memory.writable, size, "r");
    if (!stream)
        return tsr_system_error(error, "read");
    status = decode_stream(stream, &chosen, image, error);
    (void)fclose(stream);
    return status;
}
