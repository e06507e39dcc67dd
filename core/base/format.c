#include "core/base/format.h"

#include "core/base/common.h"

static const tsr_format_layout layouts[] = {
    {"unknown", 0, 0, {{0, 0, 0}}},
    [TSR_GRAY8] = {"gray8", 1, 1, {{1, 0, 0}}},
    [TSR_GRAY16] = {"gray16", 2, 1, {{2, 0, 0}}},
    [TSR_S16] = {"s16", 2, 1, {{2, 0, 0}}},
    [TSR_S32] = {"s32", 4, 1, {{4, 0, 0}}},
    [TSR_F32] = {"f32", 4, 1, {{4, 0, 0}}},
    [TSR_RGB] = {"rgb", 1, 1, {{3, 0, 0}}},
    [TSR_BGR] = {"bgr", 1, 1, {{3, 0, 0}}},
    [TSR_RGBA] = {"rgba", 1, 1, {{4, 0, 0}}},
    [TSR_BGRA] = {"bgra", 1, 1, {{4, 0, 0}}},
    [TSR_NV12] = {"nv12", 1, 2, {{1, 0, 0}, {2, 1, 1}}},
    [TSR_NV21] = {"nv21", 1, 2, {{1, 0, 0}, {2, 1, 1}}},
    [TSR_I420] = {"i420", 1, 3, {{1, 0, 0}, {1, 1, 1}, {1, 1, 1}}},
    [TSR_YUYV] = {"yuyv", 1, 1, {{4, 1, 0}}},
    [TSR_UYVY] = {"uyvy", 1, 1, {{4, 1, 0}}},
};

const tsr_format_layout *tsr_layout_of(tsr_format format)
{
    return &layouts[(size_t)format < TSR_COUNT_OF(layouts) ? format : 0];
}

const char *tsr_format_name(tsr_format format)
{
    return tsr_layout_of(format)->name;
}

bool tsr_format_has_one_channel(tsr_format format)
{
    return tsr_format_is_in(format, ~(TSR_RGB_FORMATS | TSR_YUV_FORMATS));
}

bool tsr_format_is_rgb(tsr_format format)
{
    return tsr_format_is_in(format, TSR_RGB_FORMATS);
}

bool tsr_format_has_alpha(tsr_format format)
{
    return format == TSR_RGBA || format == TSR_BGRA;
}

bool tsr_format_is_yuv(tsr_format format)
{
    return tsr_format_is_in(format, TSR_YUV_FORMATS);
}

int32_t tsr_format_planes(tsr_format format)
{
    return tsr_layout_of(format)->plane_count;
}

size_t tsr_plane_row_bytes(tsr_format format, int32_t plane, int32_t width)
{
    if (plane < 0 || plane >= tsr_format_planes(format) || width < 1)
        return 0;
    const tsr_plane_layout layout = tsr_layout_of(format)->planes[plane];
    return ((((size_t)width - 1) >> layout.x_shift) + 1) * layout.group_bytes;
}

int32_t tsr_plane_rows(tsr_format format, int32_t plane, int32_t height)
{
    if (plane < 0 || plane >= tsr_format_planes(format) || height < 1)
        return 0;
    return ((height - 1) >> tsr_layout_of(format)->planes[plane].y_shift) + 1;
}
