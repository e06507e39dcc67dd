#ifndef TARSIER_CORE_BACKEND_JOBS_MORPHOLOGY_H
#define TARSIER_CORE_BACKEND_JOBS_MORPHOLOGY_H

#include <tarsier/morphology.h>

/* How far a rectangle extends from its centre. */
typedef struct tsr_reach {
    int32_t x, y;
} tsr_reach;

/* An erosion or dilation that has passed its checks. The shape is a union of centred rectangles,
 * each taller and narrower than the one before. */
typedef struct tsr_morphology_job {
    const tsr_image *source, *destination;
    tsr_window window; /* the pixels to write */
    bool dilates;
    uint8_t outside; /* the value of everything beyond the image */
    tsr_reach rectangles[TSR_MAX_MORPHOLOGY_SIDE / 2 + 1];
    int32_t rectangle_count;
} tsr_morphology_job;

#endif
