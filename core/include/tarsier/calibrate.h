/* Calibration of a lens. */
#ifndef TARSIER_CALIBRATE_H
#define TARSIER_CALIBRATE_H

#include <tarsier/image.h>

#endif
