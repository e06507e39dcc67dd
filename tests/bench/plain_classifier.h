/* The classifier's peer: the loop in double that one would write first. It is a file of its own so
 * that it gets the library's optimisation, which the unit of the other peers does not. */
#ifndef TESTS_BENCH_PLAIN_CLASSIFIER_H
#define TESTS_BENCH_PLAIN_CLASSIFIER_H

#include "tests/support/models.h"

TSR_BEGIN_DECLS

/* Minus the score of an RGB pixel. */
double plain_cost(const naive_class *gaussian, const uint8_t *pixel);

/* `labels` has no padding between its rows. */
void plain_classify(const tsr_image *rgb, const naive_class *classes, size_t class_count,
                    uint8_t *labels);

TSR_END_DECLS

#endif
