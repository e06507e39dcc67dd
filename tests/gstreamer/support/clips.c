#include "tests/gstreamer/support/clips.h"

#include <stdlib.h>
#include <tarsier/camera.h>

clip clips[CLIP_COUNT] = {
    {"gray", "1:4:0:0", TSR_GRAY8, TSR_BT601_FULL, .formats = {"GRAY8"}},
    {"rgb", "sRGB", TSR_RGB, .formats = {"RGB", "BGR", "RGBx", "BGRx", "RGBA", "BGRA"}},
    {"yuv", "bt601", TSR_I420, .formats = {"I420", "NV12", "NV21", "YV12", "YUY2", "UYVY"}},
    {"hd", "bt709", TSR_I420, TSR_BT709_LIMITED, .formats = {"NV12"}},
    {"full", "1:4:0:0", TSR_I420, TSR_BT601_FULL, .formats = {"I420"}},
    {"dull", "2:4:0:0", TSR_GRAY8, .formats = {"GRAY8"}},
};

static tsr_context *context;

static tsr_image converted(const tsr_image *image, tsr_format format, tsr_color_space space)
{
    tsr_image result;
    assert_int_equal(tsr_image_allocate(image->width, image->height, format, &result, NULL), 0);
    result.color_space = space;
    assert_ok(context, tsr_convert(context, image, &result));
    return result;
}

void read_frames(const char *input, tsr_image frames[PART_FRAMES])
{
    tsr_camera *camera = NULL;
    assert_int_equal(tsr_camera_open(input, NULL, &camera, NULL), TSR_OK);
    for (size_t i = 0; i < PART_FRAMES; i++) {
        const tsr_frame *frame = NULL;
        assert_int_equal(tsr_camera_acquire(camera, 60000, &frame, NULL), TSR_OK);
        frames[i] = converted(&frame->image, frame->image.format, frame->image.color_space);
        tsr_camera_release(camera, frame);
    }
    tsr_camera_close(camera);
}

static void write_y4m(const char *path, const tsr_image frames[PART_FRAMES])
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fprintf(file, "YUV4MPEG2 W%d H%d F25:1 C%s XCOLORRANGE=%s XMATRIX=%s\n", frames->width,
            frames->height, frames->format == TSR_GRAY8 ? "mono" : "420jpeg",
            frames->color_space == TSR_BT601_FULL ? "FULL" : "LIMITED",
            frames->color_space == TSR_BT709_LIMITED ? "BT709" : "BT601");
    const size_t bytes = tsr_image_bytes(frames->width, frames->height, frames->format);
    for (size_t i = 0; i < PART_FRAMES; i++) {
        fputs("FRAME\n", file);
        assert_int_equal(fwrite(frames[i].planes[0].data, 1, bytes, file), bytes);
    }
    assert_int_equal(fclose(file), 0);
}

static void make_part(size_t part, const char *size)
{
    const char *pictures = part == 0 ? "first%d.ppm" : "second%d.ppm";
    tsr_image *scene = &clips[RGB].frames[part * PART_FRAMES];
    run_ok("tarsier convert scene --size %s --frames %d -o %s", size, PART_FRAMES, pictures);
    read_frames(pictures, scene);
    snprintf(clips[RGB].parts[part], sizeof clips->parts[part], "%s", pictures);
    for (clip *each = clips; each < clips + CLIP_COUNT; each++) {
        if (each->format == TSR_RGB)
            continue;
        tsr_image *frames = &each->frames[part * PART_FRAMES];
        for (size_t i = 0; i < PART_FRAMES; i++)
            frames[i] = converted(&scene[i], each->format, each->color_space);
        snprintf(each->parts[part], sizeof each->parts[part], "%s%zu.y4m", each->name, part);
        write_y4m(each->parts[part], frames);
    }
}

void make_clips(void)
{
    const tsr_context_params one_thread = {sizeof one_thread, .threads = 1};
    assert_int_equal(tsr_context_create(&one_thread, &context), TSR_OK);
    make_part(0, "322x242");
    make_part(1, "402x301");
    write_literal("lens.yaml",
                  "image_width: 320\nimage_height: 240\ndistortion_model: plumb_bob\n"
                  "camera_matrix: {rows: 3, cols: 3, data: [250, 0, 161, 0, 252, 118, 0, 0, 1]}\n"
                  "distortion_coefficients: {rows: 1, cols: 5, data: [0.2, 0.05, 0, 0, 0]}\n");
    run_ok("tarsier train first0.ppm --classes 4 -o colors.model");
    const tsr_image mask = image_flat(300, 200, TSR_GRAY8, 0);
    for (int32_t y = 0; y < mask.height; y++)
        for (int32_t x = 0; x < 170; x++)
            image_set(&mask, x, y, 255);
    save_picture("mask.pgm", mask);
}

void free_clips(void)
{
    for (size_t i = 0; i < CLIP_COUNT; i++)
        for (size_t k = 0; k < CLIP_FRAMES; k++)
            tsr_image_free(&clips[i].frames[k]);
    tsr_context_destroy(context);
}

GstVideoInfo layout_of(const clip *source, size_t frame, const char *format, bool is_padded)
{
    const tsr_image *image = &source->frames[frame];
    GstVideoInfo layout;
    gst_video_info_set_format(&layout, gst_video_format_from_string(format), (guint)image->width,
                              (guint)image->height);
    assert_true(gst_video_colorimetry_from_string(&layout.colorimetry, source->colorimetry));
    layout.fps_n = 25;
    if (!is_padded)
        return layout;
    layout.size = 64;
    for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES(&layout); i++) {
        layout.offset[i] = layout.size;
        layout.stride[i] += 37 + 2 * (gint)i;
        layout.size += (gsize)layout.stride[i] * (gsize)(image->height + 8);
    }
    return layout;
}

/* Sets each sample of the buffer from the image, or else sums their differences. */
static double visit_samples(GstBuffer *buffer, GstVideoInfo *layout, const tsr_image *image,
                            bool sets)
{
    GstVideoFrame frame;
    assert_true(gst_video_frame_map(&frame, layout, buffer, sets ? GST_MAP_WRITE : GST_MAP_READ));
    const bool is_rgb = image->format == TSR_RGB;
    int64_t sum = 0, count = 0;
    for (int c = 0; c < (image->format == TSR_GRAY8 ? 1 : 3); c++) {
        const tsr_plane *plane = &image->planes[is_rgb ? 0 : c];
        const int width = GST_VIDEO_FRAME_COMP_WIDTH(&frame, c);
        const int step = GST_VIDEO_FRAME_COMP_PSTRIDE(&frame, c), our_step = is_rgb ? 3 : 1;
        const bool repeats_rows = !is_rgb && c > 0 && frame.info.finfo->h_sub[c] == 0;
        for (int y = 0; y < GST_VIDEO_FRAME_COMP_HEIGHT(&frame, c); y++, count += width) {
            uint8_t *row =
                GST_VIDEO_FRAME_COMP_DATA(&frame, c) + y * GST_VIDEO_FRAME_COMP_STRIDE(&frame, c);
            const uint8_t *ours =
                (uint8_t *)plane->data + (y >> repeats_rows) * plane->stride + is_rgb * c;
            for (int x = 0; sets && x < width; x++)
                row[x * step] = ours[x * our_step];
            for (int x = 0; !sets && x < width; x++)
                sum += abs(row[x * step] - ours[x * our_step]);
        }
    }
    gst_video_frame_unmap(&frame);
    return (double)sum / (double)count;
}

GstBuffer *buffer_of(const clip *source, size_t frame, const char *format, bool is_padded)
{
    GstVideoInfo layout = layout_of(source, frame, format, is_padded);
    GstBuffer *buffer = gst_buffer_new_allocate(NULL, layout.size, NULL);
    gst_buffer_memset(buffer, 0, UNTOUCHED, layout.size);
    if (is_padded)
        gst_buffer_add_video_meta_full(buffer, GST_VIDEO_FRAME_FLAG_NONE, layout.finfo->format,
                                       (guint)layout.width, (guint)layout.height,
                                       layout.finfo->n_planes, layout.offset, layout.stride);
    visit_samples(buffer, &layout, &source->frames[frame], true);
    buffer->duration = 40 * GST_MSECOND;
    buffer->pts = GST_SECOND + frame * buffer->duration;
    return buffer;
}

double mean_difference(GstBuffer *buffer, GstVideoInfo *layout, const tsr_image *image)
{
    return visit_samples(buffer, layout, image, false);
}
