#include "core/base/planes.h"

#include "core/base/common.h"

tsr_grid tsr_plane_grid(const tsr_image *image, int32_t plane)
{
    const tsr_plane_layout layout = tsr_layout_of(image->format)->planes[plane];
    return (tsr_grid){tsr_iterate_plane(image, plane), ((image->width - 1) >> layout.x_shift) + 1,
                      tsr_plane_rows(image->format, plane, image->height), layout.group_bytes};
}

tsr_grid tsr_channel_grid(const tsr_image *image, int32_t channel)
{
    /* Each channel's first byte in its plane. */
    static const uint8_t offsets[][4] = {
        [TSR_RGB] = {0, 1, 2},     [TSR_BGR] = {2, 1, 0},  [TSR_RGBA] = {0, 1, 2, 3},
        [TSR_BGRA] = {2, 1, 0, 3}, [TSR_NV12] = {0, 0, 1}, [TSR_NV21] = {0, 1, 0},
        [TSR_I420] = {0, 0, 0},    [TSR_YUYV] = {0, 1, 3}, [TSR_UYVY] = {1, 0, 2}};
    const tsr_format format = image->format;
    tsr_grid grid = tsr_plane_grid(image, tsr_min(channel, tsr_format_planes(format) - 1));
    grid.rows.first_row += offsets[format][channel];
    if (channel == 0 && (format == TSR_YUYV || format == TSR_UYVY)) {
        grid.width = image->width;
        grid.step = 2;
    }
    return grid;
}

tsr_status tsr_check_same_color_space(tsr_error *error, const tsr_image *destination,
                                      const tsr_image *source)
{
    if (!tsr_format_is_yuv(source->format) || destination->color_space == source->color_space)
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID,
                    "destination has another color_space than the source; set it to the same");
}
