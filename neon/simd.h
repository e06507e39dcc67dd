/* NEON for every CPU: native on AArch64 and ARMv7, through SIMDe on x86-64.
 *
 * The helpers in simd/ stand in where ARMv7 lacks an intrinsic or SIMDe maps one badly, which is so
 * for nearly all that take or give half a vector. Those that serve one kernel lie beside it, in
 * NAME_simd.h. No other code knows which CPU it is compiled for. docs/simd.md lists them all. */
#ifndef TARSIER_NEON_SIMD_H
#define TARSIER_NEON_SIMD_H

#include "core/base/common.h"

#if defined(__aarch64__)
#define SIMD_AARCH64 1
#include <arm_neon.h>
#elif defined(__arm__)
#define SIMD_ARMV7 1
#include <arm_neon.h>
#else
#define SIMD_X86 1
#include "neon/simd/simde.h"
#endif

/* Helpers that widen take a constant `half`: 0 for the low lanes, 1 for the high ones. */
#define SIMD_FOR_EACH_HALF(half) \
    TSR_UNROLL                   \
    for (size_t half = 0; (half) < 2; (half)++) /* NOLINT(bugprone-macro-parentheses) */

/* Moves a pointer on. On Arm it hides from the compiler that several pointers move together, or it
 * would address them all by one index, and so lose paired loads and the free increments. */
#ifdef SIMD_X86
#define SIMD_ADVANCE(pointer, count) ((pointer) += (count))
#else
#define SIMD_ADVANCE(pointer, count) \
    do {                             \
        __asm__("" : "+r"(pointer)); \
        (pointer) += (count);        \
    } while (0)
#endif

/* The same straight after a load that has no form with an offset, such as ld3, and takes the step
 * as its own. */
#define SIMD_POST_INCREMENT(pointer, count) \
    do {                                    \
        (pointer) += (count);               \
        SIMD_ADVANCE(pointer, 0);           \
    } while (0)

/* Moves a pointer past a vector that was just loaded or stored, among others in a row. ARMv7 has no
 * offsets for those, but takes the step for nothing; the others do better with offsets. */
#ifdef SIMD_ARMV7
#define SIMD_PASS_BYTES(pointer, bytes)           \
    do {                                          \
        (pointer) += (bytes) / sizeof *(pointer); \
        __asm__ volatile("" : "+r"(pointer));     \
    } while (0)
#else
#define SIMD_PASS_BYTES(pointer, bytes) ((pointer) += (bytes) / sizeof *(pointer))
#endif
#define SIMD_PASS_VECTOR(pointer) SIMD_PASS_BYTES(pointer, SIMD_FULL_BYTES)

/* Asks for the memory `bytes` past `at`, whether or not that exists. The prefetchers of x86 stop at
 * each page's end; Arm's are left to themselves. */
TSR_INLINE void simd_prefetch(const void *at, ptrdiff_t bytes)
{
#ifdef SIMD_X86
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    __builtin_prefetch((const void *)((uintptr_t)at + (uintptr_t)bytes));
#else
    (void)at;
    (void)bytes;
#endif
}

/* The same for a place that is about to be written, or the stores would queue up behind it. */
TSR_INLINE void simd_prefetch_for_store(const void *at)
{
    simd_prefetch(at, 1024);
}

/* The same for the row that lies as far below `row` as `earlier` lies above it. */
TSR_INLINE void simd_prefetch_next_row(const void *earlier, const void *row)
{
    simd_prefetch(row, (ptrdiff_t)((uintptr_t)row - (uintptr_t)earlier));
}

/* The same for a scan, a few pages ahead. */
TSR_INLINE void simd_prefetch_pages(const void *at, size_t pages)
{
    simd_prefetch(at, (ptrdiff_t)pages * 4096);
}

#include "neon/simd/bits.h"
#include "neon/simd/widen.h"

/* These build on widen.h. */
#include "neon/simd/interleave.h"
#include "neon/simd/multiply.h"
#include "neon/simd/narrow.h"
#include "neon/simd/table.h"

/* And this on all of them. */
#include "neon/simd/full.h"

/* And these on full.h, in this order. */
#include "neon/simd/float.h"
#include "neon/simd/lanes.h"
#include "neon/simd/reduce.h"

#endif
