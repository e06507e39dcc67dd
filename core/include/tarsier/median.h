/* Median filters. */
#ifndef TARSIER_MEDIAN_H
#define TARSIER_MEDIAN_H

#include <tarsier/image.h>

#endif
