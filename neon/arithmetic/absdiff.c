#include "core/backend/kernels/absdiff.h"
#include "neon/neon.h"

/* Loading several vectors before storing any lets the compiler pair the loads and the stores. */
enum {
    VECTORS = 8
};

static void absdiff_u8(const void *const *sources, void *destination, size_t count,
                       const void *constants)
{
    const uint8_t *a = sources[0];
    const uint8_t *b = sources[1];
    uint8_t *result = destination;
    for (; count >= 16 * VECTORS; count -= 16 * VECTORS) {
        uint8x16_t differences[VECTORS];
        TSR_UNROLL
        for (size_t i = 0; i < VECTORS; i++, a += 16, b += 16)
            differences[i] = vabdq_u8(vld1q_u8(a), vld1q_u8(b));
        TSR_UNROLL
        for (size_t i = 0; i < VECTORS; i++, result += 16)
            vst1q_u8(result, differences[i]);
    }
    for (; count >= 16; count -= 16, a += 16, b += 16, result += 16)
        vst1q_u8(result, vabdq_u8(vld1q_u8(a), vld1q_u8(b)));
    tsr_scalar_absdiff.u8((const void *[]){a, b}, result, count, constants);
}

static void absdiff_u16(const void *const *sources, void *destination, size_t count,
                        const void *constants)
{
    const uint16_t *a = sources[0];
    const uint16_t *b = sources[1];
    uint16_t *result = destination;
    for (; count >= 8; count -= 8, a += 8, b += 8, result += 8)
        vst1q_u16(result, vabdq_u16(vld1q_u16(a), vld1q_u16(b)));
    tsr_scalar_absdiff.u16((const void *[]){a, b}, result, count, constants);
}

const tsr_absdiff_kernels NEON_GROUP(absdiff) = {.u8 = absdiff_u8, .u16 = absdiff_u16};
