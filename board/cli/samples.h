/* The points that a model is trained on, as a samples file lists them: the count of classes, then
 * for each class its count of points and that many pairs of x and y. */
#ifndef TARSIER_CLI_SAMPLES_H
#define TARSIER_CLI_SAMPLES_H

#include "board/cli/text.h"

typedef struct cli_samples {
    int32_t classes; /* 0 while there are none */
    size_t count;
    tsr_sample *points;
    const char *file; /* where they were read, and the line of each; both NULL for made ones */
    int *lines;
} cli_samples;

/* Reads the rest of a text, which must hold nothing else. */
void read_samples(text_file *text, cli_samples *samples);
void load_samples(const char *path, cli_samples *samples);

/* Sorts a grid of an RGB picture's pixels into up to `classes` main colours, darkest first. */
void cluster_samples(const tsr_image *rgb, int32_t classes, cli_samples *samples);

/* Fails, naming its line, if a point lies outside the image. */
void check_samples_fit(const cli_samples *samples, const tsr_image *image);

void free_samples(cli_samples *samples);

#endif
