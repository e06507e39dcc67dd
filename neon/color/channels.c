/* A step reaches to just before its next sample, so the row's last is copied by itself. */
#include "core/backend/kernels/channels.h"
#include "neon/neon.h"

#include <string.h>

enum {
    STEP = 16
};

static void extract(const uint8_t *channel, size_t step, uint8_t *samples, size_t count)
{
    if (count <= STEP) {
        tsr_scalar_channels.extract(channel, step, samples, count);
        return;
    }
    const size_t last = count - 1;
    if (step == 1)
        memcpy(samples, channel, last);
    else if (step == 2)
        NEON_COVER(x, last, STEP, vst1q_u8(samples + x, simd_load2_u8x16(channel + 2 * x).val[0]));
    else if (step == 3)
        NEON_COVER(x, last, STEP, vst1q_u8(samples + x, simd_load3_u8x16(channel + 3 * x).val[0]));
    else
        NEON_COVER(x, last, STEP, vst1q_u8(samples + x, simd_load4_u8x16(channel + 4 * x).val[0]));
    samples[last] = channel[last * step];
}

TSR_INLINE void insert_step(const uint8_t *samples, uint8_t *channel, size_t step)
{
    const uint8x16_t v = vld1q_u8(samples);
    if (step == 2) {
        const uint8x16_t other = simd_load2_u8x16(channel).val[1];
        SIMD_FOR_EACH_HALF (half)
            vst1q_u8(channel + 16 * half, simd_zip_u8x16(v, other, half));
    } else if (step == 3) {
        const uint8x16x3_t old = simd_load3_u8x16(channel);
        simd_store3_u8x16(channel, v, old.val[1], old.val[2]);
    } else {
        const uint8x16x4_t old = simd_load4_u8x16(channel);
        simd_store4_u8x16(channel, v, old.val[1], old.val[2], old.val[3]);
    }
}

/* Inserting twice changes nothing, so steps may overlap. */
static void insert(const uint8_t *samples, uint8_t *channel, size_t step, size_t count)
{
    if (count <= STEP) {
        tsr_scalar_channels.insert(samples, channel, step, count);
        return;
    }
    const size_t last = count - 1;
    if (step == 1)
        memcpy(channel, samples, last);
    else if (step == 2)
        NEON_COVER(x, last, STEP, insert_step(samples + x, channel + 2 * x, 2));
    else if (step == 3)
        NEON_COVER(x, last, STEP, insert_step(samples + x, channel + 3 * x, 3));
    else
        NEON_COVER(x, last, STEP, insert_step(samples + x, channel + 4 * x, 4));
    channel[last * step] = samples[last];
}

const tsr_channels_kernels NEON_GROUP(channels) = {.extract = extract, .insert = insert};
