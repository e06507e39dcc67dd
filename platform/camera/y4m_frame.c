#include "platform/camera/y4m_frame.h"
#include "platform/camera/color_space.h"

static size_t divide_up(size_t count, int32_t step)
{
    return (count + (size_t)step - 1) / (size_t)step;
}

tsr_y4m_planes tsr_y4m_measure(const tsr_y4m_header *header, bool padded)
{
    const tsr_y4m_layout *layout = &header->layout;
    const uint64_t chroma_rows = divide_up((size_t)header->height, layout->chroma_step_y);
    uint64_t luma_rows = (uint64_t)header->height;
    tsr_y4m_planes planes = {.luma_stride = tsr_plane_row_bytes(layout->format, 0, header->width),
                             .chroma_stride =
                                 divide_up((size_t)header->width, layout->chroma_step_x)};
    if (padded) {
        planes.luma_stride = 4 * divide_up(planes.luma_stride, 4);
        planes.chroma_stride = 4 * divide_up(planes.chroma_stride, 4);
        luma_rows = chroma_rows * (uint64_t)layout->chroma_step_y;
    }
    planes.luma_bytes = planes.luma_stride * luma_rows;
    planes.chroma_bytes = planes.chroma_stride * chroma_rows;
    planes.bytes = planes.luma_bytes + (uint64_t)(layout->planes - 1) * planes.chroma_bytes;
    return planes;
}

uint64_t tsr_y4m_spare_bytes(const tsr_y4m_header *header)
{
    if (header->layout.format != TSR_I420 || header->layout.chroma_step_y == 2)
        return 0;
    return 2 * (uint64_t)divide_up((size_t)header->width, 2) * divide_up((size_t)header->height, 2);
}

/* Averages a chroma plane of full height over the 2x2 pixels that each 4:2:0 sample covers. */
static void resample_chroma(const tsr_y4m_header *header, tsr_plane *plane, uint8_t *out)
{
    const int32_t step = header->layout.chroma_step_x;
    const tsr_plane stored = *plane;
    *plane = (tsr_plane){.data = out, .stride = (header->width + 1) / 2};
    for (int32_t y = 0; y < header->height; y += 2) {
        const uint8_t *upper = (const uint8_t *)stored.data + y * stored.stride;
        const uint8_t *lower = y + 1 < header->height ? upper + stored.stride : upper;
        for (int32_t x = 0; x < header->width; x += 2) {
            int32_t left = x / step;
            int32_t right = x + 1 < header->width ? (x + 1) / step : left;
            *out++ = (uint8_t)((upper[left] + upper[right] + lower[left] + lower[right] + 2) / 4);
        }
    }
}

tsr_image tsr_y4m_view(const tsr_y4m_header *header, const tsr_y4m_planes *planes, uint8_t *frame)
{
    tsr_image image = {.width = header->width,
                       .height = header->height,
                       .format = header->layout.format,
                       .color_space = header->color_space,
                       .planes = {{.data = frame, .stride = (ptrdiff_t)planes->luma_stride}}};
    const uint64_t spare_bytes = tsr_y4m_spare_bytes(header);
    for (size_t i = 0; i < 2 && image.format == TSR_I420; i++) {
        tsr_plane *chroma = &image.planes[1 + i];
        chroma->data = frame + planes->luma_bytes + i * planes->chroma_bytes;
        chroma->stride = (ptrdiff_t)planes->chroma_stride;
        if (spare_bytes > 0)
            resample_chroma(header, chroma, frame + planes->bytes + i * spare_bytes / 2);
    }
    if (image.format == TSR_GRAY8 && header->says_limited)
        tsr_expand_limited_gray(&image);
    return image;
}
