/* A smooth texture that is known between pixels too, for motions by any fraction. */
#ifndef TARSIER_TESTS_SUPPORT_WAVES_H
#define TARSIER_TESTS_SUPPORT_WAVES_H

#include "tests/support/images.h"

/* A TSR_GRAY8 picture of it, moved right and down. It has detail from 7 to about 100 pixels long.
 */
tsr_image image_of_waves(int32_t width, int32_t height, double right, double down);

void image_fill_window(const tsr_image *image, tsr_window window, double value);

#endif
