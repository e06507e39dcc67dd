/* Images for tests, and slow, plain ways to read them that share nothing with the library. */
#ifndef TARSIER_TESTS_SUPPORT_IMAGES_H
#define TARSIER_TESTS_SUPPORT_IMAGES_H

#include "tests/support/test.h"

TSR_BEGIN_DECLS

/* What every byte of a new image holds, between its rows too. */
#define UNTOUCHED 0xA5

/* An image with padding between its rows, each plane of which ends at a page that faults. */
tsr_image image_create(int32_t width, int32_t height, tsr_format format);

/* Fails the test if a byte between or before the rows was changed. */
void image_destroy(const tsr_image *image);

/* A single-channel image of one value, and one from width * height values by rows. */
tsr_image image_flat(int32_t width, int32_t height, tsr_format format, double value);
tsr_image image_from(int32_t width, int32_t height, tsr_format format, const double *values);

/* Random bytes in every plane. */
void image_fill_noise(const tsr_image *image, random_state *random);

/* Overlapping rectangles with slight noise, so corners, edges and flat ground. For TSR_GRAY8. */
void image_fill_shapes(const tsr_image *image, random_state *random);

/* Sample `x` of row `y` in the first plane; with several channels, x counts samples. */
double image_get(const tsr_image *image, int32_t x, int32_t y);
void image_set(const tsr_image *image, int32_t x, int32_t y, double value);

/* Whether that sample still holds UNTOUCHED. */
bool image_is_untouched_at(const tsr_image *image, int32_t x, int32_t y);

/* The coordinate that a border puts in the place of `position`, or -1 for its constant. */
int32_t naive_border_index(int32_t position, int32_t length, tsr_border border);

/* A pixel of a single-channel image, continued by a border. */
double image_get_bordered(const tsr_image *image, int32_t x, int32_t y, tsr_border border,
                          double border_value);

/* Of the first plane's bytes without the padding, for comparing with a recorded value. */
uint64_t image_digest(const tsr_image *image);

bool window_holds(tsr_window window, int32_t x, int32_t y);

/* Same size, format and bits. */
#define assert_images_equal(actual, expected) \
    check_images_equal(actual, expected, __FILE__, __LINE__)
void check_images_equal(const tsr_image *actual, const tsr_image *expected, const char *file,
                        int line);

TSR_END_DECLS

#endif
