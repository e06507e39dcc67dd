/* Conversion between pixel formats. */
#ifndef TARSIER_CONVERT_H
#define TARSIER_CONVERT_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* Converts a TSR_GRAY8, RGB or YUV image of any layout to TSR_GRAY8, an RGB format, TSR_NV12,
 * TSR_NV21 or TSR_I420. Between two images of one format and colour space, whichever they are, this
 * is a copy. The images have the same size and may not overlap.
 *
 * Every value is within 1 of the exact formula. Grey from RGB is 0.299 R + 0.587 G + 0.114 B. Grey
 * from YUV is the luma, expanded to 0 .. 255 if the source's `color_space` has limited range. A
 * chroma sample serves all the pixels that it covers, without interpolation. Alpha is kept if both
 * formats have it, is 255 if only the destination does, and never affects the colours.
 *
 * YUV is made in the destination's `color_space`. A chroma sample is the mean of the pixels that it
 * covers. From other YUV there is no trip through RGB: samples are moved as they are, or mixed
 * directly if the colour spaces differ. */
TSR_API tsr_status tsr_convert(tsr_context *context, const tsr_image *source,
                               const tsr_image *destination);

TSR_END_DECLS

#endif
