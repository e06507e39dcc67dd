/* The inside of a pyramid. */
#ifndef TARSIER_CORE_OPS_GEOMETRY_PYRAMID_H
#define TARSIER_CORE_OPS_GEOMETRY_PYRAMID_H

#include <tarsier/pyramid.h>

/* So many bytes before and after any row can be read, so a patch may hang over an image's sides. */
#define TSR_PYRAMID_MARGIN 128

struct tsr_pyramid {
    tsr_allocator allocator;
    int32_t level_count;
    tsr_image levels[TSR_MAX_LEVELS];
};

#endif
