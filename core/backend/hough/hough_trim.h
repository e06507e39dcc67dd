/* Moving the ends of a candidate along its fitted line, by looking at the edge pixels. */
#ifndef TARSIER_CORE_BACKEND_HOUGH_HOUGH_TRIM_H
#define TARSIER_CORE_BACKEND_HOUGH_HOUGH_TRIM_H

#include "core/backend/jobs/hough_segments.h"

/* The part from step `first` to step `last`, shortened until both ends are hits. */
tsr_candidate tsr_trim_candidate(const tsr_edge_bits *edges, const tsr_candidate *candidate,
                                 int32_t first, int32_t last);

/* Follows an unbroken edge past both ends, for as long as it stays within two pixels of the line.
 * Growth stops sooner, and would leave the ends of a bowed edge too short for pieces of their own.
 */
tsr_candidate tsr_extend_candidate(const tsr_edge_bits *edges, const tsr_candidate *candidate);

/* Counts the edge pixels within three pixels of the line, from step `first` to step `last`. */
int32_t tsr_count_pixels_near(const tsr_edge_bits *edges, const tsr_candidate *candidate,
                              int32_t first, int32_t last);

#endif
