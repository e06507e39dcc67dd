#include "core/backend/kernels/bits.h"
#include "neon/neon.h"

TSR_INLINE uint64_t pack_word(const uint8_t *pixels, const uint8_t *mask)
{
    uint8x16_t unset[4];
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        unset[i] =
            vceqq_u8(vminq_u8(vld1q_u8(pixels + 16 * i), vld1q_u8(mask + 16 * i)), vdupq_n_u8(0));
    return ~simd_movemask64_u8x16(unset);
}

static void pack(const uint8_t *pixels, const uint8_t *mask, uint64_t *bits, size_t count)
{
    if (count < TSR_WORD_BITS) {
        tsr_scalar_bits.pack(pixels, mask, bits, count);
        return;
    }
    const size_t words = count / TSR_WORD_BITS;
    for (size_t i = 0; i < words; i++)
        bits[i] = pack_word(pixels + i * TSR_WORD_BITS, mask + i * TSR_WORD_BITS);
    const size_t rest = count % TSR_WORD_BITS;
    const size_t last = count - TSR_WORD_BITS;
    if (rest > 0)
        bits[words] = pack_word(pixels + last, mask + last) >> (TSR_WORD_BITS - rest);
}

TSR_INLINE void unpack_word(uint64_t word, uint8_t *pixels)
{
    uint8x16_t masks[4];
    simd_expand_bits64_u8x16(word, masks);
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        vst1q_u8(pixels + 16 * i, masks[i]);
}

static void unpack(const uint64_t *bits, uint8_t *pixels, size_t count)
{
    if (count < TSR_WORD_BITS) {
        tsr_scalar_bits.unpack(bits, pixels, count);
        return;
    }
    const size_t words = count / TSR_WORD_BITS;
    for (size_t i = 0; i < words; i++)
        unpack_word(bits[i], pixels + i * TSR_WORD_BITS);
    const size_t rest = count % TSR_WORD_BITS;
    if (rest > 0)
        unpack_word(bits[words - 1] >> rest | bits[words] << (TSR_WORD_BITS - rest),
                    pixels + count - TSR_WORD_BITS);
}

const tsr_bits_kernels NEON_GROUP(bits) = {.pack = pack, .unpack = unpack};
