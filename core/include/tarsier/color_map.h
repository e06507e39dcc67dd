/* Numbers as colours, for people to look at. Destinations have an RGB format and the source's size,
 * and overlap no source. CPU only. */
#ifndef TARSIER_COLOR_MAP_H
#define TARSIER_COLOR_MAP_H

#include <tarsier/color.h>
#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

#define TSR_MAX_COLOR_STOPS 256

/* The first three get brighter all the way, so they also read in grey. */
typedef enum tsr_color_map_kind {
    TSR_COLOR_MAP_HEAT = 0,    /* black, violet, red, yellow, white: for thermal pictures */
    TSR_COLOR_MAP_OCEAN = 1,   /* dark blue, teal, green, yellow */
    TSR_COLOR_MAP_GRAY = 2,    /* black to white */
    TSR_COLOR_MAP_RAINBOW = 3, /* blue, green, yellow, red: for depth */
    TSR_COLOR_MAP_SIGNED = 4,  /* blue below 128, which is black; red to white above */
    TSR_COLOR_MAP_PALETTE = 5  /* tsr_palette_color() of a label; 255 is black */
} tsr_color_map_kind;

typedef struct tsr_color_map_params {
    uint32_t size;
    tsr_color_map_kind map;
    /* A map of your own in its place: 2 to TSR_MAX_COLOR_STOPS colours, evenly spaced from level 0
     * to 255; or a count of 0. */
    const tsr_color *stops;
    int32_t stop_count;
} tsr_color_map_params;

#define TSR_COLOR_MAP_DEFAULTS                                    \
    {                                                             \
        sizeof(tsr_color_map_params), TSR_COLOR_MAP_HEAT, NULL, 0 \
    }

/* Gives each level of a TSR_GRAY8 image its colour. A destination with alpha gets the map's, which
 * is 255 in the built-in ones. */
TSR_API tsr_status tsr_color_map(tsr_context *context, const tsr_image *source,
                                 const tsr_color_map_params *params, const tsr_image *destination);

/* The colour of one level, such as for a legend or a mark. All 0 if the parameters are invalid. */
TSR_API tsr_color tsr_color_map_at(uint8_t level, const tsr_color_map_params *params);

typedef struct tsr_color_field_params {
    uint32_t size;
    float peak; /* the magnitude that gets the brightest colour; 0 for the picture's greatest */
} tsr_color_field_params;

#define TSR_COLOR_FIELD_DEFAULTS             \
    {                                        \
        sizeof(tsr_color_field_params), 0.0f \
    }

/* Shows TSR_F32 corner scores in TSR_COLOR_MAP_SIGNED by their fourth root, which is proportional
 * to contrast. NaN is black. */
TSR_API tsr_status tsr_color_scores(tsr_context *context, const tsr_image *scores,
                                    const tsr_color_field_params *params,
                                    const tsr_image *destination);

/* Shows gradients, both TSR_S16 or both TSR_S32: direction as hue, with red to the right, and
 * length as brightness. Without a `peak`, half of the greatest component is the brightest. */
TSR_API tsr_status tsr_color_gradients(tsr_context *context, const tsr_image *dx,
                                       const tsr_image *dy, const tsr_color_field_params *params,
                                       const tsr_image *destination);

TSR_END_DECLS

#endif
