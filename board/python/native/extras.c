#include "board/python/native/extras.h"
#include "board/python/native/copies.h"

#include <tarsier/convert.h>

tsr_status tsr_camera_read(tsr_camera *camera, int32_t timeout_ms, tsr_image *image,
                           tsr_frame_facts *facts)
{
    const tsr_frame *frame = NULL;
    tsr_status status = tsr_camera_acquire(camera, timeout_ms, &frame, NULL);
    if (status != TSR_OK)
        return status;
    *facts = (tsr_frame_facts){frame->timestamp_ns, frame->sequence, frame->dropped,
                               frame->gray16_white};
    status = copy_image(&frame->image, image);
    tsr_camera_release(camera, frame);
    return status;
}

const char *tsr_camera_kind(const tsr_camera *camera)
{
    return tsr_camera_granted(camera)->kind;
}

const tsr_image *tsr_tracker_frame(const tsr_tracker *tracker, int32_t *levels)
{
    const tsr_pyramid *pyramid = tsr_tracker_pyramid(tracker);
    *levels = 0;
    while (pyramid && tsr_pyramid_level(pyramid, *levels))
        ++*levels;
    return pyramid ? tsr_pyramid_level(pyramid, 0) : NULL;
}

tsr_status tsr_motion_detector_read(tsr_context *context, const tsr_motion_detector *detector,
                                    tsr_image *image)
{
    const tsr_image *background = tsr_motion_detector_background(detector);
    if (!background)
        return TSR_OK;
    tsr_status status =
        tsr_image_allocate(background->width, background->height, TSR_GRAY8, image, NULL);
    if (status == TSR_OK)
        status = tsr_convert(context, background, image);
    if (status != TSR_OK)
        tsr_image_free(image);
    return status;
}

tsr_status tsr_image_encode(const tsr_image *image, tsr_file_type type, const int32_t *quality,
                            void *bytes, size_t capacity, size_t *size)
{
    FILE *stream = fmemopen(bytes, capacity, "w");
    if (!stream)
        return TSR_ERROR_MEMORY;
    const tsr_status status = quality ? tsr_image_write_jpeg(stream, image, *quality, NULL)
                                      : tsr_image_write(stream, type, image, 1, NULL);
    *size = (size_t)ftell(stream);
    return fclose(stream) == 0 || status != TSR_OK ? status : TSR_ERROR_MEMORY;
}
