/* Writes Y4M. */
#include "platform/camera/color_space.h"
#include "platform/camera/video_encoder.h"
#include "platform/camera/y4m_header.h"

#include <stdio_ext.h>
#include <stdlib.h>
#include <tarsier/iterator.h>
#include <unistd.h>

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
    tsr_video_plan *kept = *state = malloc(sizeof *kept);
    if (!kept)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    *kept = *plan;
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
    const tsr_video_plan *plan = state;
    FILE *stream = plan->stream;
    const off_t whole_bytes = plan->is_file && !ferror(stream) ? ftello(stream) : -1;
    if (write_planes(stream, image))
        return TSR_OK;
    tsr_status status = tsr_system_error(error, "write");
    /* Takes the torn frame back, so that the frames before it remain a valid video. */
    __fpurge(stream);
    if (whole_bytes >= 0 && ftruncate(fileno(stream), whole_bytes) != 0)
        return tsr_system_error(error, "write");
    return status;
}

const tsr_video_encoder tsr_y4m_encoder = {.start = start, .write = write_frame, .destroy = free};
