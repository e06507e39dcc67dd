/* .data files: width and height as little-endian int32, then RGBA bytes by rows. */
#include "platform/io/codec.h"

tsr_status tsr_read_data(tsr_reader *reader)
{
    int32_t size[2];
    tsr_status status = tsr_reader_read(reader, size, sizeof size);
    if (status == TSR_OK)
        status = tsr_reader_allocate(reader, size[0], size[1], TSR_RGBA,
                                     sizeof size + 4.0 * size[0] * size[1]);
    if (status != TSR_OK)
        return status;
    return tsr_reader_read(reader, reader->image.planes[0].data,
                           tsr_image_bytes(size[0], size[1], TSR_RGBA));
}

tsr_status tsr_write_data(const tsr_writer *writer)
{
    const tsr_image *image = writer->images;
    const int32_t size[2] = {image->width, image->height};
    (void)fwrite(size, sizeof size, 1, writer->stream);
    for (int32_t y = 0; y < image->height; y++)
        (void)fwrite(tsr_writer_pack_row(writer, image, y, 4), 4, (size_t)image->width,
                     writer->stream);
    return TSR_OK;
}
