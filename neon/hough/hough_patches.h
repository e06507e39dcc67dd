/* The Hough kernel that has a file of its own. */
#ifndef TARSIER_NEON_HOUGH_HOUGH_PATCHES_H
#define TARSIER_NEON_HOUGH_HOUGH_PATCHES_H

#include "core/backend/kernels/hough.h"
#include "neon/hough/hough_simd.h"

void NEON_GROUP(vote_patches)(const tsr_edge_patch *patches, const tsr_edge_patch *transposed,
                              size_t count, const tsr_angle_group *group);

#endif
