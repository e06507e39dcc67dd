/* Writes Y4M. */
#include "platform/camera/y4m_header.h"

#include <stdlib.h>
#include <string.h>
#include <tarsier/iterator.h>
#include <tarsier/video.h>

struct tsr_video {
    tsr_output *output;
    double fps;
    tsr_image first;     /* for its size and formats; 0 wide until there is a frame */
    tsr_image converted; /* for RGB frames */
    char path[];
};

static bool is_rgb(tsr_format format)
{
    return format == TSR_RGB || format == TSR_BGR || format == TSR_RGBA || format == TSR_BGRA;
}

/* Converts the 2x2 pixels at (x, y). The weights are limited-range BT.601's times 2^16, and chroma
 * takes the sum of four pixels; all sums are positive and stay below 2^26. */
static void convert_block(const tsr_image *rgb, ptrdiff_t pixel_bytes, int32_t x, int32_t y,
                          const tsr_image *yuv)
{
    int red_index = rgb->format == TSR_BGR || rgb->format == TSR_BGRA ? 2 : 0;
    int32_t u = (128 << 18) + (1 << 17);
    int32_t v = u;
    for (int i = 0; i < 4; i++) {
        int32_t column = x + i % 2 < rgb->width ? x + i % 2 : x;
        int32_t row = y + i / 2 < rgb->height ? y + i / 2 : y;
        const uint8_t *pixel = (uint8_t *)tsr_row(tsr_iterate(rgb), row) + column * pixel_bytes;
        int32_t red = pixel[red_index];
        int32_t green = pixel[1];
        int32_t blue = pixel[2 - red_index];
        uint8_t *luma = tsr_row(tsr_iterate(yuv), row);
        luma[column] = (uint8_t)(16 + ((16829 * red + 33039 * green + 6416 * blue + 32768) >> 16));
        u += -9714 * red - 19070 * green + 28784 * blue;
        v += 28784 * red - 24103 * green - 4681 * blue;
    }
    ((uint8_t *)tsr_row(tsr_iterate_plane(yuv, 1), y / 2))[x / 2] = (uint8_t)(u >> 18);
    ((uint8_t *)tsr_row(tsr_iterate_plane(yuv, 2), y / 2))[x / 2] = (uint8_t)(v >> 18);
}

static void convert_to_i420(const tsr_image *rgb, const tsr_image *yuv)
{
    ptrdiff_t pixel_bytes = (ptrdiff_t)tsr_plane_row_bytes(rgb->format, 0, 1);
    for (int32_t y = 0; y < rgb->height; y += 2)
        for (int32_t x = 0; x < rgb->width; x += 2)
            convert_block(rgb, pixel_bytes, x, y, yuv);
}

tsr_status tsr_video_open(const char *path, double fps, tsr_video **video, tsr_error *error)
{
    if (video)
        *video = NULL;
    if (!video || !path)
        return tsr_error_set(error, TSR_ERROR_INVALID, "%s is NULL", video ? "path" : "video");
    if (fps != 0 && !(fps >= 1e-3 && fps <= 1e6))
        return tsr_error_set(error, TSR_ERROR_INVALID, "fps is %g; it must be 0.001 to 1000000",
                             fps);
    size_t path_bytes = strlen(path) + 1;
    tsr_video *opened = calloc(1, sizeof *opened + path_bytes);
    if (!opened)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    memcpy(opened->path, path, path_bytes);
    opened->fps = fps != 0 ? fps : 30;
    tsr_status status = tsr_output_open(path, &opened->output, error);
    if (status == TSR_OK)
        *video = opened;
    else
        free(opened);
    return status;
}

/* The least of the usual denominators that gives the rate exactly; 1001 is television's. */
static long rate_denominator(double fps)
{
    static const long usual[] = {1, 1001};
    for (size_t i = 0; i < sizeof usual / sizeof usual[0]; i++) {
        double frames = fps * (double)usual[i] + 1e-6;
        if (frames - (double)(long)frames < 2e-6)
            return usual[i];
    }
    return 1000;
}

static tsr_color_space stored_color_space(const tsr_image *image)
{
    if (image->format == TSR_I420)
        return image->color_space;
    return image->format == TSR_GRAY8 ? TSR_BT601_FULL : TSR_BT601_LIMITED;
}

static tsr_status start(tsr_video *video, const tsr_image *image, tsr_error *error)
{
    if (is_rgb(image->format)) {
        tsr_status status =
            tsr_image_allocate(image->width, image->height, TSR_I420, &video->converted, error);
        if (status != TSR_OK)
            return status;
    } else if (image->format != TSR_GRAY8 && image->format != TSR_I420) {
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED, "Y4M cannot hold %s pixels",
                             tsr_format_name(image->format));
    }
    bool gray = image->format == TSR_GRAY8;
    tsr_color_space space = stored_color_space(image);
    bool full = space == TSR_BT601_FULL || space == TSR_BT709_FULL;
    bool bt709 = space == TSR_BT709_LIMITED || space == TSR_BT709_FULL;
    long seconds = rate_denominator(video->fps);
    (void)fprintf(tsr_output_stream(video->output),
                  TSR_Y4M_SIGNATURE " W%d H%d F%.0f:%ld Ip A1:1 C%s XCOLORRANGE=%s%s\n",
                  image->width, image->height, video->fps * (double)seconds, seconds,
                  gray ? "mono" : "420jpeg", full ? "FULL" : "LIMITED",
                  bt709 ? " " TSR_Y4M_BT709_FIELD : "");
    video->first = *image;
    return TSR_OK;
}

static tsr_status write_frame(FILE *stream, const tsr_image *image, tsr_error *error)
{
    (void)fputs(TSR_Y4M_FRAME_MARK "\n", stream);
    for (int32_t plane = 0; plane < tsr_format_planes(image->format); plane++) {
        size_t row_bytes = tsr_plane_row_bytes(image->format, plane, image->width);
        int32_t rows = tsr_plane_rows(image->format, plane, image->height);
        for (int32_t y = 0; y < rows && !ferror(stream); y++)
            (void)fwrite(tsr_row(tsr_iterate_plane(image, plane), y), 1, row_bytes, stream);
    }
    if (ferror(stream) || fflush(stream) != 0)
        return tsr_system_error(error, "write");
    return TSR_OK;
}

static tsr_status append(tsr_video *video, const tsr_image *image, tsr_error *error)
{
    if (!image->planes[0].data || !tsr_image_bytes(image->width, image->height, image->format))
        return tsr_error_set(error, TSR_ERROR_INVALID, "the frame is no valid host image");
    const tsr_image *first = &video->first;
    tsr_status status = first->width == 0 ? start(video, image, error) : TSR_OK;
    if (status != TSR_OK)
        return status;
    if (image->width != first->width || image->height != first->height ||
        image->format != first->format)
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "a frame of %dx%d %s cannot join a video of %dx%d %s", image->width,
                             image->height, tsr_format_name(image->format), first->width,
                             first->height, tsr_format_name(first->format));
    if (stored_color_space(image) != stored_color_space(first))
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "a frame cannot join a video of another color_space");
    if (is_rgb(image->format)) {
        convert_to_i420(image, &video->converted);
        image = &video->converted;
    }
    return write_frame(tsr_output_stream(video->output), image, error);
}

tsr_status tsr_video_write(tsr_video *video, const tsr_image *image, tsr_error *error)
{
    if (!video || !image)
        return tsr_error_set(error, TSR_ERROR_INVALID, "%s is NULL", video ? "image" : "video");
    return tsr_error_prefix(error, append(video, image, error), video->path);
}

tsr_status tsr_video_commit(tsr_video *video, tsr_error *error)
{
    if (!video)
        return tsr_error_set(error, TSR_ERROR_INVALID, "video is NULL");
    if (video->first.width == 0) {
        tsr_error_set(error, TSR_ERROR_INVALID, "the video has no frame");
        tsr_error_prefix(error, TSR_ERROR_INVALID, video->path);
        tsr_video_discard(video);
        return TSR_ERROR_INVALID;
    }
    tsr_status status = tsr_output_commit(video->output, error);
    video->output = NULL;
    tsr_video_discard(video);
    return status;
}

void tsr_video_discard(tsr_video *video)
{
    if (!video)
        return;
    tsr_output_discard(video->output);
    tsr_image_free(&video->converted);
    free(video);
}
