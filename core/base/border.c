#include "core/base/border.h"

tsr_bordered_rows tsr_take_bordered_rows(tsr_arena *arena, const tsr_image *image,
                                         tsr_border border, int32_t value)
{
    tsr_bordered_rows source = {tsr_iterate(image), image->height, border, NULL};
    if (border == TSR_BORDER_CONSTANT) {
        const size_t row_bytes = tsr_plane_row_bytes(image->format, 0, image->width);
        void *row = tsr_take(arena, row_bytes, 1);
        if (row)
            memset(row, value, row_bytes);
        source.constant_row = row;
    }
    return source;
}
