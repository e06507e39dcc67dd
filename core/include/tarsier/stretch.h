/* Brings deep pictures to 8 bits: thermal, depth, 10 to 14 bits in 16, integers and floats. These
 * run on the CPU only. */
#ifndef TARSIER_STRETCH_H
#define TARSIER_STRETCH_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* The values that become black and white. */
typedef struct tsr_value_range {
    double low, high;
} tsr_value_range;

typedef struct tsr_stretch_params {
    uint32_t size;
    double low, high; /* finite, and `low` is the lesser */
} tsr_stretch_params;

#define TSR_STRETCH_DEFAULTS                     \
    {                                            \
        sizeof(tsr_stretch_params), 0.0, 65535.0 \
    }

/* 255 (value - low) / (high - low), rounded half up and held to 0 .. 255; NaN becomes 0. The source
 * has any format of one channel. The destination is TSR_GRAY8 of its size, and may not overlap it.
 */
TSR_API tsr_status tsr_stretch(tsr_context *context, const tsr_image *source,
                               const tsr_stretch_params *params, const tsr_image *destination);

/* Keeps the range of a stream steady. It serves one caller at a time, with any CPU context, and may
 * outlive the one that made it. */
typedef struct tsr_auto_range tsr_auto_range;

typedef struct tsr_auto_range_params {
    uint32_t size;
    /* The most that the source can give, such as a frame's gray16_white. 0 takes the first of 1,
     * 255 and 65535 that is large enough. */
    float white;
} tsr_auto_range_params;

#define TSR_AUTO_RANGE_DEFAULTS             \
    {                                       \
        sizeof(tsr_auto_range_params), 0.0f \
    }

/* Sets *stream to NULL on failure. */
TSR_API tsr_status tsr_auto_range_create(tsr_context *context, tsr_auto_range **stream);

/* NULL is allowed. */
TSR_API void tsr_auto_range_destroy(tsr_auto_range *stream);

/* Forgets the frames so far. NULL is allowed. */
TSR_API void tsr_auto_range_reset(tsr_auto_range *stream);

/* Chooses the range to stretch the next frame by; `stream` is NULL for a picture on its own. The
 * frame is `count` images, 1 to 4, of one size and one format of one channel: a grey picture, or
 * the channels of a colour one. The ends of *range always differ.
 *
 * It runs from the least reading to the greatest, or from 0 to `white` if they span half of that.
 * Zero, NaN and infinity are no readings, nor are hot and dead pixels: up to four in a square of
 * 5x5, far beyond the rest. Patches of zeros get the darkest quarter to themselves.
 *
 * A stream keeps its range until that has fitted badly for 8 frames, and then moves by at most 1/32
 * of its span a frame. It jumps only where frames would be left nearly flat. */
TSR_API tsr_status tsr_auto_range_update(tsr_context *context, tsr_auto_range *stream,
                                         const tsr_image *channels, size_t count,
                                         const tsr_auto_range_params *params,
                                         tsr_value_range *range);

TSR_END_DECLS

#endif
