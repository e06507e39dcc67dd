/* Still pictures of the types that only FFmpeg reads. */
#ifndef TARSIER_CAMERA_FFMPEG_SOURCE_H
#define TARSIER_CAMERA_FFMPEG_SOURCE_H

#include <tarsier/io.h>

/* tsr_image_load(), which also takes BMP, TIFF and WebP, but gives them no details. `params` is
 * whole, and not NULL. */
tsr_status tsr_load_any_picture(const char *path, const tsr_load_params *params, tsr_image *image,
                                tsr_error *error);

#endif
