/* The sides of a comparison, and how they are timed or counted. */
#ifndef TESTS_BENCH_SIDES_H
#define TESTS_BENCH_SIDES_H

#include "tests/bench/measure.h"

typedef struct bench_side {
    void (*run)(void *work);
    void *work;           /* NULL for a peer that lacks the case */
    bool stays_on_caller; /* no other thread and no device works for it */
    double median_ms;
} bench_side;

/* bench_open() as a side. */
bench_side bench_open_side(bench *ours, catalog_row row, const bench_settings *settings,
                           int32_t threads);

double bench_now_ms(void);

/* Sets the medians. The sides take turns, so that whatever else the machine does falls on all of
 * them alike. With `rewarms`, each timed call follows another, for sides that share no data.
 * If all stay on the caller, the clock is its CPU time, to which other programs add nothing. */
void bench_race(bench_side *sides, size_t side_count, int32_t rounds, bool rewarms);

/* Runs a side between the plugin's marks, and prints its cell for qemu/count.py: a tab and its
 * pixels, which are 0 if it has no work. */
void bench_count_side(const bench_side *side, const tsr_image *picture);

#endif
