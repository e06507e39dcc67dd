#include "board/gstreamer/frames.h"
#include "board/common/checks.h"

#include <stdlib.h>

static const struct {
    GstVideoFormat theirs;
    tsr_format ours;
} formats[] = {
    {GST_VIDEO_FORMAT_I420, TSR_I420},   {GST_VIDEO_FORMAT_NV12, TSR_NV12},
    {GST_VIDEO_FORMAT_NV21, TSR_NV21},   {GST_VIDEO_FORMAT_YV12, TSR_I420},
    {GST_VIDEO_FORMAT_YUY2, TSR_YUYV},   {GST_VIDEO_FORMAT_UYVY, TSR_UYVY},
    {GST_VIDEO_FORMAT_RGB, TSR_RGB},     {GST_VIDEO_FORMAT_BGR, TSR_BGR},
    {GST_VIDEO_FORMAT_RGBx, TSR_RGBA},   {GST_VIDEO_FORMAT_BGRx, TSR_BGRA},
    {GST_VIDEO_FORMAT_RGBA, TSR_RGBA},   {GST_VIDEO_FORMAT_BGRA, TSR_BGRA},
    {GST_VIDEO_FORMAT_GRAY8, TSR_GRAY8}, {GST_VIDEO_FORMAT_GRAY16_LE, TSR_GRAY16},
};

GstCaps *supported_caps(bool with_packed_yuv, bool with_gray16)
{
    GValue names = G_VALUE_INIT;
    g_value_init(&names, GST_TYPE_LIST);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!with_packed_yuv && (formats[i].ours == TSR_YUYV || formats[i].ours == TSR_UYVY))
            continue;
        if (!with_gray16 && formats[i].ours == TSR_GRAY16)
            continue;
        GValue name = G_VALUE_INIT;
        g_value_set_static_string(g_value_init(&name, G_TYPE_STRING),
                                  gst_video_format_to_string(formats[i].theirs));
        gst_value_list_append_and_take_value(&names, &name);
    }
    GstCaps *caps = gst_caps_new_simple("video/x-raw", "width", GST_TYPE_INT_RANGE, 1, TSR_MAX_SIDE,
                                        "height", GST_TYPE_INT_RANGE, 1, TSR_MAX_SIDE, "framerate",
                                        GST_TYPE_FRACTION_RANGE, 0, 1, G_MAXINT, 1, NULL);
    gst_structure_take_value(gst_caps_get_structure(caps, 0), "format", &names);
    return caps;
}

static tsr_format format_of(const GstVideoInfo *info)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(formats) && formats[i].theirs != GST_VIDEO_INFO_FORMAT(info))
        i++;
    return formats[i].ours;
}

/* Of the matrices that the library lacks, it takes the nearer. */
static tsr_color_space color_space_of(GstVideoColorimetry colors)
{
    const bool is_full = colors.range == GST_VIDEO_COLOR_RANGE_0_255;
    if (colors.matrix == GST_VIDEO_COLOR_MATRIX_BT709 ||
        colors.matrix == GST_VIDEO_COLOR_MATRIX_BT2020 ||
        colors.matrix == GST_VIDEO_COLOR_MATRIX_SMPTE240M)
        return is_full ? TSR_BT709_FULL : TSR_BT709_LIMITED;
    return is_full ? TSR_BT601_FULL : TSR_BT601_LIMITED;
}

/* GStreamer takes a GstVideoMeta at its word. Memory that a driver maps in a way of its own cannot
 * be checked. */
static bool plane_fits(const tsr_image *image, int32_t index, const GstMapInfo *map)
{
    const tsr_plane *plane = &image->planes[index];
    const int64_t row_bytes = (int64_t)tsr_plane_row_bytes(image->format, index, image->width);
    const int64_t rows = tsr_plane_rows(image->format, index, image->height);
    if (llabs(plane->stride) < row_bytes)
        return false;
    const uintptr_t first = (uintptr_t)plane->data - (uintptr_t)map->data;
    if (!map->data || first > map->size)
        return true;
    const int64_t last = (int64_t)first + (rows - 1) * plane->stride;
    return last >= 0 && MAX((int64_t)first, last) + row_bytes <= (int64_t)map->size;
}

/* By component, since YV12 has V before U. */
static bool find_planes(mapped_frame *frame)
{
    const GstVideoFrame *video = &frame->video;
    for (int32_t i = 0; i < tsr_format_planes(frame->image.format); i++) {
        const guint plane = GST_VIDEO_FRAME_COMP_PLANE(video, i);
        frame->image.planes[i] = (tsr_plane){video->data[plane], video->info.stride[plane], 0};
        if (!plane_fits(&frame->image, i, &video->map[video->meta ? plane : 0]))
            return false;
    }
    return true;
}

const char *map_frame(mapped_frame *frame, GstVideoInfo *info, GstBuffer *buffer, GstMapFlags flags)
{
    const GstVideoMeta *meta = gst_buffer_get_video_meta(buffer);
    if (meta &&
        (meta->format != GST_VIDEO_INFO_FORMAT(info) || meta->width < (guint)info->width ||
         meta->height < (guint)info->height || meta->n_planes != GST_VIDEO_INFO_N_PLANES(info)))
        return "its GstVideoMeta contradicts the caps";
    if (!meta && gst_buffer_get_size(buffer) < info->size)
        return "it has fewer bytes than the caps call for";
    *frame = (mapped_frame){
        .image = {info->width, info->height, format_of(info),
                  .color_space = color_space_of(info->colorimetry)},
        .is_limited_gray =
            GST_VIDEO_INFO_IS_GRAY(info) && info->colorimetry.range == GST_VIDEO_COLOR_RANGE_16_235,
    };
    if (!gst_video_frame_map(&frame->video, info, buffer, flags))
        return "its planes cannot be mapped";
    if (find_planes(frame))
        return NULL;
    unmap_frame(frame);
    return "the strides and offsets of its GstVideoMeta do not fit its memory";
}

void unmap_frame(mapped_frame *frame)
{
    gst_video_frame_unmap(&frame->video);
}

void prepare_canvas(const mapped_frame *frame)
{
    const tsr_image *image = &frame->image;
    if (!tsr_format_has_alpha(image->format) || GST_VIDEO_INFO_HAS_ALPHA(&frame->video.info))
        return;
    for (int32_t y = 0; y < image->height; y++) {
        uint8_t *row = tsr_row(tsr_iterate(image), y);
        for (int32_t x = 0; x < image->width; x++)
            row[4 * x + 3] = UINT8_MAX;
    }
}
