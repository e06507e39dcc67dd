/* Puts rows into the order of channels and bytes that files want. */
#include "platform/io/codec.h"

#include <string.h>

int tsr_channel_count(tsr_format format)
{
    if (format == TSR_RGB || format == TSR_BGR)
        return 3;
    return format == TSR_RGBA || format == TSR_BGRA ? 4 : 1;
}

uint8_t *tsr_writer_pack_row(const tsr_writer *writer, const tsr_image *image, int32_t y,
                             int channels)
{
    const uint8_t *in = tsr_row(tsr_iterate(image), y);
    int step = tsr_channel_count(image->format);
    bool blue_first = image->format == TSR_BGR || image->format == TSR_BGRA;
    if (step == channels && !blue_first)
        return memcpy(writer->row, in, (size_t)image->width * (size_t)channels);

    int green = step == 1 ? 0 : 1;
    int red = blue_first ? 2 : 0;
    int blue = 2 * green - red;
    uint8_t *out = writer->row;
    for (int32_t x = 0; x < image->width; x++, in += step, out += channels) {
        out[0] = in[red];
        out[1] = in[green];
        out[2] = in[blue];
        if (channels == 4)
            out[3] = step == 4 ? in[3] : UINT8_MAX;
    }
    return writer->row;
}

uint8_t *tsr_writer_big_endian_row(const tsr_writer *writer, int32_t y)
{
    size_t width = (size_t)writer->images->width;
    memcpy(writer->row, tsr_row(tsr_iterate(writer->images), y), width * 2);
    tsr_swap_bytes(writer->row, width, 2);
    return writer->row;
}

void tsr_swap_bytes(uint8_t *samples, size_t count, size_t sample_bytes)
{
    for (size_t i = 0; i < count; i++, samples += sample_bytes) {
        for (size_t low = 0, high = sample_bytes - 1; low < high; low++, high--) {
            uint8_t byte = samples[low];
            samples[low] = samples[high];
            samples[high] = byte;
        }
    }
}
