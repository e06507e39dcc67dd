/* Hough circles. */
#ifndef TARSIER_CIRCLES_H
#define TARSIER_CIRCLES_H

#include <tarsier/image.h>

#endif
