/* Reading and writing 4 pixels of any format, with the arithmetic of
 * core/backend/kernels/convert.h. The layout is an argument, so that one program serves all
 * formats; every item takes the same branch. */

/* What TSR_CL_SOURCE of convert.h passes. */
#define SOURCE_ARGUMENTS \
    PLANE_ARGUMENT(first), PLANE_ARGUMENT(second), PLANE_ARGUMENT(third), int layout, int8 gains

/* As tsr_source_layout. */
enum {
    FROM_GRAY,
    FROM_3,
    FROM_3_SWAPPED,
    FROM_4,
    FROM_4_SWAPPED,
    FROM_SEMIPLANAR,
    FROM_PLANAR,
    FROM_YUYV,
    FROM_UYVY
};

/* Four of each channel, in the order of the destination's bytes. A struct in its place crashes the
 * compiler of Mesa 22.3. */
typedef uchar16 pixels;

INLINE int4 mul_q15(int4 a, int b)
{
    return (a * b + 16384) >> 15;
}

INLINE pixels load_rgb(plane source, int layout, int item, int y)
{
    pixels in;
    if (layout == FROM_GRAY) {
        const uchar4 gray = ROW(uchar4, source, y)[item];
        in = (pixels)(gray, gray, gray, (uchar4)255);
    } else if (layout <= FROM_3_SWAPPED) {
        global const uchar4 *words = ROW(uchar4, source, y) + 3 * item;
        in = ((uchar16)(words[0], words[1], words[2], (uchar4)255)).s0369147a258bcdef;
    } else {
        in = ROW(uchar16, source, y)[item].s048c159d26ae37bf;
    }
    const bool is_swapped = layout == FROM_3_SWAPPED || layout == FROM_4_SWAPPED;
    return is_swapped ? in.s89ab45670123cdef : in;
}

/* Four of luma, then the chroma of both pairs. */
INLINE uchar8 load_yuv(plane first, plane second, plane third, int layout, int item, int y)
{
    if (layout == FROM_YUYV)
        return ROW(uchar8, first, y)[item].s02461357;
    if (layout == FROM_UYVY)
        return ROW(uchar8, first, y)[item].s13570246;
    const uchar4 luma = ROW(uchar4, first, y)[item];
    if (layout == FROM_SEMIPLANAR)
        return (uchar8)(luma, ROW(uchar4, second, y / 2)[item]);
    const uchar4 chroma =
        (uchar4)(ROW(uchar2, second, y / 2)[item], ROW(uchar2, third, y / 2)[item]);
    return (uchar8)(luma, chroma.s0213);
}

INLINE uchar4 channel_of(int4 luma, uchar8 yuv, int2 gains)
{
    const int4 first = 128 * (convert_int4(yuv.s4466) - 128);
    const int4 second = 128 * (convert_int4(yuv.s5577) - 128);
    return convert_uchar4_sat((luma + mul_q15(first, gains.x) + mul_q15(second, gains.y)) >> 5);
}

INLINE int4 luma_of(uchar8 yuv, int8 gains)
{
    return mul_q15(128 * convert_int4(yuv.lo), gains.s0) + gains.s1;
}

INLINE pixels load_colors(plane first, plane second, plane third, int layout, int8 gains, int item,
                          int y)
{
    if (layout < FROM_SEMIPLANAR)
        return load_rgb(first, layout, item, y);
    const uchar8 yuv = load_yuv(first, second, third, layout, item, y);
    const int4 luma = luma_of(yuv, gains);
    return (pixels)(channel_of(luma, yuv, gains.s23), channel_of(luma, yuv, gains.s45),
                    channel_of(luma, yuv, gains.s67), (uchar4)255);
}

INLINE uchar4 gray_of(pixels in)
{
    const int4 blue = convert_int4(in.s89ab);
    const int4 sum = 27 * (convert_int4(in.s0123) - blue) + 53 * (convert_int4(in.s4567) - blue);
    return convert_uchar4(blue + mul_q15(sum, 363));
}

INLINE uchar4 load_gray(plane first, plane second, plane third, int layout, int8 gains, int item,
                        int y)
{
    if (layout == FROM_GRAY)
        return ROW(uchar4, first, y)[item];
    if (layout < FROM_SEMIPLANAR)
        return gray_of(load_rgb(first, layout, item, y));
    return convert_uchar4_sat(luma_of(load_yuv(first, second, third, layout, item, y), gains) >> 5);
}

INLINE void store_colors(plane destination, int channels, int item, int y, pixels out)
{
    if (channels == 4) {
        ROW(uchar16, destination, y)[item] = out.s048c159d26ae37bf;
        return;
    }
    global uchar4 *words = ROW(uchar4, destination, y) + 3 * item;
    words[0] = out.s0481;
    words[1] = out.s5926;
    words[2] = out.sa37b;
}
