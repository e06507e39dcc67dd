/* Raw Bayer frames. */
#ifndef TARSIER_BAYER_H
#define TARSIER_BAYER_H

#include <tarsier/image.h>

#endif
