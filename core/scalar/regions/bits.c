#include "core/backend/kernels/bits.h"
#include "core/base/common.h"

static void pack(const uint8_t *pixels, const uint8_t *mask, uint64_t *bits, size_t count)
{
    for (size_t start = 0; start < count; start += TSR_WORD_BITS) {
        uint64_t word = 0;
        for (size_t i = 0; i < TSR_WORD_BITS && start + i < count; i++)
            word |= (uint64_t)(pixels[start + i] && mask[start + i]) << i;
        bits[start / TSR_WORD_BITS] = word;
    }
}

static void unpack(const uint64_t *bits, uint8_t *pixels, size_t count)
{
    for (size_t x = 0; x < count; x++)
        pixels[x] = bits[x / TSR_WORD_BITS] >> x % TSR_WORD_BITS & 1 ? UINT8_MAX : 0;
}

const tsr_bits_kernels tsr_scalar_bits = {.pack = pack, .unpack = unpack};
