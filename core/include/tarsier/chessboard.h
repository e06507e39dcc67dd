/* Chessboard corners. */
#ifndef TARSIER_CHESSBOARD_H
#define TARSIER_CHESSBOARD_H

#include <tarsier/image.h>

#endif
