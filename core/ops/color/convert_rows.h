/* Conversion one row at a time, for operations that read any format without a copy of the frame. */
#ifndef TARSIER_CORE_OPS_COLOR_CONVERT_ROWS_H
#define TARSIER_CORE_OPS_COLOR_CONVERT_ROWS_H

#include "core/backend/jobs/convert.h"
#include "core/backend/kernels.h"
#include "core/base/scratch.h"

typedef struct tsr_convert_rows {
    tsr_convert_kernel kernel;
    tsr_conversion conversion;
    const tsr_image *source;
    bool is_copy;    /* the source's first plane already holds the result */
    uint8_t *buffer; /* one converted row; only from tsr_take_convert_rows() */
} tsr_convert_rows;

/* Whether the source holds the result already, so that converting is a copy. */
bool tsr_first_plane_is(const tsr_image *source, tsr_format format);

/* For a checked image among TSR_CONVERT_SOURCES and a format among TSR_CONVERT_DESTINATIONS. */
tsr_convert_rows tsr_prepare_convert_rows(const tsr_kernels *kernels, const tsr_image *source,
                                          tsr_format format);

/* Row y of each of the source's planes. */
static inline tsr_source_row tsr_stored_row(const tsr_convert_rows *rows, int32_t y)
{
    const tsr_source_layout layout = rows->conversion.layout;
    tsr_source_row row = {{tsr_row(tsr_iterate(rows->source), y)}};
    if (layout == TSR_FROM_SEMIPLANAR || layout == TSR_FROM_PLANAR)
        row.planes[1] = tsr_row(tsr_iterate_plane(rows->source, 1), y >> 1);
    if (layout == TSR_FROM_PLANAR)
        row.planes[2] = tsr_row(tsr_iterate_plane(rows->source, 2), y >> 1);
    return row;
}

/* Writes `count` pixels from the start of row y. */
void tsr_convert_row(const tsr_convert_rows *rows, int32_t y, uint8_t *destination, size_t count);

/* As tsr_prepare_convert_rows(), with the row of scratch that tsr_converted_row() needs. */
tsr_convert_rows tsr_take_convert_rows(tsr_arena *arena, const tsr_kernels *kernels,
                                       const tsr_image *source, tsr_format format);

/* Row y in the format, valid until the next call: the source's own row if that will do. */
const uint8_t *tsr_converted_row(const tsr_convert_rows *rows, int32_t y);

#endif
