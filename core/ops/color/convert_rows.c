#include "core/ops/color/convert_rows.h"

#include "core/base/color.h"

bool tsr_first_plane_is(const tsr_image *source, tsr_format format)
{
    if (format == TSR_GRAY8 && tsr_format_planes(source->format) > 1)
        return tsr_is_full_range(source->color_space);
    return source->format == format;
}

tsr_convert_rows tsr_prepare_convert_rows(const tsr_kernels *kernels, const tsr_image *source,
                                          tsr_format format)
{
    return (tsr_convert_rows){
        .kernel = tsr_convert_kernel_for(kernels->convert, tsr_plane_row_bytes(format, 0, 1)),
        .conversion = tsr_plan_conversion(source, format),
        .source = source,
        .is_copy = tsr_first_plane_is(source, format)};
}

void tsr_convert_row(const tsr_convert_rows *rows, int32_t y, uint8_t *destination, size_t count)
{
    const tsr_source_row row = tsr_stored_row(rows, y);
    rows->kernel(&rows->conversion, &row, destination, count);
}

tsr_convert_rows tsr_take_convert_rows(tsr_arena *arena, const tsr_kernels *kernels,
                                       const tsr_image *source, tsr_format format)
{
    tsr_convert_rows rows = tsr_prepare_convert_rows(kernels, source, format);
    rows.buffer = tsr_take(arena, tsr_plane_row_bytes(format, 0, source->width), 1);
    return rows;
}

const uint8_t *tsr_converted_row(const tsr_convert_rows *rows, int32_t y)
{
    if (rows->is_copy)
        return tsr_row(tsr_iterate(rows->source), y);
    tsr_convert_row(rows, y, rows->buffer, (size_t)rows->source->width);
    return rows->buffer;
}
