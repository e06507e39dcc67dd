/* Numbers as colours. */
#include "board/cli/draw.h"
#include "board/cli/fail.h"
#include "board/cli/scale.h"

#include <math.h>

static const uint32_t hues[] = {0xff4040, 0xffe030, 0x40ff50, 0x30f0ff,
                                0x5070ff, 0xff50f0, 0xff4040};

uint32_t ramp_color(const uint32_t *stops, size_t count, float position)
{
    float place = position > 0 ? fminf(position, 1) * (float)(count - 1) : 0;
    size_t index = (size_t)place < count - 1 ? (size_t)place : count - 2;
    float share = place - (float)index;
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float from = (float)(stops[index] >> shift & 0xff);
        float to = (float)(stops[index + 1] >> shift & 0xff);
        color |= (uint32_t)lrintf(from + share * (to - from)) << shift;
    }
    return color;
}

static uint32_t dimmed(uint32_t color, float brightness)
{
    return ramp_color((const uint32_t[]){0, color}, 2, brightness);
}

void set_pixel(const tsr_image *canvas, int32_t x, int32_t y, uint32_t color)
{
    uint8_t *pixel = (uint8_t *)tsr_row(tsr_iterate(canvas), y) + 3 * x;
    pixel[0] = (uint8_t)(color >> 16);
    pixel[1] = (uint8_t)(color >> 8);
    pixel[2] = (uint8_t)color;
}

typedef struct range {
    float least, most;
} range;

static range finite_range(const tsr_image *image)
{
    range found = {INFINITY, -INFINITY};
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            float value = (float)value_at(image, x, y);
            if (isfinite(value) && value < found.least)
                found.least = value;
            if (isfinite(value) && value > found.most)
                found.most = value;
        }
    }
    return found;
}

void draw_heat_map(const tsr_image *canvas, const tsr_image *scores)
{
    static const uint32_t glow[] = {0x000000, 0x8a1538, 0xf0501e, 0xffb020, 0xfff080, 0xffffff};
    static const uint32_t cold[] = {0x000000, 0x14357a, 0x2f7fd8};
    range span = finite_range(scores);
    float peak = fmaxf(span.most, -span.least);
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++) {
            /* Scores grow with the fourth power of contrast. */
            float score = (float)value_at(scores, x, y);
            float level = sqrtf(sqrtf(fabsf(score) / peak));
            set_pixel(canvas, x, y,
                      score > 0 ? ramp_color(glow, COUNT_OF(glow), level)
                                : ramp_color(cold, COUNT_OF(cold), level));
        }
    }
}

void draw_gradients(const tsr_image *canvas, const tsr_image *dx, const tsr_image *dy)
{
    range across = finite_range(dx);
    range down = finite_range(dy);
    float peak = fmaxf(fmaxf(across.most, -across.least), fmaxf(down.most, -down.least));
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++) {
            float gx = (float)value_at(dx, x, y);
            float gy = (float)value_at(dy, x, y);
            uint32_t hue =
                ramp_color(hues, COUNT_OF(hues), atan2f(-gy, -gx) / (float)(2 * M_PI) + 0.5f);
            set_pixel(canvas, x, y, dimmed(hue, 2 * sqrtf(gx * gx + gy * gy) / peak));
        }
    }
}
