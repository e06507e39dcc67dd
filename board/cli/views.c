/* The current frame in the forms that operations and overlays need. */
#include "board/cli/command.h"
#include "board/cli/levels.h"
#include "board/cli/scale.h"
#include "board/common/formats.h"

static tsr_image imported; /* the frame on the OpenCL device, once a view has needed it */

static bool uses_opencl(const cli_job *job)
{
    return tsr_context_backend(job->context) == TSR_BACKEND_OPENCL;
}

void begin_frame_views(cli_job *job)
{
    begin_frame_levels(job);
    job->is_imported = false;
}

void end_frame_views(cli_job *job)
{
    tsr_device_image_destroy(job->context, &imported);
    end_frame_levels(job);
    const bool is_from_camera = job->mode->is_live || job->frame->dma_buf[0].descriptor >= 0;
    if (!uses_opencl(job) || !is_from_camera)
        return;
    summarize(job, job->is_imported ? ", imported without a copy" : ", copied to the device");
    if (job->result)
        json_put_bool(job->result, "imported", job->is_imported);
}

/* `image` itself, or on OpenCL its import if it is a camera's frame in a dma-buf. */
static tsr_image import_if_possible(cli_job *job, tsr_image image)
{
    const tsr_frame *frame = job->frame;
    if (!uses_opencl(job) || frame->dma_buf[0].descriptor < 0 ||
        image.planes[0].data != frame->image.planes[0].data)
        return image;
    if (!imported.memory)
        check(job->context, tsr_device_image_import(job->context, &image, frame->dma_buf, &imported,
                                                    &job->is_imported));
    return imported;
}

void reserve_between_stages(cli_job *job, tsr_image *image, int32_t width, int32_t height,
                            tsr_format format)
{
    if (!uses_opencl(job)) {
        reserve_image(image, width, height, format);
    } else if (image->width != width || image->height != height || image->format != format) {
        tsr_device_image_destroy(job->context, image);
        check(job->context, tsr_device_image_create(job->context, width, height, format, image));
    }
}

/* Room for a converted frame, wherever the frame is. */
typedef struct conversion {
    tsr_image on_host, on_device;
} conversion;

/* Whole frames are converted and then cropped, since a region may start between chroma samples. */
static tsr_image converted_region(cli_job *job, const tsr_image *frame, tsr_format format,
                                  conversion *room)
{
    tsr_context *context = frame->memory ? job->context : job->cpu_context;
    tsr_image *result = frame->memory ? &room->on_device : &room->on_host;
    if (frame->memory)
        reserve_between_stages(job, result, frame->width, frame->height, format);
    else
        reserve_image(result, frame->width, frame->height, format);
    check(context, tsr_convert(context, frame, result));
    return crop(result, job->region);
}

tsr_image job_gray(cli_job *job)
{
    static conversion room;
    const tsr_image frame = import_if_possible(job, opaque_frame(job));
    const bool is_limited = tsr_format_is_yuv(frame.format) && !is_full_range(frame.color_space);
    tsr_image luma;
    if (!is_limited && tsr_image_luma(&frame, &luma, NULL) == TSR_OK)
        return crop(&luma, job->region);
    return converted_region(job, &frame, TSR_GRAY8, &room);
}

static tsr_image gray_or_rgb(cli_job *job, tsr_image image)
{
    static conversion room;
    const tsr_image frame = import_if_possible(job, image);
    return tsr_format_is_yuv(frame.format) ? converted_region(job, &frame, TSR_RGB, &room)
                                           : crop(&frame, job->region);
}

tsr_image job_pixels(cli_job *job)
{
    return gray_or_rgb(job, opaque_frame(job));
}

tsr_image job_pixels_with_alpha(cli_job *job)
{
    return tsr_format_has_alpha(job->image.format) ? gray_or_rgb(job, frame_in_8_bits(job))
                                                   : job_pixels(job);
}

tsr_image job_colors(cli_job *job)
{
    static conversion room;
    const tsr_image frame = import_if_possible(job, opaque_frame(job));
    tsr_image view;
    if (frame.format != TSR_GRAY8 && tsr_image_view(&frame, job->region, &view, NULL) == TSR_OK)
        return view;
    return converted_region(job, &frame, TSR_RGB, &room);
}

cli_job job_on_host(const cli_job *job)
{
    cli_job copy = *job;
    copy.context = job->cpu_context;
    return copy;
}

size_t job_deep_channels(cli_job *job, tsr_image channels[3])
{
    const size_t count = deep_channels(job, channels);
    for (size_t i = 0; i < count; i++)
        channels[i] = crop(&channels[i], job->region);
    return count;
}

static tsr_image deep_luma(const tsr_image rgb[3])
{
    static tsr_image luma;
    reserve_image(&luma, rgb->width, rgb->height, rgb->format == TSR_GRAY16 ? TSR_GRAY16 : TSR_F32);
    for (int32_t y = 0; y < luma.height; y++) {
        void *row = tsr_row(tsr_iterate(&luma), y);
        for (int32_t x = 0; x < luma.width; x++) {
            const double value = 0.299 * value_at(&rgb[0], x, y) + 0.587 * value_at(&rgb[1], x, y) +
                                 0.114 * value_at(&rgb[2], x, y);
            if (luma.format == TSR_GRAY16)
                ((uint16_t *)row)[x] = (uint16_t)(value + 0.5);
            else
                ((float *)row)[x] = (float)value;
        }
    }
    return luma;
}

tsr_image job_values(cli_job *job)
{
    tsr_image channels[3];
    const size_t count = deep_channels(job, channels);
    if (count == 0)
        return job_gray(job);
    const tsr_image frame = count == 1 ? import_if_possible(job, channels[0]) : deep_luma(channels);
    return crop(&frame, job->region);
}

/* Drawing needs neither threads nor a device, so all overlays share one plain context. */
tsr_context *painter(void)
{
    static tsr_context *context;
    const tsr_context_params params = {sizeof params, .backend = TSR_BACKEND_SCALAR, .threads = 1};
    if (!context)
        check(NULL, tsr_context_create(&params, &context));
    return context;
}

const tsr_image *job_overlay(cli_job *job)
{
    static tsr_image canvas;
    const tsr_image frame = opaque_frame(job);
    reserve_image(&canvas, frame.width, frame.height, TSR_RGB);
    check(job->cpu_context, tsr_convert(job->cpu_context, &frame, &canvas));
    if (!tsr_window_is_empty(job->roi))
        draw_box(&canvas, job->roi, COLOR_WHITE);
    return &canvas;
}
