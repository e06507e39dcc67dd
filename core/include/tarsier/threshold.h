/* Thresholds. */
#ifndef TARSIER_THRESHOLD_H
#define TARSIER_THRESHOLD_H

#include <tarsier/image.h>

#endif
