/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_PIXELS_OPERATION(CPU, ANY, JOB) \
    CPU(absdiff, arithmetic, ARITHMETIC)
/* clang-format on */
