/* Making images and views of them. */
#include <tarsier/image.h>

#include "core/base/check.h"

#include <stdlib.h>

/* Half the luma's for I420. NV12's rows are whole pairs, so one byte longer at an odd width. */
static ptrdiff_t chroma_stride(tsr_format format, int32_t width, ptrdiff_t luma_stride)
{
    if (format == TSR_I420)
        return luma_stride / 2 + luma_stride % 2;
    if (luma_stride == width || luma_stride == -(ptrdiff_t)width)
        return luma_stride + luma_stride % 2;
    return luma_stride;
}

tsr_image tsr_image_wrap(void *pixels, int32_t width, int32_t height, ptrdiff_t stride,
                         tsr_format format)
{
    tsr_image image = {.width = width, .height = height, .format = format};
    image.planes[0].data = pixels;
    if (!tsr_is_valid_size(width, height))
        return image;
    image.planes[0].stride = stride ? stride : (ptrdiff_t)tsr_plane_row_bytes(format, 0, width);

    for (int32_t i = 1; pixels && i < tsr_format_planes(format); i++) {
        const tsr_plane *previous = &image.planes[i - 1];
        ptrdiff_t previous_bytes = 0;
        if (__builtin_mul_overflow(previous->stride, tsr_plane_rows(format, i - 1, height),
                                   &previous_bytes))
            break;
        image.planes[i].data = (uint8_t *)previous->data + previous_bytes;
        image.planes[i].stride = chroma_stride(format, width, image.planes[0].stride);
    }
    return image;
}

tsr_image tsr_image_wrap_const(const void *pixels, int32_t width, int32_t height, ptrdiff_t stride,
                               tsr_format format)
{
    return tsr_image_wrap((void *)pixels, width, height, stride, format);
}

tsr_status tsr_image_allocate(int32_t width, int32_t height, tsr_format format, tsr_image *image,
                              tsr_error *error)
{
    TSR_TRY(tsr_check_pointer(error, "image", image));
    if (tsr_format_planes(format) == 0)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "format %d is unknown", (int)format);
    if (!tsr_is_valid_size(width, height))
        return TSR_FAIL(error, TSR_ERROR_INVALID, "the size is %dx%d; each side must be 1 to %d",
                        width, height, TSR_MAX_SIDE);
    const size_t bytes = tsr_image_bytes(width, height, format);
    void *pixels = bytes ? calloc(bytes, 1) : NULL;
    if (!pixels)
        return TSR_FAIL(error, TSR_ERROR_MEMORY, "out of memory for a %dx%d %s image", width,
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

size_t tsr_image_bytes(int32_t width, int32_t height, tsr_format format)
{
    if (!tsr_is_valid_size(width, height))
        return 0;
    uint64_t bytes = 0;
    for (int32_t i = 0; i < tsr_format_planes(format); i++)
        bytes += (uint64_t)tsr_plane_row_bytes(format, i, width) *
                 (uint64_t)tsr_plane_rows(format, i, height);
    return bytes <= PTRDIFF_MAX ? (size_t)bytes : 0;
}

static tsr_status check_region(tsr_error *error, const tsr_image *image, tsr_window region)
{
    if (tsr_window_is_empty(region))
        return TSR_FAIL(error, TSR_ERROR_INVALID, "the region is empty");
    if (region.x0 < 0 || region.y0 < 0 || region.x1 > image->width || region.y1 > image->height)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "the region from (%d, %d) to (%d, %d) leaves the %dx%d image", region.x0,
                        region.y0, region.x1, region.y1, image->width, image->height);
    const tsr_format_layout *layout = tsr_layout_of(image->format);
    const tsr_plane_layout coarsest = layout->planes[layout->plane_count - 1];
    if (region.x0 % (1 << coarsest.x_shift) != 0 || region.y0 % (1 << coarsest.y_shift) != 0)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "the region starts at (%d, %d), between two chroma samples of %s; use "
                        "even coordinates",
                        region.x0, region.y0, layout->name);
    return TSR_OK;
}

tsr_status tsr_image_view(const tsr_image *image, tsr_window region, tsr_image *view,
                          tsr_error *error)
{
    TSR_TRY(tsr_check_pointer(error, "view", view));
    TSR_TRY(tsr_check_image_layout(error, "image", image, TSR_ALL_FORMATS));
    TSR_TRY(check_region(error, image, region));

    *view = *image;
    view->width = tsr_window_width(region);
    view->height = tsr_window_height(region);
    for (int32_t i = 0; i < tsr_format_planes(view->format); i++) {
        const tsr_plane_layout layout = tsr_layout_of(view->format)->planes[i];
        tsr_plane *plane = &view->planes[i];
        const ptrdiff_t skipped = (region.y0 >> layout.y_shift) * plane->stride +
                                  (ptrdiff_t)(region.x0 >> layout.x_shift) * layout.group_bytes;
        if (view->memory)
            plane->offset += (size_t)skipped;
        else
            plane->data = (uint8_t *)plane->data + skipped;
    }
    return TSR_OK;
}

tsr_status tsr_image_luma(const tsr_image *image, tsr_image *luma, tsr_error *error)
{
    TSR_TRY(tsr_check_pointer(error, "image", image));
    TSR_TRY(tsr_check_pointer(error, "luma", luma));
    if (image->format != TSR_GRAY8 && tsr_format_planes(image->format) < 2)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s has no plane of 8-bit luma",
                        tsr_format_name(image->format));
    tsr_image view = *image;
    view.format = TSR_GRAY8;
    view.planes[1] = view.planes[2] = (tsr_plane){0};
    *luma = view;
    return TSR_OK;
}
