/* Opening sources and taking frames, where anything else fails the test. */
#ifndef TARSIER_TESTS_CAMERA_FRAMES_H
#define TARSIER_TESTS_CAMERA_FRAMES_H

#include "tests/support/files.h"

#include <tarsier/camera.h>

static inline tsr_camera *open_source(const char *name, const tsr_camera_params *params)
{
    tsr_camera *camera = NULL;
    tsr_error error;
    if (tsr_camera_open(name, params, &camera, &error) != TSR_OK)
        fail_msg("%s", error.text);
    return camera;
}

static inline const tsr_frame *take_frame(tsr_camera *camera)
{
    const tsr_frame *frame = NULL;
    tsr_error error = {"the source has ended"};
    if (tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, &error) != TSR_OK)
        fail_msg("%s", error.text);
    return frame;
}

static inline void assert_no_frame(tsr_camera *camera, tsr_status status, const char *words)
{
    const tsr_frame *frame = NULL;
    tsr_error error = {""};
    assert_error(tsr_camera_acquire(camera, 1, &frame, &error), status, error, words);
    assert_null(frame);
}

static inline void assert_not_opened(const char *name, const tsr_camera_params *params,
                                     tsr_status status, const char *words)
{
    tsr_camera *camera = NULL;
    tsr_error error = {""};
    assert_error(tsr_camera_open(name, params, &camera, &error), status, error, words);
    assert_null(camera);
}

#endif
