/* Masks from pictures, of which only black and not black count. */
#ifndef TARSIER_COMMON_MASKS_H
#define TARSIER_COMMON_MASKS_H

#include <tarsier/io.h>

typedef struct picture {
    const tsr_image *image;          /* of one channel, or in an RGB format */
    const tsr_file_details *details; /* or NULL */
    bool heeds_alpha;                /* in a fourth channel */
} picture;

/* Makes *marks, as reserve_image() does, TSR_GRAY8 that is 0 just where the source is black. */
void mark_all_but_black(const picture *source, tsr_image *marks);

/* The view of a mask, of the frame's size or the region's, that covers the region. Fails for
 * another size, or if it keeps no pixel. The names are for messages. */
tsr_image mask_of_region(const tsr_image *mask, const char *mask_name, const tsr_image *frame,
                         const char *frame_name, tsr_window region);

#endif
