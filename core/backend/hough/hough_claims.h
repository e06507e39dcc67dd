/* One line for each edge. An edge that is bowed, thick or between two angles makes many peaks, and
 * they all draw their votes from the same pixels. So each listed line claims the pixels along its
 * edge, and a weaker peak is dropped if too many of its votes came from claimed pixels. */
#ifndef TARSIER_CORE_BACKEND_HOUGH_HOUGH_CLAIMS_H
#define TARSIER_CORE_BACKEND_HOUGH_HOUGH_CLAIMS_H

#include "core/backend/jobs/hough.h"

/* The entries of a map of claims. Each stands for 2x2 pixels, and has a bit for each of 16 ranges
 * of directions, so that lines which cross take nothing from each other. All 0 at first. */
size_t tsr_claim_map_entries(const tsr_image *edges);

/* If enough of the edge pixels on a peak's line are unclaimed, claims its edge and returns true. */
bool tsr_claim_line(const tsr_line_filter *filter, const tsr_hough_angle *angle, double rho);

#endif
