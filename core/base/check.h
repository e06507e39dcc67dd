/* Checks of arguments. Each returns TSR_OK, or a failure whose text calls the argument `name`. */
#ifndef TARSIER_CORE_BASE_CHECK_H
#define TARSIER_CORE_BASE_CHECK_H

#include "core/base/common.h"
#include "core/base/format.h"
#include "core/base/params.h"

#include <tarsier/context.h>

static inline tsr_status tsr_check_pointer(tsr_error *error, const char *name, const void *pointer)
{
    return pointer ? TSR_OK : TSR_FAIL(error, TSR_ERROR_INVALID, "%s is NULL", name);
}

static inline bool tsr_is_valid_size(int32_t width, int32_t height)
{
    return width >= 1 && width <= TSR_MAX_SIDE && height >= 1 && height <= TSR_MAX_SIDE;
}

/* For a function that reads nothing else of an image, and gives no cause. */
static inline bool tsr_has_valid_size(const tsr_image *image)
{
    return image && tsr_is_valid_size(image->width, image->height);
}

/* Both ends are allowed. */
tsr_status tsr_check_int(tsr_error *error, const char *name, int32_t value, int32_t low,
                         int32_t high);
tsr_status tsr_check_float(tsr_error *error, const char *name, float value, float low, float high);

tsr_status tsr_check_odd(tsr_error *error, const char *name, int32_t value, int32_t most);
tsr_status tsr_check_3_5_or_7(tsr_error *error, const char *name, int32_t value);
tsr_status tsr_check_border(tsr_error *error, tsr_border border, int32_t border_value);

/* A list that goes into the caller's array, which may be NULL if it has no room. */
tsr_status tsr_check_list(tsr_error *error, const char *name, const void *entries, size_t capacity,
                          const tsr_count *count);

/* The image has one of `formats` (see TSR_FORMAT_BIT), a valid size, and planes that can be
 * addressed. Operations call tsr_check_image(), which also asks where the pixels are. */
tsr_status tsr_check_image_layout(tsr_error *error, const char *name, const tsr_image *image,
                                  uint32_t formats);

/* The image is sound, and the context can reach its pixels. */
tsr_status tsr_check_image(tsr_context *context, const char *name, const tsr_image *image,
                           uint32_t formats);

/* The same, and it has the size of `source`. */
tsr_status tsr_check_companion(tsr_context *context, const char *name, const tsr_image *image,
                               uint32_t formats, const tsr_image *source);

/* A companion that also shares no byte with `source`. */
tsr_status tsr_check_destination(tsr_context *context, const char *name, const tsr_image *image,
                                 uint32_t formats, const tsr_image *source);

/* NULL, or a TSR_GRAY8 companion. */
tsr_status tsr_check_mask(tsr_context *context, const tsr_image *mask, const tsr_image *source);

/* Two images that have passed their checks share no byte. */
tsr_status tsr_check_disjoint(tsr_error *error, const char *name, const tsr_image *image,
                              const char *other_name, const tsr_image *other);

/* For an operation that can work in place: the two, of one size, may also be the same view. */
tsr_status tsr_check_same_or_disjoint(tsr_error *error, const char *name, const tsr_image *image,
                                      const char *other_name, const tsr_image *other);

#endif
