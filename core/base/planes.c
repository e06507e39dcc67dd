#include "core/base/planes.h"

#include "core/base/common.h"

tsr_grid tsr_plane_grid(const tsr_image *image, int32_t plane)
{
    const tsr_plane_layout layout = tsr_layout_of(image->format)->planes[plane];
    return (tsr_grid){tsr_iterate_plane(image, plane), ((image->width - 1) >> layout.x_shift) + 1,
                      tsr_plane_rows(image->format, plane, image->height), layout.group_bytes};
}

tsr_channel_place tsr_place_of_channel(const tsr_image *image, int32_t channel)
{
    /* Each channel's first byte in its plane. */
    static const uint8_t offsets[][4] = {
        [TSR_RGB] = {0, 1, 2},     [TSR_BGR] = {2, 1, 0},  [TSR_RGBA] = {0, 1, 2, 3},
        [TSR_BGRA] = {2, 1, 0, 3}, [TSR_NV12] = {0, 0, 1}, [TSR_NV21] = {0, 1, 0},
        [TSR_I420] = {0, 0, 0},    [TSR_YUYV] = {0, 1, 3}, [TSR_UYVY] = {1, 0, 2}};
    const tsr_format format = image->format;
    const int32_t plane = tsr_min(channel, tsr_format_planes(format) - 1);
    const tsr_grid grid = tsr_plane_grid(image, plane);
    const bool is_packed_luma = channel == 0 && (format == TSR_YUYV || format == TSR_UYVY);
    return (tsr_channel_place){plane, offsets[format][channel],
                               is_packed_luma ? 2 : (int32_t)grid.step,
                               is_packed_luma ? image->width : grid.width, grid.height};
}

tsr_grid tsr_channel_grid(const tsr_image *image, int32_t channel)
{
    const tsr_channel_place place = tsr_place_of_channel(image, channel);
    tsr_iterator rows = tsr_iterate_plane(image, place.plane);
    rows.first_row += place.offset;
    return (tsr_grid){rows, place.width, place.height, (size_t)place.step};
}

tsr_status tsr_check_same_color_space(tsr_error *error, const tsr_image *destination,
                                      const tsr_image *source)
{
    if (!tsr_format_is_yuv(source->format) || destination->color_space == source->color_space)
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID,
                    "destination has another color_space than the source; set it to the same");
}
