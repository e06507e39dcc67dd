/* The style of overlays, on the library's drawing. Marks have a dark rim, so that
 * they show on any ground, and they grow with large pictures. */
#ifndef TARSIER_COMMON_MARKS_H
#define TARSIER_COMMON_MARKS_H

#include <tarsier/draw.h>

/* Colours are 0xRRGGBB. */
enum {
    COLOR_RED = 0xff3b30,
    COLOR_GREEN = 0x30ff60,
    COLOR_BLUE = 0x30c0ff,
    COLOR_YELLOW = 0xffe030,
    COLOR_WHITE = 0xffffff
};

/* Colours that differ well from their neighbours, for classes and ids. */
uint32_t palette_color(uint64_t index);

/* The colour at `position`, 0 to 1, along 2 to 8 evenly spaced stops. */
uint32_t ramp_color(const uint32_t *stops, size_t count, float position);

/* How much larger marks are than on a picture of 640x480: 1 or more. */
float mark_scale(const tsr_image *canvas);

/* A ring marks a place, and its radius grows with the picture. A circle's is in pixels. */
void draw_circle(const tsr_image *canvas, float x, float y, float radius, uint32_t color);
void draw_ring(const tsr_image *canvas, float x, float y, float radius, uint32_t color);
void draw_dot(const tsr_image *canvas, float x, float y, uint32_t color);
void draw_line(const tsr_image *canvas, float x0, float y0, float x1, float y1, uint32_t color);
void draw_box(const tsr_image *canvas, tsr_window box, uint32_t color);
void draw_path(const tsr_image *canvas, tsr_points points, uint32_t color);
void draw_outline(const tsr_image *canvas, tsr_points points, uint32_t color); /* a closed path */

enum {
    MOST_NUMBERS = 100 /* more would hide the picture */
};

/* The numbers on a picture so far. Zeroed at first. */
typedef struct label_layout {
    tsr_window plates[MOST_NUMBERS];
    size_t count;
} label_layout;

/* A label that covers no earlier number: it moves to another side of (x, y), or is left out. So
 * draw the most important first. */
void draw_number(const tsr_image *canvas, label_layout *layout, float x, float y, uint32_t color,
                 uint64_t number);

/* The number `index` + 1 for the first few of a list, and nothing for the rest. */
void draw_rank(const tsr_image *canvas, label_layout *layout, float x, float y, size_t index);

/* Whether labels would leave most of the picture in view. */
bool has_room_for_labels(const tsr_image *canvas);

/* Dark text on a plate of `color`, whose bottom left corner is at (x, y). It is moved as far as
 * needed to lie in the picture, so (0, 0) gives a caption. */
__attribute__((format(printf, 5, 6))) void draw_label(const tsr_image *canvas, float x, float y,
                                                      uint32_t color, const char *format, ...);

#endif
