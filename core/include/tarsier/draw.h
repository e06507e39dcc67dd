/* Drawing on TSR_GRAY8, RGB and YUV images of any layout, with smooth edges.
 *
 * Pixel centres have whole coordinates. A mark may lie anywhere: what falls outside the image is
 * left out, and costs nothing. So is whatever depends on a coordinate that is not finite. The
 * colour's alpha is the mark's opacity, and a mark that crosses itself is still painted once. On an
 * image with alpha, the mark is laid over what is there.
 *
 * Any context will do, but the image must be in host memory. Drawing never allocates. */
#ifndef TARSIER_DRAW_H
#define TARSIER_DRAW_H

#include <tarsier/color.h>
#include <tarsier/context.h>
#include <tarsier/image.h>
#include <tarsier/points.h>

TSR_BEGIN_DECLS

#define TSR_MAX_THICKNESS 4096
#define TSR_MAX_RIM 64
#define TSR_MAX_TEXT_HEIGHT 4096

typedef struct tsr_draw_params {
    uint32_t size;
    float thickness; /* of a line, or the diameter of a point: 1 to TSR_MAX_THICKNESS pixels */
    float rim;       /* a dark edge that shows the mark on any ground: 0 to TSR_MAX_RIM pixels */
    int32_t filled;  /* 1 paints the inside of a box, circle or polygon too; or 0 */
} tsr_draw_params;

#define TSR_DRAW_DEFAULTS                      \
    {                                          \
        sizeof(tsr_draw_params), 1.0f, 0.0f, 0 \
    }

/* A line with round ends. */
TSR_API tsr_status tsr_draw_line(tsr_context *context, const tsr_image *image, tsr_position from,
                                 tsr_position to, tsr_color color, const tsr_draw_params *params);

/* The outline lies just inside the window, so a filled box covers exactly its pixels. An empty
 * window draws nothing. */
TSR_API tsr_status tsr_draw_box(tsr_context *context, const tsr_image *image, tsr_window box,
                                tsr_color color, const tsr_draw_params *params);

/* The middle of the outline is at `radius`. A negative one draws nothing. */
TSR_API tsr_status tsr_draw_circle(tsr_context *context, const tsr_image *image,
                                   tsr_position center, float radius, tsr_color color,
                                   const tsr_draw_params *params);

/* A dot at each point. */
TSR_API tsr_status tsr_draw_points(tsr_context *context, const tsr_image *image, tsr_points points,
                                   tsr_color color, const tsr_draw_params *params);

/* Lines from each point to the next. A single point is a dot, and one that is not finite a gap. */
TSR_API tsr_status tsr_draw_polyline(tsr_context *context, const tsr_image *image,
                                     tsr_points points, tsr_color color,
                                     const tsr_draw_params *params);

/* The same, and from the last point to the first. The inside is where a ray crosses the outline an
 * odd number of times; an outline with a gap has none. */
TSR_API tsr_status tsr_draw_polygon(tsr_context *context, const tsr_image *image, tsr_points points,
                                    tsr_color color, const tsr_draw_params *params);

typedef struct tsr_text_params {
    uint32_t size;
    float height; /* of a capital letter: 4 to TSR_MAX_TEXT_HEIGHT pixels */
    float weight; /* the strokes' thickness over the height, 0 to 0.25; they get at least a pixel */
    float rim;    /* as for the other marks */
} tsr_text_params;

#define TSR_TEXT_DEFAULTS                           \
    {                                               \
        sizeof(tsr_text_params), 12.0f, 0.13f, 0.0f \
    }

/* Writes UTF-8 text into a box whose top left pixel is `corner`. A newline starts a line. The font
 * has printable ASCII and the degree sign, with digits of one width. A tab or a carriage return is
 * a space, and any other character shows as a small box. */
TSR_API tsr_status tsr_draw_text(tsr_context *context, const tsr_image *image, const char *text,
                                 tsr_position corner, tsr_color color,
                                 const tsr_text_params *params);

/* The size of that box, which holds all that is drawn but the rim. Its height depends only on the
 * count of lines. Empty text has a width of 0. */
TSR_API tsr_status tsr_measure_text(tsr_context *context, const char *text,
                                    const tsr_text_params *params, int32_t *width, int32_t *height);

TSR_END_DECLS

#endif
