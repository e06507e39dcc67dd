/* The arithmetic of core/backend/kernels/arithmetic.h. */
#include "cl/ops/shared/pixels.cl"

/* As tsr_operator, and one more. */
enum {
    ABSDIFF,
    ADD,
    SUBTRACT,
    AND,
    OR,
    XOR,
    NOT,
    BLEND
};

INLINE uchar16 blend_bytes(uchar16 a, uchar16 b, int4 blend)
{
    const int16 sum =
        ((convert_int16(a) * blend.x + 128) >> 8) + ((convert_int16(b) * blend.y + 128) >> 8);
    return convert_uchar16_sat((sum + blend.z) >> 4);
}

INLINE ushort8 blend_deep(ushort8 a, ushort8 b, float4 blend)
{
    const float8 sum = convert_float8(a) * blend.x + convert_float8(b) * blend.y;
    return convert_ushort8_sat(convert_int8(sum + blend.z));
}

/* An item makes 16 bytes, which the destination's width counts. Each kind of work has its own
 * kernel, or some compilers do them all and choose afterwards. */
#define COMBINING(name, type, result)                                                             \
    kernel void name(PLANE_ARGUMENT(a), PLANE_ARGUMENT(b), PLANE_ARGUMENT(destination), int kind, \
                     float4 blend)                                                                \
    {                                                                                             \
        const plane destination = PLANE(destination);                                             \
        const int item = (int)get_global_id(0), y = (int)get_global_id(1);                        \
        if (16 * item >= destination.width || y >= destination.height)                            \
            return;                                                                               \
        const type a = as_##type(ROW(uint4, PLANE(a), y)[item]);                                  \
        const type b = as_##type(ROW(uint4, PLANE(b), y)[item]);                                  \
        ROW(uint4, destination, y)[item] = as_uint4(result);                                      \
    }

#define SATURATING (kind == ADD ? add_sat(a, b) : sub_sat(a, b))

COMBINING(logic, uint4, kind == AND ? a & b : kind == OR ? a | b : kind == XOR ? a ^ b : ~a)
COMBINING(differ, uchar16, abs_diff(a, b))
COMBINING(add_or_subtract, uchar16, SATURATING)
COMBINING(mix_bytes, uchar16, blend_bytes(a, b, convert_int4(blend)))
COMBINING(combine_deep, ushort8,
          kind == BLEND     ? blend_deep(a, b, blend)
          : kind == ABSDIFF ? abs_diff(a, b)
                            : SATURATING)

INLINE uchar4 look_up_4(global const uchar *table, uchar4 levels)
{
    return (uchar4)(table[levels.x], table[levels.y], table[levels.z], table[levels.w]);
}

/* Likewise. */
kernel void look_up(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), global const uchar *table)
{
    const plane destination = PLANE(destination);
    const int item = (int)get_global_id(0), y = (int)get_global_id(1);
    if (16 * item >= destination.width || y >= destination.height)
        return;
    const uchar16 in = ROW(uchar16, PLANE(source), y)[item];
    const uchar16 out = (uchar16)(look_up_4(table, in.s0123), look_up_4(table, in.s4567),
                                  look_up_4(table, in.s89ab), look_up_4(table, in.scdef));
    ROW(uchar16, destination, y)[item] = out;
}

/* An item copies 4 groups. `layout` is their tsr_plane_layout, and then the bits of a group that
 * belong to its second pixel. */
kernel void masked_copy(PLANE_ARGUMENT(source), PLANE_ARGUMENT(mask), PLANE_ARGUMENT(destination),
                        int4 layout)
{
    const plane mask = PLANE(mask), destination = PLANE(destination);
    const int item = (int)get_global_id(0), y = (int)get_global_id(1);
    if (4 * item >= destination.width || y >= destination.height)
        return;
    const uint4 marks = load_pixels(mask, 1 << layout.s1, item, y << layout.s2);
    const int4 first = (marks & 255u) != 0;
    const int4 second = select(first, marks > 255, 2 * columns_of(item) + 1 < mask.width);
    store_pixels(destination, layout.s0, item, y,
                 bitselect(load_pixels(destination, layout.s0, item, y),
                           load_pixels(PLANE(source), layout.s0, item, y),
                           as_uint4(bitselect(first, second, (int4)layout.s3))));
}
