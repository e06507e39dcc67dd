/* Ranges of grey or colour, from text such as "170:10,120:255,80:255". */
#ifndef TARSIER_COMMON_COLOR_RANGES_H
#define TARSIER_COMMON_COLOR_RANGES_H

#include <tarsier/tarsier.h>

/* Sets the bounds as given, and the range's `channels`. False if the text has another form. */
bool parse_bounds(const char *text, tsr_channels channels, tsr_value_range bounds[3],
                  tsr_in_range_params *range);

/* Fails unless they are levels of 8 bits, or hues. */
void set_8_bit_range(const tsr_value_range bounds[3], tsr_in_range_params *range);

/* A range of YUV means the samples of a JPEG file, so other YUV goes by way of RGB. */
bool needs_rgb(const tsr_in_range_params *range, const tsr_image *frame);

#endif
