/* Every kind of source. A new kind needs its own file and an entry here. */
#include "platform/camera/source.h"

extern const tsr_source_kind tsr_libcamera_source;
extern const tsr_source_kind tsr_v4l2_source;
extern const tsr_source_kind tsr_scene_source;
extern const tsr_source_kind tsr_y4m_source;
extern const tsr_source_kind tsr_ffmpeg_source;
extern const tsr_source_kind tsr_images_source;

const tsr_source_kind *const tsr_source_kinds[] = {
    &tsr_libcamera_source,
    &tsr_v4l2_source,
    &tsr_scene_source,
    &tsr_y4m_source,
    &tsr_ffmpeg_source,
    &tsr_images_source, /* claims every name */
    NULL,
};
