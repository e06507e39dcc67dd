/* Pixels of 1 to 4 `bytes`, each in the low end of a word. The size is an argument, so that one
 * program serves all formats; every item takes the same branch. */

/* Pixels 4 * item to 4 * item + 3 of row y. */
INLINE uint4 load_pixels(plane image, int bytes, int item, int y)
{
    if (bytes == 1)
        return convert_uint4(ROW(uchar4, image, y)[item]);
    if (bytes == 2)
        return convert_uint4(ROW(ushort4, image, y)[item]);
    if (bytes == 4)
        return ROW(uint4, image, y)[item];
    global const uchar4 *words = ROW(uchar4, image, y) + 3 * item;
    return as_uint4(((uchar16)(words[0], words[1], words[2], (uchar4)0)).s012c345c678c9abc);
}

INLINE void store_pixels(plane image, int bytes, int item, int y, uint4 pixels)
{
    if (bytes == 1) {
        ROW(uchar4, image, y)[item] = convert_uchar4(pixels);
    } else if (bytes == 2) {
        ROW(ushort4, image, y)[item] = convert_ushort4(pixels);
    } else if (bytes == 4) {
        ROW(uint4, image, y)[item] = pixels;
    } else {
        global uchar4 *words = ROW(uchar4, image, y) + 3 * item;
        words[0] = as_uchar16(pixels).s0124;
        words[1] = as_uchar16(pixels).s5689;
        words[2] = as_uchar16(pixels).sacde;
    }
}

#define GATHER(type, image, x, y)                                       \
    (uint4)(ROW(type, image, y.s0)[x.s0], ROW(type, image, y.s1)[x.s1], \
            ROW(type, image, y.s2)[x.s2], ROW(type, image, y.s3)[x.s3])

/* Any four pixels of the image. */
INLINE uint4 gather_pixels(plane image, int bytes, int4 x, int4 y)
{
    if (bytes == 1)
        return GATHER(uchar, image, x, y);
    if (bytes == 2)
        return GATHER(ushort, image, x, y);
    if (bytes == 4)
        return GATHER(uint, image, x, y);
    uint4 pixels = 0;
    for (int i = 2; i >= 0; i--)
        pixels = pixels << 8 | GATHER(uchar, image, (3 * x + i), y);
    return pixels;
}

INLINE int4 columns_of(int item)
{
    return 4 * item + (int4)(0, 1, 2, 3);
}
