/* Finds what moves in front of a still camera, from a background and a noise level that it learns
 * for each pixel. It follows changes of the light and the exposure, and a slight sway. */
#ifndef TARSIER_MOTION_H
#define TARSIER_MOTION_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

#define TSR_MAX_SWAY 8

/* Serves one caller at a time, with any context, and may outlive it. It takes 10 bytes for each
 * pixel, when it gets its first frame. An OpenCL context keeps those on its device, so until a
 * reset the detector refuses other contexts, and it starts anew if that one fails or is destroyed.
 */
typedef struct tsr_motion_detector tsr_motion_detector;

/* They may change from frame to frame. A pixel differs from the background when it is beyond
 * `threshold`, `min_contrast` and `min_share`, and it moves when enough of its 3x3 neighbourhood
 * differs too. */
typedef struct tsr_motion_params {
    uint32_t size;
    float threshold;      /* in standard deviations of the pixel's noise: 0 to 16 */
    int32_t min_contrast; /* in grey levels: 0 to 255 */
    float min_share;      /* of the background's level, which keeps soft shadows out: 0 to 1 */
    /* What has stopped becomes background after 1 / rate frames: 0 to 1. Below 1 / 65535 it never
     * does. Otherwise the place that something has left clears sooner, and so may what stops within
     * the first 50 frames, since the background is not yet known. */
    float rate;
    float adaptation;      /* how far the background follows a pixel that does not move: 0 to 1 */
    int32_t max_sway;      /* of the camera from frame to frame, in pixels: 0 to TSR_MAX_SWAY */
    const tsr_image *mask; /* TSR_GRAY8 of the frame's size, 0 where to ignore; or NULL */
} tsr_motion_params;

#define TSR_MOTION_DEFAULTS                                               \
    {                                                                     \
        sizeof(tsr_motion_params), 2.0f, 10, 0.1f, 0.004f, 0.04f, 3, NULL \
    }

/* Sets *detector to NULL on failure. */
TSR_API tsr_status tsr_motion_detector_create(tsr_context *context, tsr_motion_detector **detector);

/* NULL is allowed. */
TSR_API void tsr_motion_detector_destroy(tsr_motion_detector *detector);

/* Takes the next TSR_GRAY8 frame. `foreground` has its format and size, overlaps no other image,
 * and gets 255 where something moves and 0 elsewhere. The first frame, and one of another size,
 * becomes the background and gives all 0. Unless the rate is 0, so does one that fills most of a
 * blank background, such as a camera's first black frames leave. Refused arguments change nothing.
 */
TSR_API tsr_status tsr_motion_detector_update(tsr_context *context, tsr_motion_detector *detector,
                                              const tsr_image *frame,
                                              const tsr_motion_params *params,
                                              const tsr_image *foreground);

/* The scene without what moves, as TSR_GRAY8; NULL before the first frame. It is the detector's, to
 * be read until the next call that changes that. With OpenCL it is a device image. */
TSR_API const tsr_image *tsr_motion_detector_background(const tsr_motion_detector *detector);

/* Makes the next frame the first. */
TSR_API void tsr_motion_detector_reset(tsr_motion_detector *detector);

TSR_END_DECLS

#endif
