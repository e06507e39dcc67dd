/* Records a clip for each spell of motion. Link with tarsier_camera. */
#ifndef TARSIER_EVENTS_H
#define TARSIER_EVENTS_H

#include <tarsier/video.h>

TSR_BEGIN_DECLS

/* Serves one caller at a time. */
typedef struct tsr_event_recorder tsr_event_recorder;

typedef struct tsr_event_recorder_params {
    uint32_t size;
    float lead_in_s;  /* of each clip, before the motion: 0 to 60. These frames wait in memory. */
    float lead_out_s; /* without motion, after which a clip ends: 0 to 3600 */
    /* The rate of frames that have no times of their own, and of clips that store none, as Y4M:
     * 0.001 to 1,000,000, or 0 for 30. */
    double fps;
} tsr_event_recorder_params;

#define TSR_EVENT_RECORDER_DEFAULTS                \
    {                                              \
        sizeof(tsr_event_recorder_params), 1, 2, 0 \
    }

/* `pattern` names numbered videos, such as "clip%03d.mp4". They count from 0, and a number is
 * skipped if its file exists or is being written. A folder that cannot be written to is refused
 * here, and not at the first motion. */
TSR_API tsr_status tsr_event_recorder_create(const char *pattern,
                                             const tsr_event_recorder_params *params,
                                             tsr_event_recorder **recorder, tsr_error *error);

/* Replaces the parameters, from the next frame on. */
TSR_API tsr_status tsr_event_recorder_adjust(tsr_event_recorder *recorder,
                                             const tsr_event_recorder_params *params,
                                             tsr_error *error);

/* Takes every frame, as tsr_video_write_at() does. One of another size, format or colour space ends
 * the clip. A lead-in of more than 2^29 pixels is refused. After a failure the clip so far is kept.
 */
TSR_API tsr_status tsr_event_recorder_update(tsr_event_recorder *recorder, const tsr_image *frame,
                                             bool has_motion, int64_t timestamp_ns,
                                             tsr_error *error);

/* The path of the clip that is being written, or NULL. It lasts until the recorder's next call. */
TSR_API const char *tsr_event_recorder_clip(const tsr_event_recorder *recorder);

/* Ends the clip, if there is one. The next has no lead-in from before this. */
TSR_API tsr_status tsr_event_recorder_finish(tsr_event_recorder *recorder, tsr_error *error);

/* Finishes too, but cannot tell of a failure. NULL is allowed. */
TSR_API void tsr_event_recorder_destroy(tsr_event_recorder *recorder);

TSR_END_DECLS

#endif
