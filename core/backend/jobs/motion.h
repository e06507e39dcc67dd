/* A frame of the motion detector. The host judges the camera from a grid of probes, and decides the
 * step that all pixels then take; kernels/motion.h has their arithmetic. */
#ifndef TARSIER_CORE_BACKEND_JOBS_MOTION_H
#define TARSIER_CORE_BACKEND_JOBS_MOTION_H

#include "core/backend/kernels/motion.h"

#include <tarsier/motion.h>

enum {
    TSR_MOTION_GRID = 32,
    TSR_MOTION_PROBES = TSR_MOTION_GRID * TSR_MOTION_GRID,
    TSR_LEVEL_BANDS = 16,
    TSR_NEWCOMER_NOISE = 32 << TSR_MOTION_BITS,
    /* A model on the device is a grey image of this many times the frame's height, whose first rows
     * are the background's levels. */
    TSR_MOTION_STATE_LAYERS = 9
};

static inline int32_t tsr_probe_y(const tsr_image *frame, int32_t row)
{
    return (2 * row + 1) * frame->height / (2 * TSR_MOTION_GRID);
}

/* Each row of the grid starts elsewhere, so that it cannot fall into step with a pattern. */
static inline int32_t tsr_probe_x(const tsr_image *frame, int32_t row, int32_t column)
{
    return (column * TSR_MOTION_GRID + row * 13 % TSR_MOTION_GRID) * frame->width /
           TSR_MOTION_PROBES;
}

typedef struct tsr_motion_probe {
    int16_t background;
    uint8_t level, contrast; /* of the background: rounded, and among its four neighbours too */
    uint8_t now;             /* the frame's level */
    uint8_t is_foreground, is_watched;
    uint8_t fill; /* the background's first level, in the first probe */
} tsr_motion_probe;

typedef struct tsr_motion_probes {
    const tsr_motion_probe *grid; /* by rows */

    /* For a frame on the device: fetches the squares of side 2 * max_sway + 1 around all probes,
     * with the frame's edges replicated. */
    const uint8_t *(*fetch_patches)(void *argument);
    void *argument;
} tsr_motion_probes;

typedef struct tsr_motion_step {
    bool starts;     /* the frame becomes the background, and the rest is unset */
    tsr_point shift; /* of the model, before anything else */
    tsr_motion_rules rules;
    bool relights, has_misfits;
    int16_t misfits[TSR_LEVEL_BANDS]; /* the least noise, by the background's level; or all 0 */
    int32_t patience, majority;       /* as for tsr_ghost_row; without patience, ghosts are left */
} tsr_motion_step;

typedef struct tsr_motion_job {
    const tsr_image *frame, *mask, *foreground, *state;
    int32_t max_sway;
    /* NULL for the first frame. */
    void (*decide)(void *argument, const tsr_motion_probes *probes, tsr_motion_step *step);
    void *argument;
} tsr_motion_job;

#endif
