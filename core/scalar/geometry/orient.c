#include "core/backend/kernels/orient.h"

/* Each pixel of a row lies `across` bytes after the one before in the source, and each row `down`.
 */
static void move_pixels(tsr_orient_tile tile, ptrdiff_t across, ptrdiff_t down)
{
    for (ptrdiff_t y = 0; y < (ptrdiff_t)tile.height; y++) {
        for (size_t i = 0; i < tile.pixel_bytes; i++) {
            const uint8_t *from = tile.source + y * down + i;
            uint8_t *to = tile.destination + y * tile.destination_stride + i;
            for (size_t x = 0; x < tile.width; x++)
                to[x * tile.pixel_bytes] = from[(ptrdiff_t)x * across];
        }
    }
}

static void mirror(const tsr_orient_tile *tile)
{
    tsr_orient_tile from_last = *tile;
    if (tile->width > 0)
        from_last.source += (tile->width - 1) * tile->pixel_bytes;
    move_pixels(from_last, -(ptrdiff_t)tile->pixel_bytes, tile->source_stride);
}

static void transpose(const tsr_orient_tile *tile)
{
    move_pixels(*tile, tile->source_stride, (ptrdiff_t)tile->pixel_bytes);
}

const tsr_orient_kernels tsr_scalar_orient = {.mirror = mirror, .transpose = transpose};
