#include "tests/bench/sides.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "tests/bench/qemu/marks.h"

static void run_ours(void *work)
{
    bench *ours = work;
    bench_require(ours, catalog_run(&ours->call));
}

bench_side bench_open_side(bench *ours, catalog_row row, const bench_settings *settings,
                           int32_t threads)
{
    bench_open(ours, row, settings, threads);
    const bool stays = threads == 1 && settings->backend != TSR_BACKEND_OPENCL;
    return (bench_side){.run = run_ours, .work = ours, .stays_on_caller = stays};
}

static double read_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double bench_now_ms(void)
{
    return read_ms(CLOCK_MONOTONIC);
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double time_call(const bench_side *side, bool rewarms, clockid_t clock)
{
    if (rewarms)
        side->run(side->work);
    const double start = read_ms(clock);
    side->run(side->work);
    return read_ms(clock) - start;
}

void bench_race(bench_side *sides, size_t side_count, int32_t rounds, bool rewarms)
{
    const size_t each = (size_t)rounds;
    double *times = calloc(side_count * each, sizeof *times);
    if (!times)
        errx(1, "no memory for %d rounds", rounds);
    clockid_t clock = CLOCK_THREAD_CPUTIME_ID;
    for (size_t side = 0; side < side_count; side++)
        if (!sides[side].stays_on_caller)
            clock = CLOCK_MONOTONIC;
    for (size_t round = 0; round < each; round++) {
        for (size_t side = 0; side < side_count; side++)
            times[side * each + round] =
                sides[side].work ? time_call(&sides[side], rewarms, clock) : 0;
    }
    for (size_t side = 0; side < side_count; side++) {
        qsort(times + side * each, each, sizeof *times, compare_times);
        sides[side].median_ms = times[side * each + each / 2];
    }
    free(times);
}

void bench_count_side(const bench_side *side, const tsr_image *picture)
{
    if (side->work) {
        close(MARK_START);
        side->run(side->work);
        close(MARK_STOP);
    }
    printf("\t%.0f", side->work ? (double)picture->width * picture->height : 0);
}
