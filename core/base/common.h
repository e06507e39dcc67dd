/* Small things that every part of the library uses. */
#ifndef TARSIER_CORE_BASE_COMMON_H
#define TARSIER_CORE_BASE_COMMON_H

#include <tarsier/status.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Fast math changes Tarsier's results: end the flags with -fno-fast-math -ffp-contract=off"
#endif

/* For a function whose constant arguments must fold away in each caller. */
#define TSR_INLINE static inline __attribute__((always_inline))

/* Before a loop with a small constant count, so that its arrays become registers. Given a number,
 * clang would unroll by it before inlining has made the count known. But with the checks of
 * UBSan in a loop, its full unrolling can take twenty minutes for one file. */
#ifndef __clang__
#define TSR_UNROLL _Pragma("GCC unroll 16")
#elif __has_feature(undefined_behavior_sanitizer)
#define TSR_UNROLL
#else
#define TSR_UNROLL _Pragma("clang loop unroll(full)")
#endif

#define TSR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the calling function unless `call` gives TSR_OK. */
#define TSR_TRY(call)                    \
    do {                                 \
        const tsr_status tried = (call); \
        if (tried != TSR_OK)             \
            return tried;                \
    } while (0)

/* Records the cause for the thread and in `error`, which may be NULL, and evaluates to `status`. */
#define TSR_FAIL(error, status, ...) (tsr_set_error((error), __VA_ARGS__), (status))

#define TSR_NO_CONTEXT TSR_FAIL(NULL, TSR_ERROR_INVALID, "context is NULL")

__attribute__((cold, format(printf, 2, 3))) void tsr_set_error(tsr_error *error, const char *format,
                                                               ...);

static inline int32_t tsr_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t tsr_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t tsr_clamp(int32_t value, int32_t low, int32_t high)
{
    return tsr_min(tsr_max(value, low), high);
}

static inline int32_t tsr_divide_up(int32_t value, int32_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline int32_t tsr_round_up(int32_t value, int32_t multiple)
{
    return tsr_divide_up(value, multiple) * multiple;
}

#endif
