/* The least and the greatest value of an image, how often they occur and where. */
#ifndef TARSIER_MINMAX_H
#define TARSIER_MINMAX_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

typedef struct tsr_minmax_params {
    uint32_t size;
    const tsr_image *mask; /* TSR_GRAY8 of the source's size, 0 where to ignore; or NULL */
} tsr_minmax_params;

#define TSR_MINMAX_DEFAULTS             \
    {                                   \
        sizeof(tsr_minmax_params), NULL \
    }

/* A double holds a pixel of every format exactly. */
typedef struct tsr_extremes {
    double min, max;
} tsr_extremes;

/* The pixels that hold one value. Set the first two fields; the call sets the others. */
typedef struct tsr_occurrences {
    tsr_point *locations; /* receives the first pixels, by row, then column */
    size_t capacity;      /* 0 to only count, and then `locations` may be NULL */
    tsr_count count;      /* how much of the list went into `locations` */
    size_t total;         /* all of them, whatever the capacity */
} tsr_occurrences;

/* Finds the extremes of a TSR_GRAY8, TSR_GRAY16, TSR_S16 or TSR_F32 image. `of_min` and `of_max`
 * ask where each occurs; either may be NULL, which saves that search. Their arrays may overlap
 * neither each other nor the images.
 *
 * NaN of every kind is ignored. Infinities and subnormal numbers are values like any other,
 * whatever the processor's floating-point mode. -0 equals +0, and is reported as +0. If the mask
 * and NaN leave no pixel, the status is TSR_NO_VALUE, both extremes are NaN and the counts are 0.
 */
TSR_API tsr_status tsr_minmax(tsr_context *context, const tsr_image *source,
                              const tsr_minmax_params *params, tsr_extremes *extremes,
                              tsr_occurrences *of_min, tsr_occurrences *of_max);

TSR_END_DECLS

#endif
