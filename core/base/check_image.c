/* Checks of images. */
#include "core/base/check.h"
#include "core/base/context.h"

#include <stdio.h>
#include <string.h>

static size_t stride_magnitude(const tsr_plane *plane)
{
    return plane->stride < 0 ? 0 - (size_t)plane->stride : (size_t)plane->stride;
}

static tsr_status refuse_format(tsr_error *error, const char *name, tsr_format format,
                                uint32_t formats)
{
    char allowed[128] = "";
    for (tsr_format each = TSR_GRAY8; tsr_format_planes(each) > 0; each++) {
        const size_t used = strlen(allowed);
        if (tsr_format_is_in(each, formats))
            (void)snprintf(allowed + used, sizeof allowed - used, "%s%s", used ? ", " : "",
                           tsr_format_name(each));
    }
    return TSR_FAIL(error, TSR_ERROR_INVALID, "%s has the format %s; it must be %s%s", name,
                    tsr_format_name(format), strchr(allowed, ',') ? "one of " : "", allowed);
}

static tsr_status check_plane(tsr_error *error, const char *name, const tsr_image *image,
                              int32_t index)
{
    const tsr_plane *plane = &image->planes[index];
    const size_t stride = stride_magnitude(plane);
    const size_t row_bytes = tsr_plane_row_bytes(image->format, index, image->width);
    const size_t rows = (size_t)tsr_plane_rows(image->format, index, image->height);
    const size_t sample_bytes = tsr_layout_of(image->format)->sample_bytes;

    if (!plane->data && !image->memory)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s has no pixels: plane %d is NULL", name,
                        index);
    if (stride < row_bytes)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "%s has a stride of %td in plane %d, but a row takes %zu bytes", name,
                        plane->stride, index, row_bytes);
    if (rows > 1 && stride > (PTRDIFF_MAX - row_bytes) / (rows - 1))
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "%s is too large: the size of %zu rows with a stride of %td is beyond this "
                        "machine's addresses",
                        name, rows, plane->stride);
    if (((uintptr_t)plane->data | plane->offset | stride) & (sample_bytes - 1))
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "%s is misaligned: its address and stride must be multiples of %zu", name,
                        sample_bytes);
    return TSR_OK;
}

tsr_status tsr_check_image_layout(tsr_error *error, const char *name, const tsr_image *image,
                                  uint32_t formats)
{
    TSR_TRY(tsr_check_pointer(error, name, image));
    if (!tsr_format_is_in(image->format, formats))
        return refuse_format(error, name, image->format, formats);
    if (!tsr_is_valid_size(image->width, image->height))
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "%s has the size %dx%d; width and height must be 1 to %d", name,
                        image->width, image->height, TSR_MAX_SIDE);
    if (tsr_format_is_in(image->format, TSR_YUV_FORMATS))
        TSR_TRY(tsr_check_int(error, "color_space", (int32_t)image->color_space, TSR_BT601_LIMITED,
                              TSR_BT709_FULL));
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++)
        TSR_TRY(check_plane(error, name, image, i));
    return TSR_OK;
}

/* The addresses of a plane, from the lowest up. */
typedef struct extent {
    uintptr_t start, end;
    size_t stride, row_bytes;
} extent;

static extent extent_of(const tsr_image *image, int32_t index)
{
    const tsr_plane *plane = &image->planes[index];
    extent result = {.start = image->memory ? plane->offset : (uintptr_t)plane->data,
                     .stride = stride_magnitude(plane),
                     .row_bytes = tsr_plane_row_bytes(image->format, index, image->width)};
    const size_t to_last_row =
        result.stride * (size_t)(tsr_plane_rows(image->format, index, image->height) - 1);
    if (plane->stride < 0)
        result.start -= to_last_row;
    result.end = result.start + to_last_row + result.row_bytes;
    return result;
}

static tsr_status check_device_image(tsr_context *context, const char *name, const tsr_image *image)
{
    tsr_error *error = &context->error;
    if (!context->device)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "%s is a device image, but the context runs on the CPU", name);
    if (!tsr_owns_memory(context, image->memory))
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "%s is a device image that was destroyed or belongs to another context",
                        name);
    if (image->memory->mapping)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s is mapped; unmap it first", name);
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++) {
        const extent plane = extent_of(image, i);
        if (plane.start >= plane.end || plane.end > image->memory->bytes)
            return TSR_FAIL(error, TSR_ERROR_INVALID, "%s leaves its device memory in plane %d",
                            name, i);
    }
    return TSR_OK;
}

tsr_status tsr_check_image(tsr_context *context, const char *name, const tsr_image *image,
                           uint32_t formats)
{
    TSR_TRY(tsr_check_image_layout(&context->error, name, image, formats));
    return image->memory ? check_device_image(context, name, image) : TSR_OK;
}

tsr_status tsr_check_companion(tsr_context *context, const char *name, const tsr_image *image,
                               uint32_t formats, const tsr_image *source)
{
    TSR_TRY(tsr_check_image(context, name, image, formats));
    if (image->width != source->width || image->height != source->height)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "%s has the size %dx%d; it must be %dx%d like the source", name,
                        image->width, image->height, source->width, source->height);
    return TSR_OK;
}

tsr_status tsr_check_destination(tsr_context *context, const char *name, const tsr_image *image,
                                 uint32_t formats, const tsr_image *source)
{
    TSR_TRY(tsr_check_companion(context, name, image, formats, source));
    return tsr_check_disjoint(&context->error, name, image, "the source", source);
}

tsr_status tsr_check_mask(tsr_context *context, const tsr_image *mask, const tsr_image *source)
{
    if (!mask)
        return TSR_OK;
    return tsr_check_companion(context, "mask", mask, TSR_FORMAT_BIT(TSR_GRAY8), source);
}

static bool extents_overlap(extent a, extent b)
{
    const extent first = a.start <= b.start ? a : b;
    const extent second = a.start <= b.start ? b : a;
    if (second.start >= first.end)
        return false;
    if (first.stride != second.stride)
        return true;
    /* Views side by side in one frame share a range of addresses, but no byte. */
    const size_t column = (second.start - first.start) % first.stride;
    return column < first.row_bytes || column + second.row_bytes > first.stride;
}

tsr_status tsr_check_disjoint(tsr_error *error, const char *name, const tsr_image *image,
                              const char *other_name, const tsr_image *other)
{
    if (image->memory != other->memory)
        return TSR_OK;
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++)
        for (int32_t j = 0; j < tsr_format_planes(other->format); j++)
            if (extents_overlap(extent_of(image, i), extent_of(other, j)))
                return TSR_FAIL(error, TSR_ERROR_INVALID, "%s overlaps %s", name, other_name);
    return TSR_OK;
}

static bool is_same_view(const tsr_image *a, const tsr_image *b)
{
    return a->format == b->format && a->memory == b->memory &&
           a->planes[0].data == b->planes[0].data && a->planes[0].offset == b->planes[0].offset &&
           a->planes[0].stride == b->planes[0].stride;
}

tsr_status tsr_check_same_or_disjoint(tsr_error *error, const char *name, const tsr_image *image,
                                      const char *other_name, const tsr_image *other)
{
    return is_same_view(image, other) ? TSR_OK
                                      : tsr_check_disjoint(error, name, image, other_name, other);
}
