/* Lenses. */
#ifndef TARSIER_LENS_H
#define TARSIER_LENS_H

#include <tarsier/image.h>

#endif
