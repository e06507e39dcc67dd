/* Colours, for drawing and for borders. */
#ifndef TARSIER_COLOR_H
#define TARSIER_COLOR_H

#include <tarsier/status.h>

TSR_BEGIN_DECLS

/* Each is 0 to 255, and an alpha of 255 is opaque. A colour looks the same in every format: grey
 * gets 0.299 red + 0.587 green + 0.114 blue, and YUV the numbers of the image's `color_space`. For
 * TSR_GRAY16, red, green and blue go to 65535. */
typedef struct tsr_color {
    int32_t red, green, blue, alpha;
} tsr_color;

/* The opaque colour 0xRRGGBB. */
TSR_API tsr_color tsr_color_hex(uint32_t rgb);

/* A bright colour for an id or a class, which differs well from those of the numbers near it. */
TSR_API tsr_color tsr_palette_color(uint64_t number);

TSR_END_DECLS

#endif
