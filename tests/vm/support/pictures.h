/* Known pictures, for the cameras of the virtual board to show. */
#ifndef TARSIER_TESTS_VM_SUPPORT_PICTURES_H
#define TARSIER_TESTS_VM_SUPPORT_PICTURES_H

#include <tarsier/io.h>

enum {
    VIRTUAL_WIDTH = 320,
    VIRTUAL_HEIGHT = 240,
    VIRTUAL_PICTURES = 3,
    VIRTUAL_REPEATS = 4 /* the pipeline shows each picture this many times */
};

typedef struct jpeg_bytes {
    unsigned char *bytes; /* for free() */
    unsigned long count;
} jpeg_bytes;

/* Coloured boxes, placed by the number. */
jpeg_bytes encode_picture(int number, int width, int height);

/* As webcams send it, since they all use the standard tables. */
jpeg_bytes without_huffman_tables(jpeg_bytes jpeg);

/* By libjpeg alone: TSR_RGB as Tarsier should decode it, or TSR_GRAY8 with the fast transform, as
 * libcamera's virtual pipeline does. Frees the bytes. */
tsr_image decode_picture(jpeg_bytes jpeg, tsr_format format);

/* For tsr_image_free(). */
tsr_image to_rgb(const tsr_image *image);

bool same_pixels(const tsr_image *a, const tsr_image *b);

/* Fails unless the first virtual camera can show this picture next. A drop may or may not have
 * moved it on, since it stands still when it is late. `places` is 0 at first, and then has a bit
 * for each place in the cycle that the camera can be at. */
void follow_pictures(unsigned *places, int picture, uint64_t dropped);

/* cmocka's set-up and tear-down for two virtual cameras: the first shows the pictures 0, 1 and 2 in
 * turn, at 5 to 60 fps, and the second shows bars at 400x300. */
int add_virtual_cameras(void **state);
int remove_virtual_cameras(void **state);

#endif
