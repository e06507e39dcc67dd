/* What the decoders use to read a file, and to doubt it. */
#include "platform/io/codec.h"

#include <inttypes.h>
#include <string.h>

enum {
    BLOCK_BYTES = 4096
};

tsr_status tsr_reader_cut_short(tsr_reader *reader)
{
    if (ferror(reader->stream))
        return tsr_system_error(reader->error, "read");
    return tsr_error_set(reader->error, TSR_ERROR_FORMAT, "the file is cut short");
}

tsr_status tsr_reader_several_pictures(tsr_reader *reader)
{
    return tsr_error_set(
        reader->error, TSR_ERROR_UNSUPPORTED,
        "the file holds several pictures; convert it to a video, or split it into numbered files");
}

tsr_status tsr_reader_read(tsr_reader *reader, void *bytes, size_t count)
{
    return fread(bytes, 1, count, reader->stream) == count ? TSR_OK : tsr_reader_cut_short(reader);
}

tsr_status tsr_reader_check_size(tsr_reader *reader, int64_t width, int64_t height,
                                 double least_bytes)
{
    tsr_status status = tsr_check_picture_size(width, height, reader->max_pixels, reader->error);
    if (status != TSR_OK)
        return status;
    if (least_bytes > (double)reader->file_bytes)
        return tsr_error_set(reader->error, TSR_ERROR_FORMAT,
                             "the file is cut short: its header promises %" PRId64 "x%" PRId64
                             " pixels, more than %" PRIu64 " bytes can hold",
                             width, height, reader->file_bytes);
    return TSR_OK;
}

tsr_status tsr_reader_allocate(tsr_reader *reader, int64_t width, int64_t height, tsr_format format,
                               double least_bytes)
{
    tsr_status status = tsr_reader_check_size(reader, width, height, least_bytes);
    if (status != TSR_OK)
        return status;
    return tsr_image_allocate((int32_t)width, (int32_t)height, format, &reader->image,
                              reader->error);
}

/* From the end backwards, since few files have anything after their mark. */
tsr_status tsr_reader_expect_end(tsr_reader *reader, off_t first, const char *mark,
                                 size_t mark_bytes)
{
    FILE *stream = reader->stream;
    const off_t place = ftello(stream);
    for (off_t end = (off_t)reader->file_bytes; end - first >= (off_t)mark_bytes;) {
        const off_t start = end - first > BLOCK_BYTES ? end - BLOCK_BYTES : first;
        uint8_t block[BLOCK_BYTES];
        if (fseeko(stream, start, SEEK_SET) != 0)
            return tsr_system_error(reader->error, "read");
        const size_t count = fread(block, 1, (size_t)(end - start), stream);
        if (memmem(block, count, mark, mark_bytes))
            return fseeko(stream, place, SEEK_SET) == 0 ? TSR_OK
                                                        : tsr_system_error(reader->error, "read");
        end = start + (off_t)mark_bytes - 1;
    }
    return tsr_reader_cut_short(reader);
}

tsr_status tsr_reader_find_last_byte(tsr_reader *reader, off_t *end, uint8_t *last)
{
    FILE *stream = reader->stream;
    const off_t place = ftello(stream);
    size_t kept = 0;
    for (*end = (off_t)reader->file_bytes; *end > 0 && kept == 0; *end += (off_t)kept) {
        uint8_t block[BLOCK_BYTES];
        kept = *end > BLOCK_BYTES ? BLOCK_BYTES : (size_t)*end;
        *end -= (off_t)kept;
        if (fseeko(stream, *end, SEEK_SET) != 0 || fread(block, 1, kept, stream) != kept)
            return tsr_reader_cut_short(reader);
        while (kept > 0 && block[kept - 1] == 0)
            kept--;
        *last = kept > 0 ? block[kept - 1] : 0;
    }
    return fseeko(stream, place, SEEK_SET) == 0 ? TSR_OK : tsr_system_error(reader->error, "read");
}
