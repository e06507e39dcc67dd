/* The ranking that all corner detectors share. */
#ifndef TARSIER_CL_CORNERS_H
#define TARSIER_CL_CORNERS_H

#include "cl/runtime/call.h"

enum {
    TSR_CL_PEAK_ROWS = 16
};

/* Where a detector leaves its peaks, by tiles of 4 columns and TSR_CL_PEAK_ROWS rows, as find_peaks
 * in corners.cl does. The first of `bests` must end as the bits of the score to exceed. */
typedef struct tsr_cl_peaks {
    tsr_cl_size tiles;
    cl_mem keys, key_counts, bests;
} tsr_cl_peaks;

typedef struct tsr_cl_detection {
    void (*find_peaks)(tsr_cl_call *call, const tsr_cl_peaks *peaks, const void *job);
    const void *job;
    const tsr_image *source;
    float min_distance;
    tsr_corner *corners;
    size_t capacity;
    tsr_count *count;
} tsr_cl_detection;

/* A whole call. */
tsr_status tsr_cl_detect_corners(tsr_context *context, const tsr_cl_detection *detection);

#endif
