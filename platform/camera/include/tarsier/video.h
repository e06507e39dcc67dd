/* Writes Y4M video, which ffmpeg, GStreamer and tsr_camera_open() read. Link with tarsier_camera.
 */
#ifndef TARSIER_VIDEO_H
#define TARSIER_VIDEO_H

#include <tarsier/io.h>

TSR_BEGIN_DECLS

/* Serves one caller at a time. */
typedef struct tsr_video tsr_video;

/* `path` is treated as by tsr_output_open(). `fps` is 0.001 to 1,000,000, or 0 for 30. */
TSR_API tsr_status tsr_video_open(const char *path, double fps, tsr_video **video,
                                  tsr_error *error);

/* Appends a frame and flushes it. TSR_GRAY8 and TSR_I420 are stored as they are, and the four RGB
 * formats as 4:2:0 in limited BT.601. All frames must have the size, format and colour space of the
 * first. Only Tarsier reads the mark of BT.709. */
TSR_API tsr_status tsr_video_write(tsr_video *video, const tsr_image *image, tsr_error *error);

/* Puts the file in its place. Without a frame that is TSR_ERROR_INVALID, and an older file stays.
 * Frees the video, whatever the status. */
TSR_API tsr_status tsr_video_commit(tsr_video *video, tsr_error *error);

/* Drops what was written and frees the video. NULL is allowed. */
TSR_API void tsr_video_discard(tsr_video *video);

TSR_END_DECLS

#endif
