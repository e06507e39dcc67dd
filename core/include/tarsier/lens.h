/* Lenses: from points in space to pixels, and back. The models are OpenCV's. Any context will do
 * for these functions, and <tarsier/lens_file.h> reads and writes lenses. */
#ifndef TARSIER_LENS_H
#define TARSIER_LENS_H

#include <tarsier/context.h>
#include <tarsier/image.h>
#include <tarsier/points.h>

TSR_BEGIN_DECLS

typedef enum tsr_lens_model {
    TSR_LENS_PINHOLE = 0, /* the coefficients are k1, k2, p1, p2, k3, k4, k5, k6 */
    TSR_LENS_FISHEYE = 1  /* equidistant, with k1, k2, k3, k4; it can see past 90 degrees */
} tsr_lens_model;

#define TSR_LENS_COEFFICIENTS 8

/* Start from all zeros. The distorted point (x, y) is at the pixel (fx x + skew y + cx, fy y + cy).
 *
 * A model holds from the axis out to where it folds back, as a polynomial does beyond the pictures
 * that it was fitted to. Rays and pixels outside that have no result. */
typedef struct tsr_lens {
    int32_t width, height; /* of the pictures that it describes; both 0 if unknown */
    tsr_lens_model model;
    double fx, fy; /* above 0 */
    double cx, cy;
    double distortion[TSR_LENS_COEFFICIENTS]; /* those that are not used are 0 */
    double skew;                              /* almost always 0 */
} tsr_lens;

/* An ideal camera in the place of a real one, such as one of a rectified stereo pair. */
typedef struct tsr_pinhole {
    int32_t width, height;
    double fx, fy, cx, cy;
    double rotation[9]; /* by rows; turns a ray of the real camera into one of this: OpenCV's R */
} tsr_pinhole;

/* TSR_ERROR_INVALID unless the functions here would take it. */
TSR_API tsr_status tsr_lens_check(const tsr_lens *lens, tsr_error *error);
TSR_API tsr_status tsr_pinhole_check(const tsr_pinhole *pinhole, tsr_error *error);

/* The lens for the same view in pictures of another size. `scaled` may be `lens`.
 * TSR_ERROR_INVALID if the shape differs by more than the rounding of a side, since such pictures
 * are cropped. A lens of unknown size only takes on the size, and is refused if its centre is then
 * more than 15% of a side from the picture's. */
TSR_API tsr_status tsr_lens_scale(const tsr_lens *lens, int32_t width, int32_t height,
                                  tsr_lens *scaled, tsr_error *error);

typedef struct tsr_pinhole_from_lens_params {
    uint32_t size;
    float field_of_view; /* degrees across the longer side, from 1 to 175; 0 chooses */
    int32_t keep_matrix; /* 1 keeps the lens's fx and fy instead, as OpenCV's undistort(); or 0 */
} tsr_pinhole_from_lens_params;

#define TSR_PINHOLE_FROM_LENS_DEFAULTS                \
    {                                                 \
        sizeof(tsr_pinhole_from_lens_params), 0.0f, 0 \
    }

/* A pinhole to undistort to, with the size, centre and ratio of fx to fy of a lens that has a size.
 * By default its field of view is the widest at which it sees only what the lens sees; for a
 * fisheye at most 120 degrees, past which the sides would crowd out the middle. */
TSR_API tsr_status tsr_pinhole_from_lens(tsr_context *context, const tsr_lens *lens,
                                         const tsr_pinhole_from_lens_params *params,
                                         tsr_pinhole *pinhole);

typedef struct tsr_project_params {
    uint32_t size;
    const tsr_pose *pose; /* of the object whose points are given; NULL if they are the camera's */
} tsr_project_params;

#define TSR_PROJECT_DEFAULTS             \
    {                                    \
        sizeof(tsr_project_params), NULL \
    }

/* The pixels at which `pixels.count` points or rays are seen, which may be outside the picture.
 *
 * Here and below, results are floats or doubles. A point without a result, or one that is not
 * finite, gives NaN, and 0 in `valid` where the others get 1. `valid` may be NULL. */
TSR_API tsr_status tsr_project(tsr_context *context, const tsr_lens *lens,
                               const tsr_vector3 *points, const tsr_project_params *params,
                               tsr_points pixels, uint8_t *valid);

typedef struct tsr_unproject_params {
    uint32_t size;
} tsr_unproject_params;

#define TSR_UNPROJECT_DEFAULTS       \
    {                                \
        sizeof(tsr_unproject_params) \
    }

/* The ray of length 1 that each pixel sees. It projects to within 0.001 of that pixel. */
TSR_API tsr_status tsr_unproject(tsr_context *context, const tsr_lens *lens, tsr_points pixels,
                                 const tsr_unproject_params *params, tsr_vector3 *rays,
                                 uint8_t *valid);

typedef struct tsr_undistort_points_params {
    uint32_t size;
    const tsr_pinhole *pinhole; /* NULL for normalised coordinates, x / z and y / z */
} tsr_undistort_points_params;

#define TSR_UNDISTORT_POINTS_DEFAULTS             \
    {                                             \
        sizeof(tsr_undistort_points_params), NULL \
    }

/* Where the pinhole sees what each pixel sees; there is no result at 90 degrees from its axis or
 * more. The two lists have one count, and may be the same. */
TSR_API tsr_status tsr_undistort_points(tsr_context *context, const tsr_lens *lens,
                                        tsr_points pixels,
                                        const tsr_undistort_points_params *params,
                                        tsr_points undistorted, uint8_t *valid);

TSR_END_DECLS

#endif
