/* Writes video, which players and tsr_camera_open() read. Link with tarsier_camera. */
#ifndef TARSIER_VIDEO_H
#define TARSIER_VIDEO_H

#include <tarsier/io.h>

TSR_BEGIN_DECLS

/* Serves one caller at a time. */
typedef struct tsr_video tsr_video;

/* True if the extension, in any letter case, is one of those below. */
TSR_API bool tsr_path_is_video(const char *path);

/* The extension chooses the type:
 *
 *   .y4m, or none; any other pipe or device    Y4M, uncompressed
 *   .mp4 .m4v .mov .mkv .webm .avi .mjpeg .mjpg compressed by the FFmpeg module
 *
 * Any other name, or a missing module, is TSR_ERROR_UNSUPPORTED. `path` is treated as by
 * tsr_output_open(), but the draft is visible and plays even after a power cut: it is
 * TSR_DRAFT_PARTIAL of <tarsier/draft.h> for Y4M, and else TSR_DRAFT_IN_PLACE. `fps` is 0.001 to
 * 1,000,000, or 0 for 30. */
TSR_API tsr_status tsr_video_open(const char *path, double fps, tsr_video **video,
                                  tsr_error *error);

/* Appends a frame, 1 / fps after the one before. All frames must have the size, format and colour
 * space of the first. Every type takes TSR_GRAY8, RGB and YUV, the last with no trip through RGB.
 * Y4M also takes TSR_GRAY16, stores grey and 4:2:0 samples as they are, and is flushed after each
 * frame. */
TSR_API tsr_status tsr_video_write(tsr_video *video, const tsr_image *image, tsr_error *error);

/* The same with the frame's own timestamp, on any clock, so that a video with dropped frames or a
 * changing rate plays at its true speed. A frame that is not later than the one before follows it
 * by 1 / fps. Y4M and .mjpeg store no times. */
TSR_API tsr_status tsr_video_write_at(tsr_video *video, const tsr_image *image,
                                      int64_t timestamp_ns, tsr_error *error);

/* Puts the file in its place. Without a frame that is TSR_ERROR_INVALID, and an older file stays.
 * So it does if the video's end cannot be written: its frames are salvaged, and the error says
 * where. Frees the video, whatever the status. */
TSR_API tsr_status tsr_video_commit(tsr_video *video, tsr_error *error);

/* Ends a recording that went wrong, and keeps the frames so far without replacing an older file.
 * `path` receives the name under which they lie, whatever the status, or "" if there is no frame or
 * no file. Frees the video. */
TSR_API tsr_status tsr_video_salvage(tsr_video *video, char *path, size_t capacity,
                                     tsr_error *error);

/* Drops what was written and frees the video. NULL is allowed. */
TSR_API void tsr_video_discard(tsr_video *video);

TSR_END_DECLS

#endif
