/* Contours. */
#ifndef TARSIER_CONTOURS_H
#define TARSIER_CONTOURS_H

#include <tarsier/image.h>

#endif
