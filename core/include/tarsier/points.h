/* Points in pictures and in space, and lists of them. */
#ifndef TARSIER_POINTS_H
#define TARSIER_POINTS_H

#include <tarsier/window.h>

TSR_BEGIN_DECLS

/* Pixel centres have whole coordinates. */
typedef struct tsr_position {
    float x, y;
} tsr_position;

typedef enum tsr_coordinates {
    TSR_COORDINATES_FLOAT = 0,
    TSR_COORDINATES_INT32 = 1,
    TSR_COORDINATES_DOUBLE = 2
} tsr_coordinates;

/* A view of the points in an array of structs, each an x that is followed by its y. So corners,
 * tracks, blobs and contours pass to the next operation as they are. Like an image, it is used for
 * destinations too. */
typedef struct tsr_points {
    void *first; /* the first x; may be NULL if there is none */
    size_t count;
    size_t stride; /* bytes from one x to the next */
    tsr_coordinates coordinates;
} tsr_points;

/* clang-format off */
#if __GNUC__ >= 11 /* which would otherwise warn of a destination that is not yet set */
__attribute__((access(none, 1)))
#endif
TSR_API tsr_points tsr_points_wrap(const void *first, size_t count, size_t stride,
                                   tsr_coordinates coordinates);
/* clang-format on */

/* The members x and y of an array's items: TSR_POINTS(corners, count.stored). */
#define TSR_POINTS(items, count) TSR_POINTS_AT(items, x, count)

/* Another pair, by its first member: TSR_POINTS_AT(tracks, previous_x, count.stored). */
#define TSR_POINTS_AT(items, member, count) \
    tsr_points_wrap(&(items)->member, count, sizeof *(items), TSR_COORDINATES_OF((items)->member))

/* `value` is not read. One half, in its type, is 0 only for an integer. */
#define TSR_COORDINATES_OF(value)                             \
    (sizeof(value) == sizeof(double) ? TSR_COORDINATES_DOUBLE \
     : (0 ? (value) : 1) / 2 > 0     ? TSR_COORDINATES_FLOAT  \
                                     : TSR_COORDINATES_INT32)

/* A point or a direction in space. A camera has x to the right, y down and z forward. */
typedef struct tsr_vector3 {
    double x, y, z;
} tsr_vector3;

/* Takes a point p of an object to rotation * p + translation in the camera's frame. */
typedef struct tsr_pose {
    double rotation[9]; /* by rows */
    tsr_vector3 translation;
} tsr_pose;

TSR_END_DECLS

#endif
