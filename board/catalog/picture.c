#include "board/catalog/picture.h"

#include <stdlib.h>
#include <string.h>

static int32_t noise_at(int32_t x, int32_t y)
{
    const uint32_t hash = ((uint32_t)x * 0x9E3779B1u ^ (uint32_t)y * 0x85EBCA6Bu) * 0xC2B2AE35u;
    return (int32_t)((hash ^ hash >> 15) * 0x27D4EB2Fu >> 24);
}

/* Channel 0 to 2 of the picture, or its grey for any other. It repeats beyond its edges. */
static int32_t sample_at(const catalog_picture *picture, int32_t x, int32_t y, int32_t channel)
{
    const bool is_color = channel >= 0 && channel < 3;
    const tsr_image *image = is_color ? &picture->rgb : &picture->gray;
    const uint8_t *row = tsr_row(tsr_iterate(image), y % image->height);
    return row[is_color ? 3 * (x % image->width) + channel : x % image->width];
}

/* Of the board in its white margin, or else `ground`. */
static int32_t board_level(const tsr_image *picture, float x, float y, int32_t ground)
{
    const float scale = 19 / (float)picture->width;
    const float a = (x - (float)picture->width / 2) * scale;
    const float b = (y - (float)picture->height / 2) * scale;
    const float depth = 1 + 0.02f * a;
    const float u = 6 + (a + 0.2f * b) / depth;
    const float v = 4.5f + (b - 0.15f * a) / depth;
    if (!(u >= 0 && v >= 0 && u < 12 && v < 9))
        return ground;
    return u < 1 || v < 1 || u >= 11 || v >= 8 || ((int32_t)u + (int32_t)v) % 2 ? 210 : 40;
}

static int32_t tag_level(const tsr_image *picture, int32_t x, int32_t y)
{
    const int32_t across = 25, down = 24, side = picture->height < down ? 10 : 19; /* pixels */
    const int32_t u = x % across - 3, v = y % down - 3;
    if (u < 0 || v < 0 || u >= side || v >= side)
        return 210;
    uint8_t cells[TSR_MAX_TAG_CELLS];
    tsr_tag_cells(TSR_TAG_36H11, (x / across + 25 * (y / down)) % 587, cells);
    return cells[(8 * v + 4) / side * 8 + (8 * u + 4) / side] ? 210 : 40;
}

static int32_t level_at(const catalog_picture *picture, catalog_content content, int32_t x,
                        int32_t y, int32_t channel)
{
    const int32_t level = sample_at(picture, x, y, channel);
    switch (content) {
    case CATALOG_NEXT_FRAME:
        return (sample_at(picture, x + 5, y + 3, channel) +
                sample_at(picture, x + 6, y + 3, channel)) *
               63 / 128;
    case CATALOG_DIM:
        return level / 2;
    case CATALOG_BLOBS:
        return level >= 128 ? 255 : 0;
    case CATALOG_LABELS:
        return (x + y) % 4 == 3 ? TSR_UNKNOWN : (x + y) % 4;
    case CATALOG_BOARD:
        return board_level(&picture->gray, (float)x, (float)y, level);
    case CATALOG_TAGS:
        return tag_level(&picture->gray, x, y);
    default:
        return level;
    }
}

/* The wider formats spread the levels over both signs, as a gradient or a score would be. */
static void paint_pixel(const catalog_picture *picture, catalog_content content,
                        const tsr_image *image, int32_t x, int32_t y)
{
    void *row = tsr_row(tsr_iterate(image), y);
    uint8_t *bytes = row;
    const int32_t level = level_at(picture, content, x, y, -1);
    const int32_t wide = (level - 128) * 256 + (picture->is_noisy ? noise_at(x, y) : 0);
    const int32_t pixel_bytes = (int32_t)tsr_plane_row_bytes(image->format, 0, 2) / 2;
    if (image->format == TSR_GRAY16)
        ((uint16_t *)row)[x] = (uint16_t)(wide + 32768);
    else if (image->format == TSR_S16)
        ((int16_t *)row)[x] = (int16_t)wide;
    else if (image->format == TSR_S32)
        ((int32_t *)row)[x] = wide;
    else if (image->format == TSR_F32)
        ((float *)row)[x] = (float)wide / 64;
    else if (pixel_bytes >= 3)
        for (int32_t i = 0; i < pixel_bytes; i++)
            bytes[pixel_bytes * x + i] = (uint8_t)level_at(picture, content, x, y, i);
    else
        bytes[pixel_bytes * x + (image->format == TSR_UYVY)] = (uint8_t)level;
}

static tsr_status paint_gradient(const catalog_picture *picture, bool is_dx, const tsr_image *image)
{
    void *pixels = malloc(tsr_image_bytes(image->width, image->height, TSR_S16));
    if (!pixels)
        return TSR_ERROR_MEMORY;
    const tsr_image other = tsr_image_wrap(pixels, image->width, image->height, 0, TSR_S16);
    const tsr_status status = tsr_sobel(picture->context, &picture->gray, NULL,
                                        is_dx ? image : &other, is_dx ? &other : image);
    free(pixels);
    return status;
}

tsr_status catalog_paint(const catalog_picture *picture, catalog_content content,
                         const tsr_image *image)
{
    if (content == CATALOG_EDGES && image->format == TSR_GRAY8)
        return tsr_canny(picture->context, &picture->gray, NULL, image);
    if ((content == CATALOG_DX || content == CATALOG_DY) && image->format == TSR_S16)
        return paint_gradient(picture, content == CATALOG_DX, image);
    const tsr_image *same = image->format == TSR_RGB ? &picture->rgb : &picture->gray;
    if (content == CATALOG_PICTURE && image->format == same->format &&
        image->width == same->width && image->height == same->height)
        return tsr_convert(picture->context, same, image); /* a copy is far quicker */
    /* This noise stays where YUV has its chroma. */
    for (int32_t plane = 0; plane < tsr_format_planes(image->format); plane++) {
        const size_t row_bytes = tsr_plane_row_bytes(image->format, plane, image->width);
        for (int32_t y = 0; y < tsr_plane_rows(image->format, plane, image->height); y++) {
            uint8_t *row = tsr_row(tsr_iterate_plane(image, plane), y);
            for (size_t i = 0; i < row_bytes; i++)
                row[i] = (uint8_t)noise_at((int32_t)i + plane, y);
        }
    }
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            paint_pixel(picture, content, image, x, y);
    return TSR_OK;
}

tsr_status catalog_place_points(const catalog_picture *picture, int32_t width, int32_t height,
                                void *items, size_t item_bytes, size_t count)
{
    tsr_corner *corners = calloc(count + 1, sizeof *corners);
    if (!corners)
        return TSR_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        corners[i] = (tsr_corner){(float)(9 + 29 * i), (float)(7 + 17 * i), 0};
    tsr_count found;
    const tsr_status status =
        tsr_corners(picture->context, &picture->gray, NULL, corners, count, &found);
    for (size_t i = 0; i < count; i++) {
        const tsr_position place = {(float)((int32_t)corners[i].x % width),
                                    (float)((int32_t)corners[i].y % height)};
        memcpy((char *)items + i * item_bytes, &place, sizeof place);
    }
    free(corners);
    return status;
}
