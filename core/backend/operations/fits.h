/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_FITS_OPERATION(CPU, ANY, JOB) \
    ANY(find_pose, find_pose, FIND_POSE) \
    ANY(fit, fit, FIT)
/* clang-format on */
