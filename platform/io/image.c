/* Images that own their pixels. */
#include "platform/common/errors.h"

#include <stdlib.h>
#include <tarsier/io.h>

tsr_status tsr_image_allocate(int32_t width, int32_t height, tsr_format format, tsr_image *image,
                              tsr_error *error)
{
    if (!image)
        return tsr_error_set(error, TSR_ERROR_INVALID, "image is NULL");
    if (tsr_format_planes(format) == 0)
        return tsr_error_set(error, TSR_ERROR_INVALID, "format %d is unknown", (int)format);
    if (tsr_check_picture_size(width, height, UINT64_MAX, error) != TSR_OK)
        return TSR_ERROR_INVALID;
    size_t bytes = tsr_image_bytes(width, height, format);
    void *pixels = bytes ? calloc(bytes, 1) : NULL;
    if (!pixels)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory for a %dx%d %s image", width,
                             height, tsr_format_name(format));
    *image = tsr_image_wrap(pixels, width, height, 0, format);
    return TSR_OK;
}

void tsr_image_free(tsr_image *image)
{
    if (!image)
        return;
    free(image->planes[0].data);
    *image = (tsr_image){0};
}

void tsr_file_details_free(tsr_file_details *details)
{
    if (!details)
        return;
    for (int i = 0; i < 3; i++)
        tsr_image_free(&details->deep_color[i]);
    tsr_image_free(&details->alpha);
    free(details);
}
