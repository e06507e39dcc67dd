/* Affine and perspective warps. */
#ifndef TARSIER_WARP_H
#define TARSIER_WARP_H

#include <tarsier/image.h>

#endif
