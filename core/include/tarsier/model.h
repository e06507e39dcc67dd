/* Colour models for tsr_classify(): one Gaussian over red, green and blue for each class.
 *
 * A model never changes, so any threads and contexts may use it at once. Its memory (about 260 KB)
 * comes from the allocator of the context that made it, which it may outlive. Functions that make a
 * model set *model to NULL on failure. */
#ifndef TARSIER_MODEL_H
#define TARSIER_MODEL_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

#define TSR_MAX_CLASSES 32

/* The label of a pixel that belongs to no class. */
#define TSR_UNKNOWN 255

typedef struct tsr_model tsr_model;

/* A class whose variance in some direction is 1e-4 or less, such as one of a single colour or of
 * greys alone, is regularised: 1/12, the variance of rounding, is added to each channel's. */
typedef struct tsr_class {
    double mean[3];          /* red, green and blue: 0 to 255 */
    double covariance[3][3]; /* symmetric; as it is used, so with what regularising added */
    uint32_t samples;        /* how many pixels it was trained on */
    bool is_regularized;
} tsr_class;

/* The pixel at x, y belongs to class `label`. */
typedef struct tsr_sample {
    int32_t x, y;
    int32_t label;
} tsr_sample;

typedef struct tsr_train_params {
    uint32_t size;
    int32_t classes; /* 1 to TSR_MAX_CLASSES; 0 means one more than the highest label */
} tsr_train_params;

#define TSR_TRAIN_DEFAULTS          \
    {                               \
        sizeof(tsr_train_params), 0 \
    }

/* Takes each class's mean and covariance (divided by n - 1) from pixels of a host image in any RGB
 * or YUV format. Every class needs a sample; their order does not matter. */
TSR_API tsr_status tsr_train(tsr_context *context, const tsr_image *source,
                             const tsr_sample *samples, size_t sample_count,
                             const tsr_train_params *params, tsr_model **model);

/* The same from a TSR_GRAY8 image of the source's size, which holds each pixel's class, or
 * TSR_UNKNOWN where the pixel is no sample. */
TSR_API tsr_status tsr_train_from_labels(tsr_context *context, const tsr_image *source,
                                         const tsr_image *labels, const tsr_train_params *params,
                                         tsr_model **model);

/* A model from statistics of your own, or from classes of other models. `samples` and
 * `is_regularized` are only carried along, and the latter is set if a class has to be regularised.
 */
TSR_API tsr_status tsr_model_create(tsr_context *context, const tsr_class *classes, int32_t count,
                                    tsr_model **model);

/* NULL is allowed. */
TSR_API void tsr_model_destroy(tsr_model *model);

TSR_API int32_t tsr_model_class_count(const tsr_model *model);

/* The class with this label, which belongs to the model; NULL if there is none. */
TSR_API const tsr_class *tsr_model_class(const tsr_model *model, int32_t label);

/* The checksum of the saved form: the same for equal models, wherever they were made. */
TSR_API uint64_t tsr_model_checksum(const tsr_model *model);

/* No model that this release saves or loads has more bytes. */
#define TSR_MAX_MODEL_BYTES 2584

/* Writes the saved form and sets *size to its length. If `capacity` is too small it only sets
 * *size and gives TSR_ERROR_INVALID. For files, <tarsier/io.h> has tsr_model_save() and _load(). */
TSR_API tsr_status tsr_model_encode(const tsr_model *model, void *bytes, size_t capacity,
                                    size_t *size, tsr_error *error);

/* A saved model gives the same labels on every machine and in every later release. Bytes that are
 * no model, cut short or damaged give TSR_ERROR_FORMAT; a newer format TSR_ERROR_UNSUPPORTED. */
TSR_API tsr_status tsr_model_decode(tsr_context *context, const void *bytes, size_t size,
                                    tsr_model **model);

TSR_END_DECLS

#endif
