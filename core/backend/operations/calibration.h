/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_CALIBRATION_OPERATION(CPU, ANY, JOB) \
    ANY(calibrate, calibrate, CALIBRATE) \
    CPU(chessboard, chessboard, CHESSBOARD) \
    ANY(view_picker_update, view_picker, VIEW_PICKER)
/* clang-format on */
