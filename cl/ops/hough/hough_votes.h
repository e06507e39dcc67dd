/* From an edge image to the peaks of its accumulator, for lines and segments alike. */
#ifndef TARSIER_CL_HOUGH_VOTES_H
#define TARSIER_CL_HOUGH_VOTES_H

#include "cl/runtime/call.h"

typedef struct tsr_cl_votes {
    const tsr_hough_job *job;
    tsr_hough_angle *angles;
    uint64_t *keys; /* of the peaks, in no order; the entry before them receives their count */
    size_t peaks;

    cl_mem patches; /* the points as bits, in patches of 16x8 pixels: a ushort for each row */
    tsr_cl_size patch_count;
    uint8_t *host_patches; /* room for a copy */
    cl_mem peak_list;
} tsr_cl_votes;

tsr_cl_votes tsr_cl_take_votes(tsr_arena *arena, const tsr_hough_job *job);

/* Fills in `angles`, and queues all work up to the peaks. */
void tsr_cl_cast_votes(tsr_cl_call *call, tsr_cl_votes *votes);

/* Waits for `keys` and `peaks`. There are none after a failure. */
void tsr_cl_read_peaks(tsr_cl_call *call, tsr_cl_votes *votes);

/* Then waits for the edge pixels. Without a peak nothing looks at them, and they are not read. */
tsr_edge_bits tsr_cl_read_edge_bits(tsr_cl_call *call, const tsr_cl_votes *votes);

#endif
