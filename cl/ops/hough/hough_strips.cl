/* The points as walks read them. core/backend/jobs/hough_segments.h has the terms. */

#define POSITION_ONE 65536
#define BLOCK_STEPS 8
#define LEAST_HITS 3
#define STRIP_MARGIN 16
#define BLOCK_REACH 9 /* no block that starts farther outside the image has a hit */

/* The `walk` of hough_segments.c. */
typedef struct hough_walk {
    long origin, half_spacing;
    int slope, gap_steps, steep;
} hough_walk;

/* For one orientation: strips 16 pixels wide that overlap by half, so that the steps of a block are
 * one vector. Bit i of words[j * stride + a] is edge(a, 8j + i - STRIP_MARGIN). */
typedef struct strips {
    global ushort *words;
    int stride;
    int length, breadth; /* of the image, along a and b */
} strips;

/* A `map` is the image's width and height, and the word at which the steep strips start. */
INLINE strips strips_of(global ushort *words, int4 map, bool steep)
{
    const int length = steep ? map.y : map.x;
    return (strips){words + (steep ? map.z : 0), (length + BLOCK_STEPS - 1) & -BLOCK_STEPS, length,
                    steep ? map.x : map.y};
}

INLINE long block_position(const hough_walk *walk, int k)
{
    return walk->origin + (long)walk->slope * (k * BLOCK_STEPS);
}

/* `thresholds` has an entry for each tile of 16x16 pixels. */
INLINE int threshold_at(global const uchar *thresholds, int4 map, const hough_walk *walk, int k)
{
    const int b = (int)(block_position(walk, k) >> 16);
    const int2 pixel = walk->steep ? (int2)(b, k * BLOCK_STEPS) : (int2)(k * BLOCK_STEPS, b);
    const int2 tile = clamp(pixel, (int2)0, map.xy - 1) >> 4;
    return thresholds[tile.y * ((map.x + 15) >> 4) + tile.x];
}
