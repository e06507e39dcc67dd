/* Drawing. */
#ifndef TARSIER_DRAW_H
#define TARSIER_DRAW_H

#include <tarsier/image.h>

#endif
