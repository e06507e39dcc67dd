/* The option --board. */
#ifndef TARSIER_CLI_BOARDS_H
#define TARSIER_CLI_BOARDS_H

#include <tarsier/chessboard.h>

/* "9x6". Counts that the detector would refuse are wrong usage. */
tsr_chessboard_params parse_board(const char *text);

#endif
