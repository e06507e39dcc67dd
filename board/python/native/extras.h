/* Calls in the shapes that Python needs, which are bound as the public ones are. */
#ifndef TARSIER_PYTHON_EXTRAS_H
#define TARSIER_PYTHON_EXTRAS_H

#include <tarsier/camera.h>
#include <tarsier/io.h>
#include <tarsier/motion.h>
#include <tarsier/tracker.h>

typedef struct tsr_frame_facts {
    int64_t timestamp_ns;
    uint64_t sequence, dropped;
    int32_t gray16_white;
} tsr_frame_facts;

/* Acquires a frame, copies it and releases it. */
TSR_API tsr_status tsr_camera_read(tsr_camera *camera, int32_t timeout_ms, tsr_image *image,
                                   tsr_frame_facts *facts);

TSR_API const char *tsr_camera_kind(const tsr_camera *camera);

/* The full size of the tracker's latest pyramid, or NULL; and how many levels that has. */
TSR_API const tsr_image *tsr_tracker_frame(const tsr_tracker *tracker, int32_t *levels);

/* Copies the background to the host, if there is one. */
TSR_API tsr_status tsr_motion_detector_read(tsr_context *context,
                                            const tsr_motion_detector *detector, tsr_image *image);

/* Writes an image's file into memory: a JPEG of that `quality`, unless this is NULL. */
TSR_API tsr_status tsr_image_encode(const tsr_image *image, tsr_file_type type,
                                    const int32_t *quality, void *bytes, size_t capacity,
                                    size_t *size);

#endif
