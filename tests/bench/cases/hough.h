/* The least votes of the Hough cases, which grow with the picture. */
#ifndef TESTS_BENCH_CASES_HOUGH_H
#define TESTS_BENCH_CASES_HOUGH_H

#include "tests/bench/bench.h"

static inline int32_t bench_segment_votes(const bench *self)
{
    return self->input.height > 1080 ? 800 : 80;
}

static inline int32_t bench_line_votes(const bench *self)
{
    if (self->input.height <= 480)
        return 150;
    return self->input.height > 1080 ? 800 : 400;
}

#endif
