/* The pictures that benchmarks and conformance checks work on. */
#ifndef TESTS_BENCH_PICTURE_H
#define TESTS_BENCH_PICTURE_H

#include <tarsier/image.h>

TSR_BEGIN_DECLS

typedef struct test_picture {
    tsr_image rgb, gray;
} test_picture;

/* `name` is an 8-bit image file, which is tiled or cut to the size, or keeps its own if that is 0;
 * or it is "scene", "flat" or "noise". */
bool test_picture_load(const char *name, int32_t width, int32_t height, test_picture *picture,
                       tsr_error *error);
void test_picture_free(test_picture *picture);

TSR_END_DECLS

#endif
