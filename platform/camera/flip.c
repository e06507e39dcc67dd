#include "platform/camera/flip.h"
#include "platform/camera/source.h"
#include "platform/common/context.h"

#include <tarsier/orient.h>

_Static_assert((int)TSR_CAMERA_FLIP_H == TSR_FLIP_H && (int)TSR_CAMERA_FLIP_V == TSR_FLIP_V,
               "a camera's flip is an orientation");

/* A zeroed image stays so. */
static tsr_status copy_flipped(tsr_context *context, const tsr_image *image, tsr_camera_flip flip,
                               tsr_image *copy, tsr_error *error)
{
    if (image->width == 0) {
        tsr_image_free(copy);
        return TSR_OK;
    }
    const tsr_status status =
        tsr_keep_image(copy, image->width, image->height, image->format, error);
    if (status != TSR_OK)
        return status;
    copy->color_space = image->color_space;
    const tsr_orient_params params = {sizeof params, (tsr_orientation)flip};
    return tsr_relay(context, tsr_orient(context, image, &params, copy), error);
}

static tsr_status flip_details(tsr_flipper *flipper, tsr_camera_flip flip,
                               const tsr_file_details *details, tsr_error *error)
{
    tsr_file_details *copy = &flipper->details;
    copy->type = details->type;
    tsr_status status = copy_flipped(flipper->context, &details->alpha, flip, &copy->alpha, error);
    for (size_t i = 0; i < 3 && status == TSR_OK; i++)
        status = copy_flipped(flipper->context, &details->deep_color[i], flip, &copy->deep_color[i],
                              error);
    return status;
}

tsr_status tsr_flip_frame(tsr_flipper *flipper, tsr_camera_flip flip, tsr_frame *frame,
                          tsr_error *error)
{
    tsr_status status = tsr_keep_context(&flipper->context, error);
    if (status == TSR_OK)
        status = copy_flipped(flipper->context, &frame->image, flip, &flipper->image, error);
    if (status == TSR_OK && frame->details)
        status = flip_details(flipper, flip, frame->details, error);
    if (status != TSR_OK)
        return status;
    frame->image = flipper->image;
    frame->details = frame->details ? &flipper->details : NULL;
    for (int p = 0; p < tsr_format_planes(frame->image.format); p++)
        frame->dma_buf[p] = (tsr_dma_buf){-1, 0};
    return TSR_OK;
}

void tsr_flipper_free(tsr_flipper *flipper)
{
    tsr_context_destroy(flipper->context);
    tsr_image_free(&flipper->image);
    tsr_image_free(&flipper->details.alpha);
    for (size_t i = 0; i < 3; i++)
        tsr_image_free(&flipper->details.deep_color[i]);
}
