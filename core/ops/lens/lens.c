/* Checking and scaling lenses. */
#include "core/base/check.h"
#include "core/ops/lens/optics.h"

#include <math.h>

/* Far beyond any camera, and small enough that no product of a few overflows. */
#define LARGEST 1e12

/* Files round a rotation to as few as three digits. */
#define ROTATION_TOLERANCE 5e-3

/* How far from the middle, in sides, the centre of a lens of unknown size is believed. */
#define MOST_DECENTRING 0.15

static tsr_status check_number(tsr_error *error, const char *owner, const char *name, double value,
                               double least)
{
    if (value >= least && value <= LARGEST)
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID, "the %s's %s is %g; it must be %g to %g", owner, name,
                    value, least, LARGEST);
}

static tsr_status check_matrix(tsr_error *error, const char *owner, const double entries[4])
{
    static const char names[][3] = {"fx", "fy", "cx", "cy"};
    for (int32_t i = 0; i < 4; i++)
        TSR_TRY(check_number(error, owner, names[i], entries[i], i < 2 ? 1 / LARGEST : -LARGEST));
    return TSR_OK;
}

static tsr_status check_size(tsr_error *error, const char *owner, int32_t width, int32_t height)
{
    if (tsr_is_valid_size(width, height))
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID, "the %s's size is %dx%d; each side must be 1 to %d",
                    owner, width, height, TSR_MAX_SIDE);
}

tsr_status tsr_lens_check(const tsr_lens *lens, tsr_error *error)
{
    TSR_TRY(tsr_check_pointer(error, "lens", lens));
    if ((uint32_t)lens->model > TSR_LENS_FISHEYE)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "the lens has the unknown model %d",
                        (int)lens->model);
    if (lens->width != 0 || lens->height != 0)
        TSR_TRY(check_size(error, "lens", lens->width, lens->height));
    TSR_TRY(check_matrix(error, "lens", (const double[]){lens->fx, lens->fy, lens->cx, lens->cy}));
    TSR_TRY(check_number(error, "lens", "skew", lens->skew, -LARGEST));
    for (int32_t i = 0; i < TSR_LENS_COEFFICIENTS; i++) {
        TSR_TRY(check_number(error, "lens", "distortion", lens->distortion[i], -LARGEST));
        if (lens->model == TSR_LENS_FISHEYE && i >= 4 && lens->distortion[i] != 0)
            return TSR_FAIL(error, TSR_ERROR_INVALID,
                            "a fisheye's distortion has 4 coefficients, but number %d is %g", i + 1,
                            lens->distortion[i]);
    }
    return TSR_OK;
}

tsr_status tsr_check_sized_lens(tsr_error *error, const tsr_lens *lens)
{
    TSR_TRY(tsr_lens_check(lens, error));
    if (lens->width == 0)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "the lens has no size; tsr_lens_scale() gives it one");
    return TSR_OK;
}

/* Rows of length 1, each the cross product of the next two. */
static bool is_rotation(const double r[9])
{
    for (size_t row = 0; row < 3; row++) {
        const double *a = &r[3 * row], *b = &r[3 * ((row + 1) % 3)], *c = &r[3 * ((row + 2) % 3)];
        double error = fabs(a[0] * a[0] + a[1] * a[1] + a[2] * a[2] - 1);
        for (size_t i = 0; i < 3; i++)
            error += fabs(b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3] - a[i]);
        if (!(error < ROTATION_TOLERANCE))
            return false;
    }
    return true;
}

tsr_status tsr_pinhole_check(const tsr_pinhole *pinhole, tsr_error *error)
{
    TSR_TRY(tsr_check_pointer(error, "pinhole", pinhole));
    TSR_TRY(check_matrix(error, "pinhole",
                         (const double[]){pinhole->fx, pinhole->fy, pinhole->cx, pinhole->cy}));
    if (!is_rotation(pinhole->rotation))
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "the pinhole's rotation is no rotation matrix; the identity is for none");
    return TSR_OK;
}

static tsr_status check_centre(tsr_error *error, const tsr_lens *lens, int32_t width,
                               int32_t height)
{
    if (fabs((lens->cx + 0.5) / width - 0.5) <= MOST_DECENTRING &&
        fabs((lens->cy + 0.5) / height - 0.5) <= MOST_DECENTRING)
        return TSR_OK;
    return TSR_FAIL(
        error, TSR_ERROR_INVALID,
        "the lens states no size, and its centre (%.0f, %.0f) does not suit %dx%d; give "
        "it the image_width and image_height that it was calibrated at",
        lens->cx, lens->cy, width, height);
}

/* The smaller picture's short side is less than a pixel from what the shape asks for. */
static tsr_status check_shape(tsr_error *error, const tsr_lens *lens, int32_t width, int32_t height)
{
    const double mismatch = fabs((double)width * lens->height - (double)height * lens->width);
    if (mismatch < tsr_max(tsr_max(width, height), tsr_max(lens->width, lens->height)))
        return TSR_OK;
    return TSR_FAIL(error, TSR_ERROR_INVALID,
                    "the lens is for %dx%d, and %dx%d has another shape; calibrate at that size",
                    lens->width, lens->height, width, height);
}

tsr_status tsr_lens_scale(const tsr_lens *lens, int32_t width, int32_t height, tsr_lens *scaled,
                          tsr_error *error)
{
    TSR_TRY(tsr_lens_check(lens, error));
    TSR_TRY(tsr_check_pointer(error, "scaled", scaled));
    TSR_TRY(check_size(error, "picture", width, height));
    TSR_TRY((lens->width ? check_shape : check_centre)(error, lens, width, height));
    const double across = lens->width ? (double)width / lens->width : 1;
    const double down = lens->width ? (double)height / lens->height : 1;
    *scaled = *lens;
    scaled->width = width;
    scaled->height = height;
    scaled->fx *= across;
    scaled->fy *= down;
    scaled->skew *= across;
    /* What stays in place is the picture's corner, at -0.5. */
    scaled->cx = scaled->cx * across + (across - 1) / 2;
    scaled->cy = scaled->cy * down + (down - 1) / 2;
    return TSR_OK;
}
