/* The elements of a NumPy array, of any type and order, as pixels. */
#include "platform/io/npy.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* What a first pass finds out about the finite values. */
typedef struct survey {
    double least, most;
    bool is_exact_as_float;
} survey;

static double value_of_half(uint64_t bits)
{
    const int exponent = (int)(bits >> 10 & 31);
    const double fraction = (double)(bits & 1023);
    double size = exponent == 0 ? fraction : (1024 + fraction) * (1 << (exponent - 1));
    if (exponent == 31)
        size = fraction > 0 ? (double)NAN : HUGE_VAL;
    return (bits >> 15 ? -size : size) * 0x1p-24;
}

static double value_of_float(uint64_t bits, size_t bytes)
{
    float single = 0;
    double value = 0;
    memcpy(&single, &bits, sizeof single);
    memcpy(&value, &bits, sizeof value);
    if (bytes == 2)
        return value_of_half(bits);
    return bytes == 4 ? (double)single : value;
}

static tsr_status read_element(tsr_reader *reader, const tsr_npy_header *header, double *value)
{
    const size_t bytes = header->element_bytes;
    uint64_t bits = 0;
    const tsr_status status = tsr_reader_read(reader, &bits, bytes);
    if (header->big_endian)
        tsr_swap_bytes((uint8_t *)&bits, 1, bytes);
    const uint64_t sign = UINT64_C(1) << (8 * bytes - 1);
    if (header->kind == 'f')
        *value = value_of_float(bits, bytes);
    else if (header->kind == 'b')
        *value = (bits != 0) * (reader->unscaled ? 1 : UINT8_MAX);
    else if (header->kind == 'i')
        *value = (double)(int64_t)((bits ^ sign) - sign);
    else
        *value = (double)bits;
    return status;
}

static int64_t element_count(const tsr_npy_header *header)
{
    return header->width * header->height * header->channels;
}

/* The stream keeps its place. */
static tsr_status survey_elements(tsr_reader *reader, const tsr_npy_header *header, survey *found)
{
    const off_t first = ftello(reader->stream);
    for (int64_t left = element_count(header); left > 0; left--) {
        double value = 0;
        const tsr_status status = read_element(reader, header, &value);
        if (status != TSR_OK)
            return status;
        if (!isfinite(value))
            continue;
        found->least = value < found->least ? value : found->least;
        found->most = value > found->most ? value : found->most;
        /* From 2^53 on the double itself may be a rounded integer. */
        found->is_exact_as_float &= fabs(value) < 0x1p53 && (double)(float)value == value;
    }
    return fseeko(reader->stream, first, SEEK_SET) == 0 ? TSR_OK
                                                        : tsr_system_error(reader->error, "read");
}

/* Floats are rounded to TSR_F32, and integers get the smallest format that holds them; 0 if there
 * is none. An array of only 0 and 1 is no 8-bit picture, in which it would be all but black. */
static tsr_format fitting_format(const tsr_npy_header *header, const survey *found)
{
    const double largest = found->most > -found->least ? found->most : -found->least;
    if (header->kind == 'b')
        return TSR_GRAY8;
    if (header->kind == 'f')
        return largest == 0 || (largest >= (double)FLT_MIN && largest <= (double)FLT_MAX) ? TSR_F32
                                                                                          : 0;
    if (found->least == 0 && found->most <= UINT16_MAX)
        return found->most <= UINT8_MAX && found->most != 1 ? TSR_GRAY8 : TSR_GRAY16;
    if (found->least >= INT16_MIN && found->most <= INT16_MAX)
        return TSR_S16;
    if (found->least >= INT32_MIN && found->most <= INT32_MAX)
        return TSR_S32;
    return found->is_exact_as_float ? TSR_F32 : 0;
}

/* Arrays do not say what white is, so it is the first of the usual values that is large enough. */
static double white_of(const tsr_npy_header *header, const survey *found)
{
    if (header->format != TSR_GRAY16 && found->most <= UINT8_MAX)
        return found->most <= 1 ? 1 : UINT8_MAX;
    return found->most <= UINT16_MAX ? UINT16_MAX : found->most;
}

/* By columns is how NumPy saves a transposed array: the first index runs fastest. */
static tsr_status convert_elements(tsr_reader *reader, const tsr_npy_header *header, double white)
{
    const int64_t sides[3] = {header->height, header->width, header->channels};
    int32_t at[3] = {0};
    for (int64_t left = element_count(header); left > 0; left--) {
        double value = 0;
        const tsr_status status = read_element(reader, header, &value);
        if (status != TSR_OK)
            return status;
        if (header->channels == 1)
            tsr_store_sample(&reader->image, at[1], at[0], value);
        else
            tsr_reader_store_color(reader, at[1], at[0], at[2], value, white);
        for (int i = 0; i < 3; i++) {
            const int axis = header->by_columns ? i : 2 - i;
            if (++at[axis] < sides[axis])
                break;
            at[axis] = 0;
        }
    }
    return TSR_OK;
}

tsr_status tsr_read_npy_elements(tsr_reader *reader, const tsr_npy_header *header)
{
    const bool is_color = header->channels > 1;
    const bool keeps_type = is_color ? header->format == TSR_GRAY8 : header->format != 0;
    survey found = {.is_exact_as_float = true};
    tsr_status status = keeps_type ? TSR_OK : survey_elements(reader, header, &found);
    if (status != TSR_OK)
        return status;
    const tsr_format format = header->format ? header->format : fitting_format(header, &found);
    if (!format)
        return tsr_error_set(reader->error, TSR_ERROR_UNSUPPORTED,
                             "the array's values, from %g to %g, fit neither int32 nor float32; "
                             "scale them first",
                             found.least, found.most);
    const tsr_format color = header->channels == 3 ? TSR_RGB : TSR_RGBA;
    status =
        tsr_reader_allocate(reader, header->width, header->height, is_color ? color : format, 0);
    if (status == TSR_OK && is_color && format != TSR_GRAY8)
        status = tsr_reader_allocate_deep_color(reader, format);
    if (status != TSR_OK)
        return status;
    if (keeps_type && !header->big_endian && !header->by_columns)
        return tsr_reader_read(reader, reader->image.planes[0].data,
                               (size_t)element_count(header) * header->element_bytes);
    return convert_elements(reader, header,
                            format == TSR_GRAY8 ? UINT8_MAX : white_of(header, &found));
}
