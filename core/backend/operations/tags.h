/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_TAGS_OPERATION(CPU, ANY, JOB)
/* clang-format on */
