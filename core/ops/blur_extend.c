/* Margins of up to 127 pixels, for which tsr_pad_row() would cost more than the blur. */
#include "core/ops/blur_drivers.h"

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

/* Adds `left` pixels before and `right` pixels after the `inside` ones at `first`. */
TSR_INLINE void fill_margins(const tsr_blur_job *job, uint8_t *first, size_t inside, size_t left,
                             size_t right, size_t channels)
{
    uint8_t *end = first + inside * channels;
    if (job->border == TSR_BORDER_CONSTANT) {
        memset(first - left * channels, job->border_value, left * channels);
        memset(end, job->border_value, right * channels);
        return;
    }
    if (job->border != TSR_BORDER_REFLECT || inside == 1) {
        repeat(first - left * channels, first, left, channels);
        repeat(end, end - channels, right, channels);
        return;
    }
    /* A margin wider than the image goes on by reflecting the reflection. */
    for (size_t count = 0; left > 0; left -= count) {
        count = left < inside ? left : inside - 1;
        reverse(first - count * channels, first + channels, count, channels);
        first -= count * channels;
    }
    for (size_t count = 0; right > 0; right -= count) {
        count = right < inside ? right : inside - 1;
        reverse(end, end - (count + 1) * channels, count, channels);
        end += count * channels;
    }
}

void tsr_extend_blur_row(const tsr_blur_job *job, const uint8_t *row, int32_t x0, int32_t x1,
                         uint8_t *extended)
{
    const int32_t radius = job->width / 2;
    const int32_t start = tsr_max(x0 - radius, 0);
    const int32_t end = tsr_min(x1 + radius, job->source->width);
    const size_t left = (size_t)(start - (x0 - radius));
    const size_t right = (size_t)(x1 + radius - end);
    const size_t inside = (size_t)(end - start);
    const size_t channels = (size_t)job->channels;
    uint8_t *first = extended + left * channels;

    memcpy(first, row + start * job->channels, inside * channels);
    if (channels == 1)
        fill_margins(job, first, inside, left, right, 1);
    else if (channels == 3)
        fill_margins(job, first, inside, left, right, 3);
    else
        fill_margins(job, first, inside, left, right, 4);
}
