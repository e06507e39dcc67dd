#ifndef TARSIER_CORE_BACKEND_JOBS_CORNERS_H
#define TARSIER_CORE_BACKEND_JOBS_CORNERS_H

#include "core/backend/jobs/harris.h"
#include "core/base/ranking.h"

#include <string.h>
#include <tarsier/corners.h>

/* A call of tsr_corners() that has passed its checks.
 *
 * The best score is the largest in the scoring's window that the mask allows, but at least 0. The
 * candidates are the peaks (see kernels/corners.h) in `peak_window` that the mask allows and that
 * are above tsr_corner_threshold() of the best score. */
typedef struct tsr_corners_job {
    const tsr_context *context;
    tsr_scoring scoring;
    const tsr_image *mask;
    tsr_window peak_window;
    float quality, threshold, min_distance;
    tsr_corner *corners;
    size_t capacity;
    tsr_count *count;
} tsr_corners_job;

static inline float tsr_corner_threshold(const tsr_corners_job *job, float best_score)
{
    const float relative = job->quality * best_score;
    return relative > job->threshold ? relative : job->threshold;
}

/* A candidate's key for the ranking. The bits of positive floats are in the order of their values.
 */
static inline uint64_t tsr_corner_key(float score, int32_t x, int32_t y)
{
    uint32_t bits = 0;
    memcpy(&bits, &score, sizeof bits);
    return tsr_rank_key(bits, (uint32_t)y << 16 | (uint32_t)x);
}

static inline tsr_corner tsr_corner_of_key(uint64_t key)
{
    const uint32_t bits = tsr_key_strength(key);
    const uint32_t place = tsr_key_place(key);
    tsr_corner corner = {(float)(place & UINT16_MAX), (float)(place >> 16), 0};
    memcpy(&corner.score, &bits, sizeof bits);
    return corner;
}

#endif
