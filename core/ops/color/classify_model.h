/* What the files that make a model share. */
#ifndef TARSIER_CORE_OPS_COLOR_CLASSIFY_MODEL_H
#define TARSIER_CORE_OPS_COLOR_CLASSIFY_MODEL_H

#include "core/backend/jobs/classify.h"

/* A class in double: the cost of colour p is offset + |whitening * (p - mean)|^2. */
typedef struct tsr_gaussian {
    double mean[3];
    double whitening[3][3]; /* lower triangular */
    double offset;
} tsr_gaussian;

/* Fills a table of TSR_CELL_COUNT entries with the classes that may win in each cell. */
void tsr_find_candidates(const tsr_gaussian *classes, int32_t count, uint32_t *candidates);

/* Makes the most crowded cells exact, by labelling all their colours. The work is bounded. */
void tsr_sharpen_candidates(const tsr_classify_kernels *kernels, tsr_classifier *classifier);

/* The checksum that ends the saved form of a model's classes. */
uint64_t tsr_checksum_of_classes(const tsr_class *classes, int32_t count);

/* Clears the caller's pointer and checks what every function that makes a model takes. */
tsr_status tsr_begin_model(tsr_context *context, tsr_model **model);

#endif
