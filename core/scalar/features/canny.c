#include "core/backend/kernels/canny.h"
#include "core/backend/kernels/bits.h"
#include "core/base/common.h"

#include <stdlib.h>

static void magnitude_l1(const int16_t *dx, const int16_t *dy, void *magnitudes, size_t count)
{
    for (size_t x = 0; x < count; x++)
        ((int16_t *)magnitudes)[x] = (int16_t)(abs(dx[x]) + abs(dy[x]));
}

static void magnitude_l2(const int16_t *dx, const int16_t *dy, void *magnitudes, size_t count)
{
    for (size_t x = 0; x < count; x++)
        ((int32_t *)magnitudes)[x] = dx[x] * dx[x] + dy[x] * dy[x];
}

TSR_INLINE int32_t magnitude_at(const void *row, ptrdiff_t x, bool l2)
{
    return l2 ? ((const int32_t *)row)[x] : ((const int16_t *)row)[x];
}

TSR_INLINE bool tops_its_neighbours(const tsr_ridge_input *input, ptrdiff_t x, bool l2)
{
    const int32_t m = magnitude_at(input->middle, x, l2);
    const int32_t across = abs(input->dx[x]);
    const int32_t down = abs(input->dy[x]);
    const int32_t shallow = across * TSR_TAN_22_5 >> 15;
    if (down <= shallow)
        return m > magnitude_at(input->middle, x - 1, l2) &&
               m >= magnitude_at(input->middle, x + 1, l2);
    if (down > shallow + 2 * across)
        return m > magnitude_at(input->above, x, l2) && m >= magnitude_at(input->below, x, l2);
    const ptrdiff_t lean = (input->dx[x] ^ input->dy[x]) < 0 ? -1 : 1;
    return m > magnitude_at(input->above, x - lean, l2) &&
           m > magnitude_at(input->below, x + lean, l2);
}

TSR_INLINE void find_ridges(const tsr_ridge_input *input, uint64_t *weak, uint64_t *strong,
                            size_t words, bool l2)
{
    for (size_t word = 0; word < words; word++) {
        weak[word] = strong[word] = 0;
        for (size_t bit = 0; bit < TSR_WORD_BITS; bit++) {
            const ptrdiff_t x = (ptrdiff_t)(word * TSR_WORD_BITS + bit);
            const int32_t m = magnitude_at(input->middle, x, l2);
            if (m > input->low && tops_its_neighbours(input, x, l2))
                (m > input->high ? strong : weak)[word] |= UINT64_C(1) << bit;
        }
    }
}

static void find_ridges_l1(const tsr_ridge_input *input, uint64_t *weak, uint64_t *strong,
                           size_t words)
{
    find_ridges(input, weak, strong, words, false);
}

static void find_ridges_l2(const tsr_ridge_input *input, uint64_t *weak, uint64_t *strong,
                           size_t words)
{
    find_ridges(input, weak, strong, words, true);
}

const tsr_canny_kernels tsr_scalar_canny = {
    .magnitude = {magnitude_l1, magnitude_l2},
    .find_ridges = {find_ridges_l1, find_ridges_l2},
};
