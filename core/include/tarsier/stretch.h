/* From 16 bits to 8. */
#ifndef TARSIER_STRETCH_H
#define TARSIER_STRETCH_H

#include <tarsier/image.h>

#endif
