/* What every program starts with. */

/* A multiply and add that are fused here and not on the CPU give different bits. */
#pragma OPENCL FP_CONTRACT OFF

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")

/* One plane of an image, aligned and padded as tsr_cl_image in call.h says. The size is that of the
 * image, in pixels. */
typedef struct plane {
    global uchar *pixels;
    int stride, width, height;
} plane;

/* A kernel declares PLANE_ARGUMENT(source), and opens it with PLANE(source). */
#define PLANE_ARGUMENT(name) global uchar *name##_memory, long name##_offset, int4 name##_shape
#define PLANE(name) open_plane(name##_memory + name##_offset, name##_shape)

INLINE plane open_plane(global uchar *pixels, int4 shape)
{
    const plane opened = {pixels, shape.x, shape.y, shape.z};
    return opened;
}

INLINE global uchar *row_of(plane image, int y)
{
    return image.pixels + (ptrdiff_t)y * image.stride;
}

/* Row y as an array of `type`. Loading a vector through this is one instruction, where vloadN()
 * must assume no alignment and may go byte by byte. */
#define ROW(type, image, y) ((global type *)row_of(image, y))

/* Unlike get_group_id(), this counts through all parts of a split launch. */
INLINE int group_index(uint dimension)
{
    return (int)(get_group_id(dimension) +
                 (uint)get_global_offset(dimension) / (uint)get_local_size(dimension));
}

/* A border is an int2 of its kind, which is a tsr_border, and its constant. */
#define BORDER_REFLECT 0
#define BORDER_CONSTANT 2

/* The index inside [0, length) that stands for any `index`, or -1 for the border's constant. */
INLINE int border_index(int index, int length, int kind)
{
    if ((uint)index < (uint)length)
        return index;
    if (kind == BORDER_CONSTANT)
        return -1;
    if (kind != BORDER_REFLECT || length == 1)
        return index < 0 ? 0 : length - 1;
    while ((uint)index >= (uint)length)
        index = index < 0 ? -index : 2 * (length - 1) - index;
    return index;
}
