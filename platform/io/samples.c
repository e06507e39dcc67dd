/* Stores single samples, for the decoders that cannot read whole rows into place. */
#include "platform/io/codec.h"

void tsr_store_sample(const tsr_image *image, int32_t x, int32_t y, double value)
{
    void *row = tsr_row(tsr_iterate(image), y);
    if (image->format == TSR_GRAY16)
        ((uint16_t *)row)[x] = (uint16_t)value;
    else if (image->format == TSR_S16)
        ((int16_t *)row)[x] = (int16_t)value;
    else if (image->format == TSR_S32)
        ((int32_t *)row)[x] = (int32_t)value;
    else if (image->format == TSR_F32)
        ((float *)row)[x] = (float)value;
    else
        ((uint8_t *)row)[x] = (uint8_t)value;
}

uint8_t tsr_narrow_sample(double value, double white)
{
    if (value >= white)
        return UINT8_MAX;
    const uint32_t halves = value > 0 ? (uint32_t)(value * 2 * UINT8_MAX / white) : 0;
    return (uint8_t)((halves + 1) / 2);
}

tsr_status tsr_reader_allocate_deep_color(tsr_reader *reader, tsr_format format)
{
    tsr_status status = TSR_OK;
    for (int i = 0; i < 3 && reader->details && status == TSR_OK; i++)
        status = tsr_image_allocate(reader->image.width, reader->image.height, format,
                                    &reader->details->deep_color[i], reader->error);
    return status;
}

void tsr_reader_store_color(tsr_reader *reader, int32_t x, int32_t y, int32_t channel, double value,
                            double white)
{
    const tsr_image *image = &reader->image;
    tsr_store_sample(image, x * tsr_channel_count(image->format) + channel, y,
                     tsr_narrow_sample(value, white));
    if (channel < 3 && reader->details && reader->details->deep_color[channel].width > 0)
        tsr_store_sample(&reader->details->deep_color[channel], x, y, value);
}
