/* Marks and colour maps on a TSR_RGB canvas. Pixel centres have whole coordinates, and whatever
 * falls outside is left out. Marks have smooth edges and a dark rim, so that they show on any
 * ground, and they grow with large pictures: a radius is given for one of 640x480. */
#ifndef TARSIER_CLI_DRAW_H
#define TARSIER_CLI_DRAW_H

#include <tarsier/image.h>

/* Colours are 0xRRGGBB. */
enum {
    COLOR_RED = 0xff3b30,
    COLOR_GREEN = 0x30ff60,
    COLOR_BLUE = 0x30c0ff,
    COLOR_YELLOW = 0xffe030,
    COLOR_WHITE = 0xffffff
};

/* Colours that differ well from their neighbours, for classes and ids. */
uint32_t palette_color(uint32_t index);

/* The colour at `position`, 0 to 1, along evenly spaced stops. */
uint32_t ramp_color(const uint32_t *stops, size_t count, float position);

void set_pixel(const tsr_image *canvas, int32_t x, int32_t y, uint32_t color);

void draw_ring(const tsr_image *canvas, float x, float y, float radius, uint32_t color);
void draw_dot(const tsr_image *canvas, float x, float y, uint32_t color);
void draw_line(const tsr_image *canvas, float x0, float y0, float x1, float y1, uint32_t color);
void draw_box(const tsr_image *canvas, tsr_window box, uint32_t color);

/* These fill the canvas from images of one channel and of its size. */

/* Positive scores glow from red to white, negative ones are blue, and 0 is black. */
void draw_heat_map(const tsr_image *canvas, const tsr_image *scores);

/* Direction as hue, and length as brightness. */
void draw_gradients(const tsr_image *canvas, const tsr_image *dx, const tsr_image *dy);

#endif
