/* AprilTag and ArUco. */
#ifndef TARSIER_TAGS_H
#define TARSIER_TAGS_H

#include <tarsier/image.h>

#endif
