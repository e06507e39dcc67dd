/* Measures of lists of points. */
#ifndef TARSIER_SHAPES_H
#define TARSIER_SHAPES_H

#include <tarsier/image.h>

#endif
