/* The matrix of blur's --kernel: one row of weights to a line. */
#ifndef TARSIER_CLI_KERNEL_FILE_H
#define TARSIER_CLI_KERNEL_FILE_H

#include <tarsier/blur.h>

typedef struct kernel_matrix {
    int32_t width, height;
    float weights[TSR_MAX_CONVOLVE_SIDE * TSR_MAX_CONVOLVE_SIDE];
} kernel_matrix;

/* Fails, naming the line, on whatever is wrong or could be read in two ways. */
void read_kernel_file(const char *path, kernel_matrix *kernel);

#endif
