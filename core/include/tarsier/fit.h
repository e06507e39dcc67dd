/* Robust fits. */
#ifndef TARSIER_FIT_H
#define TARSIER_FIT_H

#include <tarsier/image.h>

#endif
