/* Lens files: the YAML of ROS, OpenCV and Kalibr. Link with tarsier_io. */
#ifndef TARSIER_LENS_FILE_H
#define TARSIER_LENS_FILE_H

#include <tarsier/lens.h>

TSR_BEGIN_DECLS

#define TSR_MAX_LENS_FILE_BYTES (1 << 22)

/* What ROS's format holds beside the lens. */
typedef struct tsr_lens_details {
    char name[256]; /* UTF-8; a longer one is cut */
    /* From the rectification and projection matrices, for the lens's size; or all 0. */
    tsr_pinhole rectified;
    double tx, ty; /* the projection's last column: -fx times the baseline of a stereo pair */
} tsr_lens_details;

typedef struct tsr_lens_load_params {
    uint32_t size;
    int32_t camera; /* which of a file's cameras, from 0 */
} tsr_lens_load_params;

#define TSR_LENS_LOAD_DEFAULTS          \
    {                                   \
        sizeof(tsr_lens_load_params), 0 \
    }

/* Reads a file or pipe. `details` may be NULL, and on failure nothing is written. A damaged file is
 * TSR_ERROR_FORMAT, and a model that tsr_lens lacks is TSR_ERROR_UNSUPPORTED. */
TSR_API tsr_status tsr_lens_load(const char *path, const tsr_lens_load_params *params,
                                 tsr_lens *lens, tsr_lens_details *details, tsr_error *error);

/* The same for a file's content in memory. */
TSR_API tsr_status tsr_lens_decode(const void *bytes, size_t size,
                                   const tsr_lens_load_params *params, tsr_lens *lens,
                                   tsr_lens_details *details, tsr_error *error);

/* Writes ROS's camera_info, whole or not at all, with numbers that read back exactly. The lens must
 * have a size. Without `details` the name is "camera", and without a rectified view in them the
 * rectification is the identity and the projection the camera matrix. */
TSR_API tsr_status tsr_lens_save(const char *path, const tsr_lens *lens,
                                 const tsr_lens_details *details, tsr_error *error);

TSR_END_DECLS

#endif
