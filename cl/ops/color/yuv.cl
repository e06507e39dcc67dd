/* The arithmetic of core/backend/kernels/yuv.h. */
#include "cl/ops/color/convert_pixels.cl"

INLINE uchar4 mixed(int4 weights, int4 t0, int4 t1, int4 t2)
{
    return convert_uchar4_sat(
        (mul_q15(t0, weights.x) + mul_q15(t1, weights.y) + mul_q15(t2, weights.z) + weights.w) >>
        6);
}

/* Luma for two rows, and then U, U, V, V. The terms of chroma are the same for both of a pair. */
INLINE uchar16 mix_all(int16 mixes, int8 t0, int8 t1, int8 t2, int4 c1, int4 c2)
{
    return (uchar16)(mixed(mixes.s0123, t0.lo, t1.lo, t2.lo),
                     mixed(mixes.s0123, t0.hi, t1.hi, t2.hi), mixed(mixes.s4567, 0, c1, c2).even,
                     mixed(mixes.s89ab, 0, c1, c2).even, (uchar4)0);
}

/* `pixels_left` counts from the item's first. */
INLINE uchar16 from_rgb(pixels upper, pixels lower, int16 mixes, int pixels_left)
{
    const int8 green = convert_int8((uchar8)(upper.s4567, lower.s4567));
    const int8 t1 = convert_int8((uchar8)(upper.s0123, lower.s0123)) - green;
    const int8 t2 = convert_int8((uchar8)(upper.s89ab, lower.s89ab)) - green;
    const int8 columns = (int8)(t1.lo + t1.hi, t2.lo + t2.hi);
    const int4 sums =
        32 * (columns.even + select(columns.odd, columns.even, (int4)(1, 3, 1, 3) == pixels_left));
    return mix_all(mixes, 128 * green, 128 * t1, 128 * t2, sums.s0011, sums.s2233);
}

INLINE uchar16 from_yuv(uchar8 upper, uchar8 lower, int16 mixes, int4 rules)
{
    uchar4 chroma = rhadd(upper.hi, lower.hi);
    chroma = rules.s1 ? chroma.s1302 : chroma.s0213;
    const uchar8 luma = (uchar8)(upper.lo, lower.lo);
    const int4 terms = 128 * (convert_int4(chroma) - 128);
    return rules.s0 ? mix_all(mixes, 128 * convert_int8(luma), terms.s00110011, terms.s22332233,
                              terms.s0011, terms.s2233)
                    : (uchar16)(luma, chroma, (uchar4)0);
}

/* An item makes 4 pixels of two rows. `rules` says whether YUV is mixed, whether the source and the
 * result have V first, and whether the result has three planes. */
kernel void make_yuv(PLANE_ARGUMENT(first), PLANE_ARGUMENT(second), PLANE_ARGUMENT(third),
                     int layout, PLANE_ARGUMENT(luma), PLANE_ARGUMENT(u), PLANE_ARGUMENT(v),
                     int16 mixes, int4 rules)
{
    const plane first = PLANE(first), second = PLANE(second), third = PLANE(third);
    const int item = (int)get_global_id(0), y = 2 * (int)get_global_id(1);
    if (4 * item >= first.width || y >= first.height)
        return;
    const int below = min(y + 1, first.height - 1);
    const uchar16 out =
        layout < FROM_SEMIPLANAR
            ? from_rgb(load_rgb(first, layout, item, y), load_rgb(first, layout, item, below),
                       mixes, first.width - 4 * item)
            : from_yuv(load_yuv(first, second, third, layout, item, y),
                       load_yuv(first, second, third, layout, item, below), mixes, rules);
    ROW(uchar4, PLANE(luma), y)[item] = out.s0123;
    ROW(uchar4, PLANE(luma), below)[item] = out.s4567;
    if (rules.s3) {
        ROW(uchar2, PLANE(u), y / 2)[item] = out.s89;
        ROW(uchar2, PLANE(v), y / 2)[item] = out.sab;
    } else {
        ROW(uchar4, PLANE(u), y / 2)[item] = rules.s2 ? out.sa8b9 : out.s8a9b;
    }
}
