/* Quarter turns, flips and transposition. */
#ifndef TARSIER_ORIENT_H
#define TARSIER_ORIENT_H

#include <tarsier/image.h>

#endif
