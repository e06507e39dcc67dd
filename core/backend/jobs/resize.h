#ifndef TARSIER_CORE_BACKEND_JOBS_RESIZE_H
#define TARSIER_CORE_BACKEND_JOBS_RESIZE_H

#include <stdbool.h>
#include <tarsier/resize.h>

/* A call of tsr_resize() that has passed its checks. kernels/resize.h has the arithmetic for 8
 * bits; 16 get the exact mean, rounded half up. */
typedef struct tsr_resize_job {
    const tsr_image *source, *destination;
    tsr_resize_method method;
} tsr_resize_job;

/* Whether the area method on 8 bits takes the arithmetic of three taps, if both axes agree. Half of
 * an odd side does, whichever way it was rounded. */
static inline bool tsr_area_has_three_taps(int32_t from, int32_t to)
{
    return from <= 2 * to + 1;
}

/* 2^31 / from, by which that arithmetic finds the share of an area. */
static inline uint32_t tsr_area_reciprocal(int32_t from)
{
    return ((1u << 31) + (uint32_t)from / 2) / (uint32_t)from;
}

#endif
