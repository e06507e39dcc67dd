/* Colour maps. */
#ifndef TARSIER_COLOR_MAP_H
#define TARSIER_COLOR_MAP_H

#include <tarsier/image.h>

#endif
