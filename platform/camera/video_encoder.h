/* What video.c needs of a type of video. It owns the file, and checks that all frames are alike. */
#ifndef TARSIER_CAMERA_VIDEO_ENCODER_H
#define TARSIER_CAMERA_VIDEO_ENCODER_H

#include <tarsier/io.h>

typedef struct tsr_video_plan {
    FILE *stream;
    bool is_file;          /* and not a pipe or device, so it can seek */
    const char *container; /* as tsr_container_of() gives it */
    double fps;
} tsr_video_plan;

typedef struct tsr_video_encoder {
    /* Writes the header. Sets *state to NULL, or to what destroy() takes, even if it fails. */
    tsr_status (*start)(const tsr_video_plan *plan, const tsr_image *first, void **state,
                        tsr_error *error);

    /* `time_ns` counts from the first frame. */
    tsr_status (*write)(void *state, const tsr_image *image, int64_t time_ns, tsr_error *error);

    /* Writes what is held back, and the trailer. Optional. */
    tsr_status (*finish)(void *state, tsr_error *error);

    void (*destroy)(void *state);
} tsr_video_encoder;

extern const tsr_video_encoder tsr_y4m_encoder;

#endif
