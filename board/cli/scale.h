/* Brings deep pictures to 8 bits: thermal, depth, 10 to 14 bits in 16, integers and floats. Such a
 * picture is given as one or three host images of one channel each. */
#ifndef TARSIER_CLI_SCALE_H
#define TARSIER_CLI_SCALE_H

#include <tarsier/image.h>

/* The values that become black and white. */
typedef struct value_range {
    double low, high;
} value_range;

/* The range that the readings use, without hot or dead pixels. Zero, NaN and infinity are no
 * readings. A picture that uses most of 0 to `white` gets just that; give 0 if white is unknown.
 * The ends are equal if the picture is flat. */
value_range choose_range(const tsr_image *channels, size_t count, double white);

/* Keeps the range of a stream steady. Zeroed at first. */
typedef struct range_follower {
    value_range range;
    int32_t misfits; /* frames in a row that wanted another range */
} range_follower;

/* The range to use for the next frame, given its own. Its ends always differ. */
value_range follow_range(range_follower *follower, value_range wanted, double white);

/* Writes one channel of an 8-bit image. Values beyond the range are clipped, and NaN is black. */
void scale_channel(const tsr_image *source, value_range range, const tsr_image *destination,
                   size_t channel);

/* A pixel of any format of one channel. */
double value_at(const tsr_image *image, int32_t x, int32_t y);

#endif
