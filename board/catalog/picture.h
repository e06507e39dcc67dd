/* The inputs of the cases, which are all made from one picture. */
#ifndef TARSIER_CATALOG_PICTURE_H
#define TARSIER_CATALOG_PICTURE_H

#include <tarsier/tarsier.h>

TSR_BEGIN_DECLS

typedef struct catalog_picture {
    tsr_image rgb, gray;  /* of one size */
    tsr_context *context; /* on the CPU, to make inputs with */
    bool is_noisy;        /* formats wider than 8 bits get noise in their lower bits */
} catalog_picture;

/* What an input shows. */
typedef enum catalog_content {
    CATALOG_PICTURE,
    CATALOG_NEXT_FRAME, /* the picture 5.5 pixels to the left and 3 up, and a little darker */
    CATALOG_DIM,        /* the picture at half its brightness */
    CATALOG_MASK,       /* the picture, which ignores its black pixels */
    CATALOG_BLOBS,      /* 255 for the brighter half of the grey levels, else 0 */
    CATALOG_LABELS,     /* classes 0 to 2 along the diagonals, and some TSR_UNKNOWN */
    CATALOG_BOARD,      /* the picture behind a tilted chessboard of 9x6 inner corners */
    CATALOG_TAGS,       /* tags of 36h11 side by side, 500 of them at 640x480 */
    CATALOG_EDGES,
    CATALOG_DX, /* the gradients that belong to those edges */
    CATALOG_DY
} catalog_content;

/* Fills a host image of any format. Edges and gradients need the picture's size. */
tsr_status catalog_paint(const catalog_picture *picture, catalog_content content,
                         const tsr_image *image);

/* Sets the floats x and y that each item starts with: to the picture's corners while they last,
 * and always to a place within the given size. */
tsr_status catalog_place_points(const catalog_picture *picture, int32_t width, int32_t height,
                                void *items, size_t item_bytes, size_t count);

TSR_END_DECLS

#endif
