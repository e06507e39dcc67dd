/* Remapping. */
#ifndef TARSIER_REMAP_H
#define TARSIER_REMAP_H

#include <tarsier/image.h>

#endif
