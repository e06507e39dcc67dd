/* Walks the tiles of a mark, and blends each into the image's planes. */
#include "core/ops/draw/tile.h"

#include "core/base/check.h"
#include "core/base/color.h"
#include "core/base/context.h"

#define FORMATS (TSR_FORMAT_BIT(TSR_GRAY8) | TSR_RGB_FORMATS | TSR_YUV_FORMATS)

enum {
    RIM_OPACITY = 166, /* of TSR_COVERED */
    WHOLE = 1 << 16    /* the sum of the shares in a blend */
};

typedef struct paint {
    const tsr_image *image;
    tsr_color_samples ink, dark;
    int32_t opacity; /* of TSR_COVERED */
    int32_t rim;     /* as a depth */
} paint;

/* What the ink and the rim take of a sample; the rest stays. */
typedef struct shares {
    int32_t ink, dark;
} shares;

static shares shares_at(const paint *brush, int32_t depth)
{
    const int32_t ink = tsr_max(depth - brush->rim, 0);
    const int32_t rim = tsr_min(depth, TSR_COVERED) - ink;
    return (shares){ink * brush->opacity, rim * brush->opacity * RIM_OPACITY / TSR_COVERED};
}

static void blend(const paint *brush, uint8_t *group, int32_t plane, int32_t byte, shares share)
{
    const int32_t sum = group[byte] * (WHOLE - share.ink - share.dark) +
                        brush->ink.planes[plane][byte] * share.ink +
                        brush->dark.planes[plane][byte] * share.dark;
    group[byte] = (uint8_t)((sum + WHOLE / 2) / WHOLE);
}

/* The ground counts only as far as it is opaque. */
static shares lay_over(uint8_t *alpha, shares share)
{
    const int32_t mark = share.ink + share.dark;
    if (*alpha == UINT8_MAX || mark == 0)
        return share;
    const int32_t total = mark + (WHOLE - mark) * *alpha / UINT8_MAX;
    *alpha = (uint8_t)((total * UINT8_MAX + WHOLE / 2) / WHOLE);
    return (shares){(int32_t)((int64_t)share.ink * WHOLE / total),
                    (int32_t)((int64_t)share.dark * WHOLE / total)};
}

static uint8_t *plane_row(const tsr_image *image, int32_t plane, int32_t y)
{
    return (uint8_t *)image->planes[plane].data + y * image->planes[plane].stride;
}

/* The samples that each pixel has to itself: all of grey and RGB, and the luma of YUV. */
static void blend_pixels(const paint *brush, const tsr_tile *tile, int32_t row)
{
    const tsr_format format = brush->image->format;
    const tsr_plane_layout layout = tsr_layout_of(format)->planes[0];
    const int32_t step = layout.group_bytes >> layout.x_shift;
    const int32_t first = format == TSR_UYVY, end = first + (tsr_format_is_rgb(format) ? 3 : 1);
    uint8_t *pixels = plane_row(brush->image, 0, tile->window.y0 + row) + tile->window.x0 * step;
    for (int32_t x = tile->starts[row]; x < tile->ends[row]; x++) {
        if (tile->depths[row][x] == 0)
            continue;
        shares share = shares_at(brush, tile->depths[row][x]);
        if (step == 4)
            share = lay_over(&pixels[x * step + 3], share);
        for (int32_t byte = first; byte < end; byte++)
            blend(brush, &pixels[x * step], 0, byte, share);
    }
}

/* The mean over the pixels of one chroma sample that lie in the image. */
static shares chroma_shares(const paint *brush, const tsr_tile *tile, int32_t x, int32_t top,
                            int32_t bottom)
{
    const int32_t right = tsr_min(x + 1, tsr_window_width(tile->window) - 1);
    const uint16_t depths[] = {tile->depths[top][x], tile->depths[top][right],
                               tile->depths[bottom][x], tile->depths[bottom][right]};
    shares sum = {0, 0};
    for (size_t i = 0; i < TSR_COUNT_OF(depths); i++) {
        const shares share = shares_at(brush, depths[i]);
        sum = (shares){sum.ink + share.ink, sum.dark + share.dark};
    }
    return (shares){sum.ink / 4, sum.dark / 4};
}

static void blend_chroma(const paint *brush, const tsr_tile *tile, int32_t plane)
{
    const tsr_format format = brush->image->format;
    const tsr_plane_layout layout = tsr_layout_of(format)->planes[plane];
    const int32_t first = format == TSR_YUYV, step = plane == 0 ? 2 : 1;
    const int32_t height = tsr_window_height(tile->window);
    for (int32_t top = 0; top < height; top += 1 << layout.y_shift) {
        const int32_t bottom = tsr_min(top + layout.y_shift, height - 1);
        const int32_t end = tsr_max(tile->ends[top], tile->ends[bottom]);
        uint8_t *row = plane_row(brush->image, plane, (tile->window.y0 + top) >> layout.y_shift);
        for (int32_t x = tsr_min(tile->starts[top], tile->starts[bottom]) & ~1; x < end; x += 2) {
            const shares share = chroma_shares(brush, tile, x, top, bottom);
            uint8_t *group = row + (tile->window.x0 + x) / 2 * layout.group_bytes;
            for (int32_t byte = first; byte < layout.group_bytes; byte += step)
                blend(brush, group, plane, byte, share);
        }
    }
}

static void clear_row(tsr_tile *tile, int32_t row)
{
    if (tile->starts[row] < tile->ends[row])
        memset(&tile->depths[row][tile->starts[row]], 0,
               (size_t)(tile->ends[row] - tile->starts[row]) * sizeof tile->depths[0][0]);
    tile->starts[row] = TSR_TILE_WIDTH;
    tile->ends[row] = 0;
}

/* Leaves the tile clear. */
static void blend_tile(const paint *brush, tsr_tile *tile)
{
    const tsr_format_layout *layout = tsr_layout_of(brush->image->format);
    for (int32_t plane = 0; plane < layout->plane_count; plane++)
        if (layout->planes[plane].x_shift > 0)
            blend_chroma(brush, tile, plane);
    for (int32_t row = 0; row < tsr_window_height(tile->window); row++) {
        if (tile->starts[row] < tile->ends[row])
            blend_pixels(brush, tile, row);
        clear_row(tile, row);
    }
}

/* Rounded down to an even number, unless it reaches `most`. NaN gives 0. */
static int32_t even_within(double value, int32_t most)
{
    if (value >= most)
        return most;
    return value > 0 ? (int32_t)value & ~1 : 0;
}

static void paint_tiles(const paint *brush, const tsr_mark *mark, tsr_tile *tile)
{
    const int32_t width = brush->image->width, height = brush->image->height;
    const tsr_window all = {even_within(mark->least.x - tile->reach, width),
                            even_within(mark->least.y - tile->reach, height),
                            even_within(mark->most.x + tile->reach + 2, width),
                            even_within(mark->most.y + tile->reach + 2, height)};
    for (int32_t row = 0; row < tsr_min(tsr_window_height(all), TSR_TILE_HEIGHT); row++) {
        tile->starts[row] = 0;
        tile->ends[row] = (int16_t)tsr_clamp(tsr_window_width(all), 0, TSR_TILE_WIDTH);
        clear_row(tile, row);
    }
    for (int32_t y = all.y0; y < all.y1; y += TSR_TILE_HEIGHT) {
        for (int32_t x = all.x0; x < all.x1; x += TSR_TILE_WIDTH) {
            tile->window = (tsr_window){x, y, tsr_min(x + TSR_TILE_WIDTH, all.x1),
                                        tsr_min(y + TSR_TILE_HEIGHT, all.y1)};
            mark->trace(tile, mark->shape);
            blend_tile(brush, tile);
        }
    }
}

tsr_status tsr_paint_mark(tsr_context *context, const tsr_image *image, const tsr_mark *mark,
                          tsr_color color, const tsr_draw_params *style)
{
    tsr_error *error = &context->error;
    TSR_TRY(tsr_check_image_layout(error, "image", image, FORMATS));
    if (image->memory)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "image is a device image; map it to draw on it");
    TSR_TRY(tsr_check_color(error, "color", color, image->format));

    const paint brush = {image, tsr_samples_of_color(color, image),
                         tsr_samples_of_color(tsr_color_hex(0), image),
                         color.alpha + color.alpha / 128, (int32_t)(style->rim * TSR_COVERED)};
    tsr_tile tile;
    tile.radius = (double)style->thickness / 2;
    tile.reach = tile.radius + 0.5 + (double)brush.rim / TSR_COVERED;
    tile.solid = brush.rim + TSR_COVERED;
    paint_tiles(&brush, mark, &tile);
    return TSR_OK;
}
