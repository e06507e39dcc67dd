/* A lens from views of a flat chessboard, with no guess needed; and the choice of those views from
 * a stream. Any context will do. */
#ifndef TARSIER_CALIBRATE_H
#define TARSIER_CALIBRATE_H

#include <tarsier/chessboard.h>
#include <tarsier/lens.h>

TSR_BEGIN_DECLS

#define TSR_MIN_CALIBRATION_VIEWS 3
#define TSR_MAX_CALIBRATION_VIEWS 1000

typedef struct tsr_calibrate_params {
    uint32_t size;
    int32_t columns, rows; /* as for tsr_chessboard() */
    tsr_lens_model model;  /* a pinhole gets five coefficients, and a fisheye four */
    double square; /* a square's side, 1e-6 to 1e6; it is only the unit of the views' poses */
} tsr_calibrate_params;

#define TSR_CALIBRATE_DEFAULTS                                    \
    {                                                             \
        sizeof(tsr_calibrate_params), 9, 6, TSR_LENS_PINHOLE, 1.0 \
    }

/* The standard deviation of each number of a lens; 0 for one that was not fitted. */
typedef struct tsr_lens_uncertainty {
    double fx, fy, cx, cy;
    double distortion[TSR_LENS_COEFFICIENTS];
} tsr_lens_uncertainty;

typedef struct tsr_calibration {
    tsr_lens lens;
    tsr_lens_uncertainty uncertainty;
    double rms; /* of the used corners' distances from where the lens puts them, in pixels */
    /* How far from the centre those corners reach, as a share of the way to the picture's farthest
     * corner. Beyond that the distortion is extrapolated. */
    double reach;
    size_t used_views;
} tsr_calibration;

typedef struct tsr_calibration_view {
    tsr_pose pose; /* of the board, whose corner in column i and row j is (i, j, 0) * square */
    double rms;    /* infinite if the view has no pose */
    bool is_used;
} tsr_calibration_view;

/* `corners` holds columns * rows corners for each view, in the order of tsr_chessboard(), from
 * pictures of one size. `views` has room for each view, or is NULL.
 *
 * Views that fit far worse than the others are left out. The highest radial coefficients stay 0 if
 * the fit does not need them and they would fold the model back inside the picture.
 *
 * TSR_NO_VALUE, with nothing written, if the views do not determine the lens: they are too few, too
 * alike, or fit no lens of this model. The error text then says what to do. */
TSR_API tsr_status tsr_calibrate(tsr_context *context, tsr_points corners, int32_t width,
                                 int32_t height, const tsr_calibrate_params *params,
                                 tsr_calibration *calibration, tsr_calibration_view *views);

/* Keeps the sharp and varied views of a stream, and says what is still missing. */
typedef struct tsr_view_picker tsr_view_picker;

#define TSR_MAX_PICKED_VIEWS 64
#define TSR_PICKER_GRID 5 /* corners should be seen in each of 5x5 cells of the picture */

typedef struct tsr_view_picker_params {
    uint32_t size;
    int32_t columns, rows;
    tsr_lens_model model;
    /* A rolling shutter shears a board that moves. This limits its speed, in diagonals of the
     * picture per second; 0 sets no limit. */
    float max_speed;
} tsr_view_picker_params;

#define TSR_VIEW_PICKER_DEFAULTS                                     \
    {                                                                \
        sizeof(tsr_view_picker_params), 9, 6, TSR_LENS_PINHOLE, 0.1f \
    }

typedef enum tsr_view_verdict {
    TSR_VIEW_KEPT = 0, /* as a new view, or in the place of a worse one like it */
    TSR_VIEW_NO_BOARD = 1,
    TSR_VIEW_BLURRED = 2,
    TSR_VIEW_MOVING = 3,
    TSR_VIEW_NOT_NEEDED = 4
} tsr_view_verdict;

/* By the side of the board, as it is seen, that is farther from the camera. */
enum {
    TSR_TILT_LEFT = 1,
    TSR_TILT_RIGHT = 2,
    TSR_TILT_TOP = 4,
    TSR_TILT_BOTTOM = 8
};

typedef struct tsr_picker_progress {
    tsr_view_verdict verdict; /* on this frame */
    int32_t place;            /* of this frame among the views, if it was kept; else -1 */
    int32_t views;
    uint32_t missing_cells; /* bit row * TSR_PICKER_GRID + column */
    uint32_t missing_tilts; /* TSR_TILT_LEFT and its kin */
    /* Time to calibrate; later frames are not needed. One tilt may still be missing, and so may
     * whatever seems out of reach. */
    bool is_done;
} tsr_picker_progress;

/* For frames of this size. Sets *picker to NULL on failure. */
TSR_API tsr_status tsr_view_picker_create(tsr_context *context, int32_t width, int32_t height,
                                          const tsr_view_picker_params *params,
                                          tsr_view_picker **picker);

/* NULL is allowed. */
TSR_API void tsr_view_picker_destroy(tsr_view_picker *picker);

/* Takes what tsr_chessboard() gave for the next frame: all corners or none, and the blur. Towards
 * the end, a frame that adds a view also costs a trial calibration, which may allocate. */
TSR_API tsr_status tsr_view_picker_update(tsr_context *context, tsr_view_picker *picker,
                                          tsr_points corners, float blur, int64_t timestamp_ns,
                                          tsr_picker_progress *progress);

/* Lends the kept views' corners, for tsr_calibrate(), until the next update. */
TSR_API tsr_points tsr_view_picker_corners(const tsr_view_picker *picker);

TSR_END_DECLS

#endif
