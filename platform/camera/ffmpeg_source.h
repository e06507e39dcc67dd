/* Still pictures of the types that only FFmpeg reads. */
#ifndef TARSIER_CAMERA_FFMPEG_SOURCE_H
#define TARSIER_CAMERA_FFMPEG_SOURCE_H

#include <tarsier/io.h>

/* tsr_image_load(), which also takes BMP, TIFF and WebP; their details are NULL unless they have
 * deep colour. `params` is whole, and not NULL. */
tsr_status tsr_load_any_picture(const char *path, const tsr_load_params *params, tsr_image *image,
                                tsr_error *error);

#endif
