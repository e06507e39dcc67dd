/* What every vector kernel's file includes. This folder is compiled once for each CPU path, with
 * TSR_NEON_PREFIX set to keep the paths' tables apart. */
#ifndef TARSIER_NEON_NEON_H
#define TARSIER_NEON_NEON_H

#include "core/base/common.h"
#include "neon/simd.h"

#define NEON_PASTE(prefix, name) prefix##name
#define NEON_EXPAND(prefix, name) NEON_PASTE(prefix, name)

/* The name under which this path defines a group of kernels. */
#define NEON_GROUP(name) NEON_EXPAND(TSR_NEON_PREFIX, name)

/* Runs `step`, which handles `width` items from `x`, over count >= width items. The last step
 * overlaps the one before instead of leaving a tail, so a step must not read what it writes
 * at `x`. There are exactly count / width steps, rounded up, in order. */
#define NEON_COVER(x, count, width, step)                             \
    do {                                                              \
        const size_t last_start = (count) - (width);                  \
        for (size_t x = 0; (x) < last_start;                          \
             (x) += (width)) /* NOLINT(bugprone-macro-parentheses) */ \
            (step);                                                   \
        const size_t x = last_start;                                  \
        (step);                                                       \
    } while (0)

/* The same steps for a loop whose body is too long to have twice: where the one after that at `x`
 * starts, which is `count` after the last. */
static inline size_t neon_next_step(size_t x, size_t width, size_t count)
{
    return x + width < count && x + 2 * width > count ? count - width : x + width;
}

#endif
