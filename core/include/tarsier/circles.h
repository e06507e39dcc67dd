/* Circles, by a Hough transform of the gradients. */
#ifndef TARSIER_CIRCLES_H
#define TARSIER_CIRCLES_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

#define TSR_MIN_CIRCLE_RADIUS 3

/* Pixel centres have whole coordinates. */
typedef struct tsr_circle {
    float x, y;
    float radius;   /* of a slight ellipse, the mean of its half axes */
    float score;    /* 0 to 1: the share of the rim that shows, less for edges that fit it badly */
    float contrast; /* about the step across the rim, in grey levels; negative if darker within */
} tsr_circle;

typedef struct tsr_hough_circles_params {
    uint32_t size;
    float min_radius;    /* TSR_MIN_CIRCLE_RADIUS or more */
    float max_radius;    /* min_radius or more; 0 for half the image's longer side */
    float min_score;     /* 0.25 to 1; small circles need more, since chance makes them often */
    float min_contrast;  /* 1 to 255 */
    float min_roundness; /* 0.75 to 1: the short axis as a share of the long one */
    /* 0 to 255. The two sides of a line up to this wide give one circle, along its middle. */
    float max_line_width;
    const tsr_image *mask; /* TSR_GRAY8 of the source's size, 0 where no centre may lie; or NULL */
} tsr_hough_circles_params;

#define TSR_HOUGH_CIRCLES_DEFAULTS                                                   \
    {                                                                                \
        sizeof(tsr_hough_circles_params), 8.0f, 0.0f, 0.35f, 7.0f, 0.85f, 6.0f, NULL \
    }

/* Finds discs and rings in a TSR_GRAY8 image, which needs no blur first. They may be lighter or
 * darker than their ground, touch, overlap or share a centre, but that must lie in the image.
 * About half of a rim must show.
 *
 * Stores up to `capacity`, highest score first. `circles` may be NULL if `capacity` is 0. CPU only.
 */
TSR_API tsr_status tsr_hough_circles(tsr_context *context, const tsr_image *source,
                                     const tsr_hough_circles_params *params, tsr_circle *circles,
                                     size_t capacity, tsr_count *count);

TSR_END_DECLS

#endif
