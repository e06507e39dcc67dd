/* Single channels, in and out of an image. */
#ifndef TARSIER_CHANNELS_H
#define TARSIER_CHANNELS_H

#include <tarsier/image.h>

#endif
