/* PBM, PGM and PPM, in their plain (P1 to P3) and binary (P4 to P6) forms. */
#include "platform/io/codec.h"

#include <ctype.h>
#include <inttypes.h>

typedef struct pnm_header {
    bool plain, bitmap, color;
    int64_t width, height, maximum;
} pnm_header;

/* The next character, with a comment read as the line end that closes it. */
static int next_character(FILE *stream)
{
    int character = getc_unlocked(stream);
    if (character == '#')
        while (character != '\n' && character != '\r' && character != EOF)
            character = getc_unlocked(stream);
    return character;
}

/* Also takes the one white-space character after the number, unless it wants a single digit. */
static tsr_status read_number(tsr_reader *reader, bool single_digit, int64_t *number)
{
    int character = next_character(reader->stream);
    while (isspace(character))
        character = next_character(reader->stream);
    if (character == EOF)
        return tsr_reader_cut_short(reader);
    for (*number = 0; isdigit(character) && *number <= UINT32_MAX;) {
        *number = *number * 10 + (character - '0');
        character = single_digit ? ' ' : next_character(reader->stream);
    }
    if (character != EOF && !isspace(character))
        return tsr_error_set(reader->error, TSR_ERROR_FORMAT,
                             "bad PNM: no valid number at byte %ld", ftell(reader->stream));
    return TSR_OK;
}

static tsr_status read_header(tsr_reader *reader, pnm_header *header)
{
    char magic[2] = "";
    tsr_status status = tsr_reader_read(reader, magic, sizeof magic);
    int kind = magic[1] - '1';
    *header = (pnm_header){kind < 3, kind % 3 == 0, kind % 3 == 2, 0, 0, 1};
    if (status == TSR_OK)
        status = read_number(reader, false, &header->width);
    if (status == TSR_OK)
        status = read_number(reader, false, &header->height);
    if (status == TSR_OK && !header->bitmap)
        status = read_number(reader, false, &header->maximum);
    if (status == TSR_OK && (header->maximum < 1 || header->maximum > UINT16_MAX))
        return tsr_error_set(reader->error, TSR_ERROR_FORMAT,
                             "bad PNM: the maximum is %" PRId64 "; it must be 1 to 65535",
                             header->maximum);
    return status;
}

/* Sample `index` of a row. `bits` keeps the byte that eight samples of a bitmap share. */
static tsr_status read_sample(tsr_reader *reader, const pnm_header *header, size_t index, int *bits,
                              int64_t *sample)
{
    if (header->plain)
        return read_number(reader, header->bitmap, sample);
    int high = header->maximum > UINT8_MAX ? getc_unlocked(reader->stream) : 0;
    if (!header->bitmap || index % 8 == 0)
        *bits = getc_unlocked(reader->stream);
    if (high == EOF || *bits == EOF)
        return tsr_reader_cut_short(reader);
    *sample = header->bitmap ? *bits >> (7 - index % 8) & 1 : high << 8 | *bits;
    return TSR_OK;
}

static tsr_status read_row(tsr_reader *reader, const pnm_header *header, int32_t y)
{
    void *row = tsr_row(tsr_iterate(&reader->image), y);
    size_t count = (size_t)header->width * (header->color ? 3 : 1);
    if (!header->plain && header->maximum == UINT8_MAX)
        return tsr_reader_read(reader, row, count);
    const uint8_t white = reader->unscaled ? 1 : UINT8_MAX;
    int bits = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t sample = 0;
        tsr_status status = read_sample(reader, header, i, &bits, &sample);
        if (status != TSR_OK)
            return status;
        if (sample > header->maximum)
            return tsr_error_set(reader->error, TSR_ERROR_FORMAT,
                                 "bad PNM: a sample of %" PRId64 " is above the maximum, %" PRId64,
                                 sample, header->maximum);
        if (reader->image.format == TSR_GRAY16)
            ((uint16_t *)row)[i] = (uint16_t)sample;
        else if (header->maximum > UINT8_MAX)
            tsr_reader_store_color(reader, (int32_t)(i / 3), y, (int32_t)(i % 3), (double)sample,
                                   (double)header->maximum);
        else if (header->bitmap)
            ((uint8_t *)row)[i] = sample ? 0 : white;
        else if (reader->unscaled && header->maximum < UINT8_MAX)
            ((uint8_t *)row)[i] = (uint8_t)sample;
        else
            ((uint8_t *)row)[i] = (uint8_t)((sample * 255 + header->maximum / 2) / header->maximum);
    }
    return TSR_OK;
}

/* Exact for the binary forms. In the plain ones a sample takes at least a digit, and except in a
 * bitmap a space lies between any two. */
static double least_pixel_bytes(const pnm_header *header)
{
    int64_t row_bytes = header->width * (header->color ? 3 : 1);
    if (!header->plain && header->bitmap)
        row_bytes = (row_bytes + 7) / 8;
    else if (!header->plain && header->maximum > UINT8_MAX)
        row_bytes *= 2;
    const double bytes = (double)row_bytes * (double)header->height;
    return header->plain && !header->bitmap ? 2 * bytes - 1 : bytes;
}

tsr_status tsr_read_pnm(tsr_reader *reader)
{
    pnm_header header;
    tsr_status status = read_header(reader, &header);
    if (status != TSR_OK)
        return status;
    bool deep = header.maximum > UINT8_MAX;
    tsr_format gray = deep ? TSR_GRAY16 : TSR_GRAY8;
    if (deep)
        reader->gray16_white = (int32_t)header.maximum;
    status = tsr_reader_allocate(reader, header.width, header.height, header.color ? TSR_RGB : gray,
                                 (double)ftello(reader->stream) + least_pixel_bytes(&header));
    if (status == TSR_OK && deep && header.color)
        status = tsr_reader_allocate_deep_color(reader, TSR_GRAY16);
    for (int32_t y = 0; y < reader->image.height && status == TSR_OK; y++)
        status = read_row(reader, &header, y);
    return status;
}

/* Under a maximum of less than 256, samples would have one byte. */
static int32_t deep_maximum(const tsr_image *image, int32_t white)
{
    if (white <= UINT8_MAX)
        return UINT16_MAX;
    for (int32_t y = 0; y < image->height && white < UINT16_MAX; y++) {
        const uint16_t *row = tsr_row(tsr_iterate(image), y);
        for (int32_t x = 0; x < image->width; x++)
            if (row[x] > white)
                return UINT16_MAX;
    }
    return white;
}

static tsr_status write_channels(const tsr_writer *writer, int channels)
{
    const tsr_image *image = writer->images;
    bool deep = image->format == TSR_GRAY16;
    (void)fprintf(writer->stream, "P%d\n%d %d\n%d\n", channels == 1 ? 5 : 6, image->width,
                  image->height,
                  deep ? deep_maximum(image, writer->encoding.gray16_white) : UINT8_MAX);
    for (int32_t y = 0; y < image->height; y++) {
        const uint8_t *row = deep ? tsr_writer_big_endian_row(writer, y)
                                  : tsr_writer_pack_row(writer, image, y, channels);
        (void)fwrite(row, deep ? 2 : (size_t)channels, (size_t)image->width, writer->stream);
    }
    return TSR_OK;
}

tsr_status tsr_write_pnm(const tsr_writer *writer)
{
    return write_channels(writer, tsr_channel_count(writer->images->format) == 1 ? 1 : 3);
}

tsr_status tsr_write_ppm(const tsr_writer *writer)
{
    return write_channels(writer, 3);
}
