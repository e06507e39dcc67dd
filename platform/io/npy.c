/* NumPy arrays: a signature, a Python dictionary that describes the array, then its elements. */
#include "platform/io/npy.h"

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
} element_types[] = {
    {"u1", TSR_GRAY8}, {"u2", TSR_GRAY16}, {"i2", TSR_S16}, {"i4", TSR_S32}, {"f4", TSR_F32}};

enum {
    TYPE_COUNT = sizeof element_types / sizeof element_types[0]
};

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

static tsr_status parse_type(tsr_reader *reader, const char *text, tsr_npy_header *header)
{
    if (!text[0] || !strchr("<>|=", text[0]) || !isalpha((unsigned char)text[1]))
        return bad_header(reader, "type");
    header->big_endian = text[0] == '>';
    int length = (int)strspn(text + 2, "0123456789") + 1;
    char code[3] = {text[1], text[2]};
    if (length != 2 || !strstr("b1 u1 u2 u4 u8 i1 i2 i4 i8 f2 f4 f8", code))
        return tsr_error_set(
            reader->error, TSR_ERROR_UNSUPPORTED,
            "the array's type is %.*s; it must be bool, or integers or floats of up to 64 bits",
            length, text + 1);
    header->kind = code[0];
    header->element_bytes = (size_t)(code[1] - '0');
    for (int i = 0; i < TYPE_COUNT; i++)
        if (strcmp(code, element_types[i].code) == 0)
            header->format = element_types[i].format;
    return TSR_OK;
}

static tsr_status parse_shape(tsr_reader *reader, const char *text, tsr_npy_header *header)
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
    bool color = sides[2] == 3 || sides[2] == 4;
    if (count < 1 || count > 3 || (sides[2] != 1 && !color))
        return tsr_error_set(
            reader->error, TSR_ERROR_UNSUPPORTED,
            "the array's shape must be (height, width) or (height, width, 3 or 4)");
    header->height = count == 1 ? 1 : sides[0];
    header->width = count == 1 ? sides[0] : sides[1];
    header->channels = (int32_t)sides[2];
    return TSR_OK;
}

static tsr_status read_header(tsr_reader *reader, tsr_npy_header *header)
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

tsr_status tsr_read_npy(tsr_reader *reader)
{
    tsr_npy_header header = {0};
    tsr_status status = read_header(reader, &header);
    const double bytes = (double)header.width * (double)header.height * header.channels *
                         (double)header.element_bytes;
    if (status == TSR_OK)
        status = tsr_reader_check_size(reader, header.width, header.height,
                                       (double)ftello(reader->stream) + bytes);
    return status == TSR_OK ? tsr_read_npy_elements(reader, &header) : status;
}

static void write_header(const tsr_writer *writer, int channels)
{
    const tsr_image *image = writer->images;
    const char *code = "u1";
    for (int i = 0; i < TYPE_COUNT; i++)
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
