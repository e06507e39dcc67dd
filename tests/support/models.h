/* Colour models for tests, and the classifier's formula written apart from the library. */
#ifndef TARSIER_TESTS_SUPPORT_MODELS_H
#define TARSIER_TESTS_SUPPORT_MODELS_H

#include "tests/support/test.h"

TSR_BEGIN_DECLS

typedef enum model_kind {
    MODEL_BROAD,  /* wide classes all over the colour cube */
    MODEL_SHADED, /* long ones that crowd along the grey axis, as in a photograph */
    MODEL_TIGHT,  /* a level or less wide, and close together */
    MODEL_THIN,   /* slanted sheets and needles, down to singular ones */
    MODEL_MIXED,  /* all those in turn */
    MODEL_KINDS
} model_kind;

/* The same model on every machine for the same state of `random`. */
tsr_model *model_random(tsr_context *context, model_kind kind, int32_t classes,
                        random_state *random);

typedef struct naive_class {
    double mean[3];
    double inverse[3][3];
    double log_determinant;
} naive_class;

naive_class naive_class_of(const tsr_class *statistics);

/* The squared Mahalanobis distance. With the log_determinant added, it is minus the score. */
double naive_squared_distance(const naive_class *gaussian, const double color[3]);

/* Whether a class with this cost may be chosen where another has the least. */
bool is_as_good_as(double cost, double least);

TSR_END_DECLS

#endif
