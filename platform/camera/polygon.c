#include "platform/camera/polygon.h"

#include <tarsier/iterator.h>

enum {
    SCANS = 4, /* lines across each row of pixels; along them coverage is exact */
    FULL_COVERAGE = SCANS * TSR_SUBPIXELS
};

typedef struct span {
    int32_t left, right;
} span;

static int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static int32_t greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* Where the line at height y is inside the polygon; left > right if nowhere. */
static span scan(const tsr_vertex *vertices, int count, int32_t y)
{
    span inside = {INT32_MAX / 2, 0};
    tsr_vertex from = vertices[count - 1];
    for (int i = 0; i < count; from = vertices[i++]) {
        tsr_vertex to = vertices[i];
        if ((from.y <= y) == (to.y <= y))
            continue;
        int32_t x = from.x + (int32_t)((int64_t)(to.x - from.x) * (y - from.y) / (to.y - from.y));
        inside = (span){lesser(inside.left, x), greater(inside.right, x)};
    }
    return inside;
}

static int32_t coverage(const span spans[SCANS], int32_t left)
{
    int32_t sum = 0;
    for (int i = 0; i < SCANS; i++)
        sum +=
            greater(lesser(spans[i].right, left + TSR_SUBPIXELS) - greater(spans[i].left, left), 0);
    return sum;
}

static void fill_row(uint8_t *row, int32_t width, const span spans[SCANS], const uint8_t color[3])
{
    span touched = spans[0];
    span solid = spans[0];
    for (int i = 1; i < SCANS; i++) {
        touched =
            (span){lesser(touched.left, spans[i].left), greater(touched.right, spans[i].right)};
        solid = (span){greater(solid.left, spans[i].left), lesser(solid.right, spans[i].right)};
    }
    int32_t end = lesser((touched.right + TSR_SUBPIXELS - 1) / TSR_SUBPIXELS, width);
    for (int32_t x = greater(touched.left, 0) / TSR_SUBPIXELS; x < end; x++) {
        uint8_t *pixel = row + 3 * x;
        int32_t left = x * TSR_SUBPIXELS;
        if (left >= solid.left && left + TSR_SUBPIXELS <= solid.right) {
            pixel[0] = color[0];
            pixel[1] = color[1];
            pixel[2] = color[2];
            continue;
        }
        int32_t share = coverage(spans, left);
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)((color[c] * share + pixel[c] * (FULL_COVERAGE - share) +
                                  FULL_COVERAGE / 2) /
                                 FULL_COVERAGE);
    }
}

void tsr_fill_polygon(const tsr_image *image, const tsr_vertex *vertices, int count, uint32_t color)
{
    const uint8_t channels[3] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
    int32_t top = INT32_MAX;
    int32_t bottom = 0;
    for (int i = 0; i < count; i++) {
        top = lesser(top, vertices[i].y);
        bottom = greater(bottom, vertices[i].y);
    }
    int32_t end = lesser((bottom + TSR_SUBPIXELS - 1) / TSR_SUBPIXELS, image->height);
    for (int32_t y = greater(top, 0) / TSR_SUBPIXELS; y < end; y++) {
        span spans[SCANS];
        for (int i = 0; i < SCANS; i++)
            spans[i] = scan(vertices, count,
                            y * TSR_SUBPIXELS + (2 * i + 1) * TSR_SUBPIXELS / (2 * SCANS));
        fill_row(tsr_row(tsr_iterate(image), y), image->width, spans, channels);
    }
}
