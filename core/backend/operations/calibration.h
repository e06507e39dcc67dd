/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_CALIBRATION_OPERATION(CPU, ANY, JOB) \
    CPU(chessboard, chessboard, CHESSBOARD)
/* clang-format on */
