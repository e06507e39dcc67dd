/* Histograms, means and percentiles, and integral images. */
#ifndef TARSIER_STATISTICS_H
#define TARSIER_STATISTICS_H

#include <tarsier/image.h>

#endif
