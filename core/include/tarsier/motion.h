/* Motion in front of a still camera. */
#ifndef TARSIER_MOTION_H
#define TARSIER_MOTION_H

#include <tarsier/image.h>

#endif
