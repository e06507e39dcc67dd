/* NumPy arrays: a signature, a Python dictionary that describes the array, then its elements. */
#include "platform/io/codec.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_HEADER = 10000, /* NumPy's own limit */
    PREAMBLE_BYTES = 10,
    ALIGNMENT = 64
};

static const struct {
    char code[3];
    tsr_format format;
} element_types[] = {{"u1", TSR_GRAY8}, {"u2", TSR_GRAY16}, {"i2", TSR_S16},
                     {"i4", TSR_S32},   {"f4", TSR_F32},    {"b1", TSR_GRAY8}};

enum {
    TYPE_COUNT = sizeof element_types / sizeof element_types[0]
};

typedef struct npy_header {
    int64_t width, height;
    size_t channels, sample_bytes;
    tsr_format format;
    bool big_endian, by_columns;
} npy_header;

static tsr_status bad_header(tsr_reader *reader, const char *part)
{
    return tsr_error_set(reader->error, TSR_ERROR_FORMAT, "bad .npy: the header has no valid %s",
                         part);
}

static tsr_status read_dictionary(tsr_reader *reader, char text[LONGEST_HEADER + 1])
{
    uint8_t start[8];
    uint32_t length = 0;
    tsr_status status = tsr_reader_read(reader, start, sizeof start);
    if (status != TSR_OK)
        return status;
    uint8_t version = start[6];
    if (version < 1 || version > 3)
        return bad_header(reader, "version");
    status = tsr_reader_read(reader, &length, version == 1 ? 2 : 4);
    if (status != TSR_OK)
        return status;
    if (length > LONGEST_HEADER)
        return bad_header(reader, "length");
    text[length] = '\0';
    return tsr_reader_read(reader, text, length);
}

/* Where the value of a key starts, without an opening quote; an empty text if the key is absent. */
static const char *find_value(const char *dictionary, const char *key)
{
    const char *found = strstr(dictionary, key);
    if (!found)
        return "";
    found += strlen(key);
    return found + strspn(found, "'\": ");
}

static tsr_status parse_type(tsr_reader *reader, const char *text, npy_header *header)
{
    if (!text[0] || !strchr("<>|=", text[0]) || !isalpha((unsigned char)text[1]))
        return bad_header(reader, "type");
    header->big_endian = text[0] == '>';
    int length = (int)strspn(text + 2, "0123456789") + 1;
    for (int i = 0; i < TYPE_COUNT && length == 2; i++) {
        if (strncmp(text + 1, element_types[i].code, 2) == 0) {
            header->format = element_types[i].format;
            header->sample_bytes = tsr_plane_row_bytes(header->format, 0, 1);
            return TSR_OK;
        }
    }
    return tsr_error_set(reader->error, TSR_ERROR_UNSUPPORTED,
                         "the array's type is %.*s; save it as uint8, uint16, int16, int32 or "
                         "float32",
                         length, text + 1);
}

static tsr_status parse_shape(tsr_reader *reader, const char *text, npy_header *header)
{
    int64_t sides[3] = {1, 1, 1};
    int count = 0;
    if (*text++ != '(')
        return bad_header(reader, "shape");
    for (text += strspn(text, " "); isdigit((unsigned char)*text); count++) {
        char *end = NULL;
        sides[count % 3] = strtoll(text, &end, 10);
        text = end + strspn(end, "L, ");
    }
    if (*text != ')')
        return bad_header(reader, "shape");
    bool color = header->format == TSR_GRAY8 && (sides[2] == 3 || sides[2] == 4);
    if (count < 1 || count > 3 || (sides[2] != 1 && !color))
        return tsr_error_set(reader->error, TSR_ERROR_UNSUPPORTED,
                             "the array's shape must be (height, width), or for uint8 also "
                             "(height, width, 3 or 4)");
    header->height = count == 1 ? 1 : sides[0];
    header->width = count == 1 ? sides[0] : sides[1];
    header->channels = (size_t)sides[2];
    if (color)
        header->format = sides[2] == 3 ? TSR_RGB : TSR_RGBA;
    return TSR_OK;
}

static tsr_status read_header(tsr_reader *reader, npy_header *header)
{
    char text[LONGEST_HEADER + 1] = "";
    tsr_status status = read_dictionary(reader, text);
    if (status == TSR_OK)
        status = parse_type(reader, find_value(text, "descr"), header);
    if (status == TSR_OK)
        status = parse_shape(reader, find_value(text, "shape"), header);
    if (status != TSR_OK)
        return status;
    const char *order = find_value(text, "fortran_order");
    header->by_columns = strncmp(order, "True", 4) == 0;
    return header->by_columns || strncmp(order, "False", 5) == 0 ? TSR_OK
                                                                 : bad_header(reader, "order");
}

/* NumPy saves a transposed array this way: the first index runs fastest. */
static tsr_status read_by_columns(tsr_reader *reader, const npy_header *header)
{
    const tsr_image *image = &reader->image;
    tsr_status status = TSR_OK;
    for (size_t channel = 0; channel < header->channels; channel++) {
        for (size_t x = 0; x < (size_t)image->width; x++) {
            size_t offset = (x * header->channels + channel) * header->sample_bytes;
            for (int32_t y = 0; y < image->height && status == TSR_OK; y++) {
                uint8_t *row = tsr_row(tsr_iterate(image), y);
                status = tsr_reader_read(reader, row + offset, header->sample_bytes);
            }
        }
    }
    return status;
}

tsr_status tsr_read_npy(tsr_reader *reader)
{
    npy_header header = {.channels = 1, .sample_bytes = 1};
    tsr_status status = read_header(reader, &header);
    double row_bytes = (double)header.width * (double)(header.channels * header.sample_bytes);
    if (status == TSR_OK)
        status =
            tsr_reader_allocate(reader, header.width, header.height, header.format,
                                (double)ftello(reader->stream) + row_bytes * (double)header.height);
    if (status != TSR_OK)
        return status;
    uint8_t *samples = reader->image.planes[0].data;
    size_t count = (size_t)(header.width * header.height) * header.channels;
    status = header.by_columns ? read_by_columns(reader, &header)
                               : tsr_reader_read(reader, samples, count * header.sample_bytes);
    if (status == TSR_OK && header.big_endian)
        tsr_swap_bytes(samples, count, header.sample_bytes);
    return status;
}

static void write_header(const tsr_writer *writer, int channels)
{
    const tsr_image *image = writer->images;
    const char *code = "u1";
    for (int i = TYPE_COUNT - 1; i >= 0; i--)
        if (element_types[i].format == image->format)
            code = element_types[i].code;
    char layers[32] = "";
    char depth[16] = "";
    if (writer->count > 1)
        (void)snprintf(layers, sizeof layers, "%zu, ", writer->count);
    if (channels > 1)
        (void)snprintf(depth, sizeof depth, ", %d", channels);
    char dictionary[160];
    (void)snprintf(dictionary, sizeof dictionary,
                   "{'descr': '%c%s', 'fortran_order': False, 'shape': (%s%d, %d%s), }",
                   code[1] == '1' ? '|' : '<', code, layers, image->height, image->width, depth);
    const int length = 2 * ALIGNMENT - PREAMBLE_BYTES;
    (void)fprintf(writer->stream, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, length, 0, length - 1,
                  dictionary);
}

tsr_status tsr_write_npy(const tsr_writer *writer)
{
    int channels = tsr_channel_count(writer->images->format);
    write_header(writer, channels);
    for (size_t i = 0; i < writer->count; i++) {
        const tsr_image *image = &writer->images[i];
        size_t row_bytes = tsr_plane_row_bytes(image->format, 0, image->width);
        for (int32_t y = 0; y < image->height; y++) {
            const void *row = channels == 1 ? tsr_row(tsr_iterate(image), y)
                                            : tsr_writer_pack_row(writer, image, y, channels);
            (void)fwrite(row, 1, row_bytes, writer->stream);
        }
    }
    return TSR_OK;
}
