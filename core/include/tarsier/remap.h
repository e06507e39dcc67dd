/* Remapping: each pixel of the result comes from a place in the source, through a map that is
 * prepared once. That undistorts, rectifies, or applies any other geometry. */
#ifndef TARSIER_REMAP_H
#define TARSIER_REMAP_H

#include <tarsier/color.h>
#include <tarsier/lens.h>

TSR_BEGIN_DECLS

typedef enum tsr_interpolation {
    /* The place is rounded to 1/32 pixel, and the exact bilinear value there to the nearest level.
     */
    TSR_INTERPOLATE_BILINEAR = 0,
    TSR_INTERPOLATE_NEAREST = 1 /* for masks, labels and depths; halves round up */
} tsr_interpolation;

/* It takes 7.7 bytes for each pixel of the result. It never changes, so any contexts may use it
 * at once, and it may outlive the one that made it. */
typedef struct tsr_map tsr_map;

typedef struct tsr_map_params {
    uint32_t size;
    tsr_interpolation interpolation;
} tsr_map_params;

#define TSR_MAP_DEFAULTS                                 \
    {                                                    \
        sizeof(tsr_map_params), TSR_INTERPOLATE_BILINEAR \
    }

/* `x` and `y` are host images, TSR_F32 of the result's size, and hold each pixel's place in a
 * source of the given size. A pixel with a coordinate that is not finite has no place. Sets *map to
 * NULL on failure. */
TSR_API tsr_status tsr_map_create(tsr_context *context, const tsr_image *x, const tsr_image *y,
                                  int32_t source_width, int32_t source_height,
                                  const tsr_map_params *params, tsr_map **map);

/* Makes pictures of the lens's size into what the pinhole would see, at the pinhole's size. Pixels
 * beyond the model's reach have no place. tsr_pinhole_from_lens() suggests a pinhole. */
TSR_API tsr_status tsr_map_from_lens(tsr_context *context, const tsr_lens *lens,
                                     const tsr_pinhole *pinhole, const tsr_map_params *params,
                                     tsr_map **map);

/* NULL is allowed. */
TSR_API void tsr_map_destroy(tsr_map *map);

/* All pixels of the result; empty for NULL. */
TSR_API tsr_window tsr_map_window(const tsr_map *map);

/* The place of a pixel of the result, as it was rounded, and at most 1 beyond the source's outer
 * pixels. NaN if it has none. */
TSR_API tsr_position tsr_map_at(const tsr_map *map, int32_t x, int32_t y);

typedef struct tsr_remap_params {
    uint32_t size;
    tsr_border border;      /* TSR_BORDER_CONSTANT or TSR_BORDER_REPLICATE */
    tsr_color border_color; /* of a constant border, and with either of a pixel without a place */
} tsr_remap_params;

#define TSR_REMAP_DEFAULTS                             \
    {                                                  \
        sizeof(tsr_remap_params), TSR_BORDER_CONSTANT, \
        {                                              \
            0, 0, 0, 0                                 \
        }                                              \
    }

/* The images have the map's sizes, do not overlap, and have one format: TSR_GRAY8, TSR_GRAY16, RGB,
 * or NV12, NV21 or I420 of one colour space. Alpha is treated as any other channel. A chroma sample
 * lies in the middle of its four pixels. */
TSR_API tsr_status tsr_remap(tsr_context *context, const tsr_image *source, const tsr_map *map,
                             const tsr_remap_params *params, const tsr_image *destination);

TSR_END_DECLS

#endif
