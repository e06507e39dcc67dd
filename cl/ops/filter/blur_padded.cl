/* Reading the padded copy of the source that blur.cl makes. In it the window of the result's sample
 * (i, y) starts at the sample (i, y), so no kernel meets a border. The widths of the planes between
 * the passes count samples. */

/* The word `index` of the bytes that start at `offset` of a row. Reads the word after it too. */
INLINE uint word_from(global const uint *row, uint offset, int index)
{
    global const uint *words = row + offset / 4 + index;
    return (uint)(upsample(words[1], words[0]) >> 8 * (offset % 4));
}

INLINE uint4 bytes_of(uint word)
{
    return (uint4)(word, word >> 8, word >> 16, word >> 24) & 0xFF;
}

INLINE uint8 samples_from(global const uint *row, uint offset)
{
    return (uint8)(bytes_of(word_from(row, offset, 0)), bytes_of(word_from(row, offset, 1)));
}

INLINE uint word_of(uint4 bytes)
{
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

INLINE uint8 halves_of(uint4 words)
{
    return (uint8)(words & 0xFFFF, words >> 16).s04152637;
}

/* What the last pass of every filter takes first. */
#define RESULT_ARGUMENTS PLANE_ARGUMENT(destination), PLANE_ARGUMENT(source), int keeps_alpha
#define RESULT                                         \
    {                                                  \
        PLANE(destination), PLANE(source), keeps_alpha \
    }

typedef struct result_rows {
    plane destination, source;
    int keeps_alpha;
} result_rows;

/* Stores the 8 samples of an item, which are 0 to 255. */
INLINE void store_samples(result_rows result, int item, int y, uint8 samples)
{
    uint2 words = (uint2)(word_of(samples.lo), word_of(samples.hi));
    if (result.keeps_alpha)
        words = bitselect(words, ROW(uint2, result.source, y)[item], (uint2)0xFF000000u);
    ROW(uint2, result.destination, y)[item] = words;
}
