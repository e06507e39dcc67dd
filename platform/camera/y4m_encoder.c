/* Writes Y4M. */
#include "platform/camera/color_space.h"
#include "platform/camera/video_encoder.h"
#include "platform/camera/y4m_header.h"

#include <stdio_ext.h>
#include <stdlib.h>
#include <tarsier/iterator.h>
#include <unistd.h>

typedef struct y4m_encoder {
    tsr_video_plan plan;
    tsr_image converted; /* for RGB frames */
} y4m_encoder;

/* For red, green and blue in limited range, times 2^16. */
typedef struct yuv_weights {
    int32_t y[3], u[3], v[3];
} yuv_weights;

static const yuv_weights bt601 = {
    {16829, 33039, 6416}, {-9714, -19070, 28784}, {28784, -24103, -4681}};
static const yuv_weights bt709 = {
    {11966, 40254, 4064}, {-6596, -22188, 28784}, {28784, -26145, -2639}};

static int32_t weigh(const int32_t weights[3], const uint8_t *pixel, int red_index)
{
    return weights[0] * pixel[red_index] + weights[1] * pixel[1] +
           weights[2] * pixel[2 - red_index];
}

/* Converts the 2x2 pixels at (x, y). Chroma takes the sum of four pixels; all sums are positive and
 * stay below 2^26. */
static void convert_block(const tsr_image *rgb, ptrdiff_t pixel_bytes, int32_t x, int32_t y,
                          const tsr_image *yuv)
{
    const yuv_weights *weights = tsr_is_bt709(yuv->color_space) ? &bt709 : &bt601;
    int red_index = rgb->format == TSR_BGR || rgb->format == TSR_BGRA ? 2 : 0;
    int32_t u = (128 << 18) + (1 << 17);
    int32_t v = u;
    for (int i = 0; i < 4; i++) {
        int32_t column = x + i % 2 < rgb->width ? x + i % 2 : x;
        int32_t row = y + i / 2 < rgb->height ? y + i / 2 : y;
        const uint8_t *pixel = (uint8_t *)tsr_row(tsr_iterate(rgb), row) + column * pixel_bytes;
        uint8_t *luma = tsr_row(tsr_iterate(yuv), row);
        luma[column] = (uint8_t)(16 + ((weigh(weights->y, pixel, red_index) + 32768) >> 16));
        u += weigh(weights->u, pixel, red_index);
        v += weigh(weights->v, pixel, red_index);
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

static void write_header(const tsr_video_plan *plan, const tsr_image *stored)
{
    const bool is_gray = stored->format != TSR_I420;
    const char *gray_tag = stored->format == TSR_GRAY16 ? "mono16" : "mono";
    const tsr_color_space space = is_gray ? TSR_BT601_FULL : stored->color_space;
    const long seconds = rate_denominator(plan->fps);
    (void)fprintf(plan->stream,
                  TSR_Y4M_SIGNATURE " W%d H%d F%.0f:%ld Ip A1:1 C%s XCOLORRANGE=%s %s\n",
                  stored->width, stored->height, plan->fps * (double)seconds, seconds,
                  is_gray ? gray_tag : "420jpeg", tsr_is_full_range(space) ? "FULL" : "LIMITED",
                  tsr_is_bt709(space) ? TSR_Y4M_BT709_FIELD : TSR_Y4M_BT601_FIELD);
}

static tsr_status start(const tsr_video_plan *plan, const tsr_image *first, void **state,
                        tsr_error *error)
{
    y4m_encoder *encoder = *state = calloc(1, sizeof *encoder);
    if (!encoder)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    encoder->plan = *plan;
    if (tsr_format_is_rgb(first->format)) {
        tsr_status status =
            tsr_image_allocate(first->width, first->height, TSR_I420, &encoder->converted, error);
        if (status != TSR_OK)
            return status;
        /* Other programs pass over our mark, so take the matrix that they assume. */
        encoder->converted.color_space =
            tsr_color_space_of(tsr_usually_bt709(first->height), false);
        first = &encoder->converted;
    }
    if (first->format != TSR_GRAY8 && first->format != TSR_GRAY16 && first->format != TSR_I420)
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED, "Y4M cannot hold %s pixels",
                             tsr_format_name(first->format));
    write_header(plan, first);
    return TSR_OK;
}

static bool write_planes(FILE *stream, const tsr_image *image)
{
    (void)fputs(TSR_Y4M_FRAME_MARK "\n", stream);
    for (int32_t plane = 0; plane < tsr_format_planes(image->format); plane++) {
        size_t row_bytes = tsr_plane_row_bytes(image->format, plane, image->width);
        int32_t rows = tsr_plane_rows(image->format, plane, image->height);
        for (int32_t y = 0; y < rows && !ferror(stream); y++)
            (void)fwrite(tsr_row(tsr_iterate_plane(image, plane), y), 1, row_bytes, stream);
    }
    return !ferror(stream) && fflush(stream) == 0;
}

static tsr_status write_frame(void *state, const tsr_image *image, int64_t time_ns,
                              tsr_error *error)
{
    (void)time_ns; /* Y4M has a rate and no times */
    y4m_encoder *encoder = state;
    FILE *stream = encoder->plan.stream;
    if (tsr_format_is_rgb(image->format)) {
        convert_to_i420(image, &encoder->converted);
        image = &encoder->converted;
    }
    const off_t whole_bytes = encoder->plan.is_file && !ferror(stream) ? ftello(stream) : -1;
    if (write_planes(stream, image))
        return TSR_OK;
    tsr_status status = tsr_system_error(error, "write");
    /* Takes the torn frame back, so that the frames before it remain a valid video. */
    __fpurge(stream);
    if (whole_bytes >= 0 && ftruncate(fileno(stream), whole_bytes) != 0)
        return tsr_system_error(error, "write");
    return status;
}

static void destroy(void *state)
{
    y4m_encoder *encoder = state;
    tsr_image_free(&encoder->converted);
    free(encoder);
}

const tsr_video_encoder tsr_y4m_encoder = {
    .start = start, .write = write_frame, .destroy = destroy};
