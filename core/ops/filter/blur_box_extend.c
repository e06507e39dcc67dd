/* Margins of up to 127 pixels, for which tsr_pad_row() would cost more than the blur. */
#include "core/ops/filter/blur_drivers.h"

enum {
    WORD = sizeof(uint64_t)
};

/* Writes `count` pixels in the opposite order. */
TSR_INLINE void reverse(uint8_t *to, const uint8_t *from, size_t count, size_t channels)
{
    if (channels == 1 && count >= WORD) {
        for (size_t next = 0; next < count; next += WORD) {
            const size_t x = next < count - WORD ? next : count - WORD;
            uint64_t word = 0;
            memcpy(&word, from + count - WORD - x, WORD);
            word = __builtin_bswap64(word);
            memcpy(to + x, &word, WORD);
        }
        return;
    }
    for (size_t x = 0; x < count; x++)
        memcpy(to + x * channels, from + (count - 1 - x) * channels, channels);
}

TSR_INLINE void repeat(uint8_t *to, const uint8_t *pixel, size_t count, size_t channels)
{
    if (channels == 1) {
        memset(to, *pixel, count);
        return;
    }
    uint8_t own[4];
    memcpy(own, pixel, channels);
    for (size_t x = 0; x < count; x++)
        memcpy(to + x * channels, own, channels);
}

/* Adds `margin` pixels on each side of the `width` at `first`. */
TSR_INLINE void fill_margins(const tsr_blur_job *job, uint8_t *first, size_t width, size_t margin,
                             size_t channels)
{
    uint8_t *end = first + width * channels;
    if (job->border == TSR_BORDER_CONSTANT) {
        memset(first - margin * channels, job->border_value, margin * channels);
        memset(end, job->border_value, margin * channels);
        return;
    }
    if (job->border == TSR_BORDER_REPLICATE || width == 1) {
        repeat(first - margin * channels, first, margin, channels);
        repeat(end, end - channels, margin, channels);
        return;
    }
    /* A margin wider than the image goes on by reflecting the reflection. */
    while (margin > 0) {
        const size_t count = margin < width ? margin : width - 1;
        reverse(first - count * channels, first + channels, count, channels);
        reverse(end, end - (count + 1) * channels, count, channels);
        first -= count * channels;
        end += count * channels;
        margin -= count;
    }
}

void tsr_extend_box_row(const tsr_blur_job *job, const uint8_t *row, uint8_t *extended)
{
    const size_t width = (size_t)job->source->width;
    const size_t channels = (size_t)job->channels;
    /* The window of an undefined border reaches exactly to the image's sides. */
    if (job->border == TSR_BORDER_UNDEFINED) {
        memcpy(extended, row, width * channels);
        return;
    }
    const size_t margin = (size_t)job->width / 2;
    uint8_t *first = extended + margin * channels;
    memcpy(first, row, width * channels);
    if (channels == 1)
        fill_margins(job, first, width, margin, 1);
    else if (channels == 3)
        fill_margins(job, first, width, margin, 3);
    else
        fill_margins(job, first, width, margin, 4);
}
