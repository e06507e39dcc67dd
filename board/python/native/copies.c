#include "board/python/native/copies.h"

#include <stdlib.h>
#include <string.h>
#include <tarsier/points.h>

tsr_status copy_image(const tsr_image *source, tsr_image *copy)
{
    tsr_status status =
        tsr_image_allocate(source->width, source->height, source->format, copy, NULL);
    if (status != TSR_OK)
        return status;
    copy->color_space = source->color_space;
    for (int32_t plane = 0; plane < tsr_format_planes(source->format); plane++) {
        const tsr_plane from = source->planes[plane], to = copy->planes[plane];
        const size_t bytes = tsr_plane_row_bytes(source->format, plane, source->width);
        for (int32_t y = 0; y < tsr_plane_rows(source->format, plane, source->height); y++)
            memcpy((char *)to.data + y * to.stride, (char *)from.data + y * from.stride, bytes);
    }
    return TSR_OK;
}

static void *take_bytes(result_copy *copy, size_t size)
{
    copy->size = size;
    copy->bytes = malloc(size + 1);
    copy->lacks_memory = !copy->bytes;
    return copy->bytes;
}

static void copy_points(tsr_points points, result_copy *copy)
{
    double *numbers = take_bytes(copy, 2 * points.count * sizeof *numbers);
    for (size_t i = 0; numbers && i < 2 * points.count; i++) {
        const void *x = (const char *)points.first + i / 2 * points.stride;
        if (points.coordinates == TSR_COORDINATES_FLOAT)
            numbers[i] = (double)((const float *)x)[i % 2];
        else if (points.coordinates == TSR_COORDINATES_INT32)
            numbers[i] = ((const int32_t *)x)[i % 2];
        else
            numbers[i] = ((const double *)x)[i % 2];
    }
}

void copy_result(const field *result, const void *value, result_copy *copy)
{
    const value_kind kind = result->kind;
    const bool is_pointer = kind == KIND_TEXT || kind == KIND_ARRAY || kind == KIND_IMAGE;
    const void *lent = is_pointer ? *(const void *const *)value : NULL;
    if (kind == KIND_POINTS)
        copy_points(*(const tsr_points *)value, copy);
    else if (lent && kind == KIND_IMAGE)
        copy->lacks_memory = copy_image(lent, &copy->image) != TSR_OK;
    else if (lent && take_bytes(copy, kind == KIND_TEXT ? strlen(lent) : result->item_size))
        memcpy(copy->bytes, lent, copy->size);
}
