/* The inside of a motion detector. */
#ifndef TARSIER_CORE_OPS_TRACKING_MOTION_H
#define TARSIER_CORE_OPS_TRACKING_MOTION_H

#include "core/backend/jobs/motion.h"
#include "core/base/context.h"
#include "core/ops/regions/runs.h"

#include <tarsier/motion.h>

/* The planes are those of tsr_motion_row. Each row has a pixel of margin at both ends. A model on a
 * device has `state` instead. */
typedef struct tsr_motion_model {
    tsr_lease lease;
    const tsr_context *device; /* NULL on the CPU */
    tsr_image state;
    tsr_image picture; /* of `levels` */
    tsr_iterator background, noise, stay, previous, levels, votes;
    tsr_iterator former; /* the levels that were taken for a ghost, or 0 */
    uint32_t frames;     /* so far */
    double deviation;    /* of the noise in most of the picture, in levels */
} tsr_motion_model;

/* What the camera has done since the last frame. */
typedef struct tsr_camera_change {
    tsr_point shift;     /* of the scene in the picture */
    double gain, offset; /* from the background's levels to the frame's */
    double deviation;    /* of the noise */
    double shake;        /* the share of local contrast that the rest of the shift makes a change */
    bool has_jumped;
    bool has_opened;                  /* the background is blank, and only now is there a scene */
    int16_t misfits[TSR_LEVEL_BANDS]; /* after a jump, by the background's level: as its `noise` */
} tsr_camera_change;

/* For a model on the CPU. */
void tsr_probe_model(const tsr_motion_model *model, const tsr_image *frame, const tsr_image *mask,
                     tsr_motion_probe grid[TSR_MOTION_PROBES]);

tsr_camera_change tsr_survey_camera(const tsr_motion_model *model, const tsr_image *frame,
                                    const tsr_motion_probes *probes,
                                    const tsr_motion_params *params);

typedef struct tsr_ghost_row {
    const tsr_motion_row *pixels;
    uint8_t *former;
    int32_t width;
    int32_t patience;  /* the frames that a ghost must have been still */
    int32_t majority;  /* and after which it need not look like one; or INT32_MAX */
    int32_t tolerance; /* between two views of the same thing, in levels */
} tsr_ghost_row;

/* Takes into the background those `runs` of the row's foreground that only show where something has
 * been. */
void tsr_absorb_ghosts(const tsr_ghost_row *row, const tsr_run *runs, uint32_t count);

#endif
