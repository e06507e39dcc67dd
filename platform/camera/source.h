/* What a kind of source gives camera.c, which checks all arguments first and puts the source's
 * name before the text of every error. */
#ifndef TARSIER_CAMERA_SOURCE_H
#define TARSIER_CAMERA_SOURCE_H

#include "platform/common/errors.h"

#include <tarsier/camera.h>

#define TSR_NS_PER_MS INT64_C(1000000)
#define TSR_NS_PER_SECOND INT64_C(1000000000)

typedef struct tsr_source {
    const char *name;
    tsr_camera_params params; /* as asked for */
    tsr_camera_mode mode;     /* filled in by open(); acquire() may update it */
    tsr_camera_flip own_flip; /* what the source has flipped; camera.c does the rest */
    void *state;              /* `state_bytes` of zeros at first */
} tsr_source;

typedef struct tsr_source_kind {
    const char *name;
    size_t state_bytes;
    bool names_its_errors; /* because they concern files whose names differ from the source's */

    bool (*claims)(const char *name);

    /* Optional. Fills in the name and description of entry `index`, or gives TSR_END. */
    tsr_status (*describe)(int32_t index, tsr_camera_info *info);

    tsr_status (*open)(tsr_source *source, tsr_error *error);

    /* Fills in a frame that comes zeroed and without dma-bufs; camera.c works out `dropped` from
     * `sequence`. Waits no longer than until `deadline_ns` on tsr_camera_clock_ns(). */
    tsr_status (*acquire)(tsr_source *source, int64_t deadline_ns, tsr_frame *frame,
                          tsr_error *error);

    /* Takes back the frame of the latest acquire(). Optional. */
    void (*release)(tsr_source *source);

    /* Brings the source in line with `params`, which were `before`. Optional. */
    tsr_status (*adjust)(tsr_source *source, const tsr_camera_params *before, tsr_error *error);

    /* Also called after open() has failed, but never while a frame is held. */
    void (*close)(tsr_source *source);
} tsr_source_kind;

/* Ends with NULL. The first that claims a name gets it, and the last gets all other names. Sources
 * are listed in this order. */
extern const tsr_source_kind *const tsr_source_kinds[];

/* Waits until a descriptor can be read. TSR_ERROR_TIMEOUT at the deadline or after a signal. */
tsr_status tsr_wait_readable(int descriptor, int64_t deadline_ns, tsr_error *error);

/* Gives an image, zeroed at first, this size and format. It takes memory only if they change. */
static inline tsr_status tsr_keep_image(tsr_image *image, int32_t width, int32_t height,
                                        tsr_format format, tsr_error *error)
{
    if (image->width == width && image->height == height && image->format == format)
        return TSR_OK;
    tsr_image_free(image);
    return tsr_image_allocate(width, height, format, image, error);
}

/* Reports that no frame came in time. */
tsr_status tsr_timed_out(tsr_error *error);

/* How long after the first frame this one comes; 0 if the rate is unknown. */
int64_t tsr_frame_time_ns(uint64_t sequence, double fps);

#endif
