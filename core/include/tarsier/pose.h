/* Pose from known points. */
#ifndef TARSIER_POSE_H
#define TARSIER_POSE_H

#include <tarsier/image.h>

#endif
