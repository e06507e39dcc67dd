/* From the bytes in a driver's buffer to an image. */
#include "platform/camera/color_space.h"
#include "platform/camera/live.h"
#include "platform/camera/mjpeg.h"
#include "platform/camera/settings.h"

void tsr_live_set_jpeg_format(tsr_source *source)
{
    const tsr_live *live = source->state;
    const tsr_camera_params *params = &source->params;
    if (!live->pixels->is_jpeg)
        return;
    tsr_format wished = params->jpeg_format ? params->jpeg_format : params->format;
    source->mode.format = tsr_is_jpeg_format(wished) ? wished : live->pixels->format;
    source->mode.color_space = TSR_BT601_FULL; /* as in every JPEG, whatever the driver says */
}

tsr_status tsr_live_set_picture(tsr_source *source, const tsr_pixel_format *pixels, uint32_t width,
                                uint32_t height, bool bt709, bool full_range, tsr_error *error)
{
    tsr_status status = tsr_check_picture_size(width, height, source->params.max_pixels, error);
    if (status != TSR_OK)
        return status;
    tsr_live *live = source->state;
    live->pixels = pixels;
    source->mode.width = (int32_t)width;
    source->mode.height = (int32_t)height;
    source->mode.format = pixels->format;
    source->mode.color_space = tsr_color_space_of(bt709, full_range);
    tsr_live_set_jpeg_format(source);
    return TSR_OK;
}

static bool lies_in_memory(const tsr_live *live, const tsr_capture *capture)
{
    for (int p = 0; p < live->memory_planes; p++)
        if ((uint64_t)capture->planes[p].offset + capture->planes[p].bytes >
            live->buffers[live->held][p].bytes)
            return false;
    return true;
}

static tsr_status decode(tsr_source *source, const tsr_capture *capture, tsr_frame *frame,
                         tsr_error *error)
{
    tsr_live *live = source->state;
    const tsr_camera_mode *mode = &source->mode;
    const uint8_t *bytes = live->buffers[live->held][0].start + capture->planes[0].offset;
    tsr_status status =
        tsr_keep_image(&live->decoded, mode->width, mode->height, mode->format, error);
    if (status != TSR_OK)
        return status;
    if (!tsr_decode_mjpeg(bytes, capture->planes[0].bytes, &live->decoded))
        return TSR_ERROR_FORMAT;
    frame->image = live->decoded;
    frame->image.color_space = mode->color_space;
    return TSR_OK;
}

static uint64_t stride_of(const tsr_live *live, int plane)
{
    if (live->strides[plane])
        return live->strides[plane];
    return live->pixels->format == TSR_I420 ? (live->strides[0] + 1) / 2 : live->strides[0];
}

/* Fills in the frame's planes; false if the capture is too short for them. */
static bool find_planes(const tsr_live *live, const tsr_capture *capture, tsr_frame *frame)
{
    tsr_image *image = &frame->image;
    const tsr_mapping *memory = live->buffers[live->held];
    uint64_t offset = 0, end = 0;
    for (int p = 0; p < tsr_format_planes(image->format); p++) {
        if (p < live->memory_planes) {
            memory = &live->buffers[live->held][p];
            offset = capture->planes[p].offset;
            end = offset + capture->planes[p].bytes;
        }
        uint64_t stride = stride_of(live, p);
        uint64_t rows = (uint64_t)tsr_plane_rows(image->format, p, image->height);
        size_t row_bytes = tsr_plane_row_bytes(image->format, p, image->width);
        if (stride < row_bytes || offset + stride * (rows - 1) + row_bytes > end)
            return false;
        int place = live->pixels->v_before_u && p > 0 ? 3 - p : p;
        image->planes[place] = (tsr_plane){memory->start + offset, (ptrdiff_t)stride, 0};
        frame->dma_buf[place].descriptor = memory->dma_buf;
        frame->dma_buf[place].offset = (size_t)offset;
        offset += stride * rows;
    }
    return true;
}

tsr_status tsr_live_view(tsr_source *source, const tsr_capture *capture, tsr_frame *frame,
                         tsr_error *error)
{
    const tsr_live *live = source->state;
    const tsr_camera_mode *mode = &source->mode;
    if (!lies_in_memory(live, capture))
        return TSR_ERROR_FORMAT;
    if (live->pixels->is_jpeg)
        return decode(source, capture, frame, error);
    frame->image = (tsr_image){.width = mode->width,
                               .height = mode->height,
                               .format = mode->format,
                               .color_space = mode->color_space};
    frame->gray16_white = UINT16_MAX >> live->pixels->unused_bits;
    return find_planes(live, capture, frame) ? TSR_OK : TSR_ERROR_FORMAT;
}
