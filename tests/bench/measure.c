/* The three ways to measure a case on the CPU. */
#include "tests/bench/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "tests/bench/qemu/marks.h"

const bench_peer *bench_linked_peer;

/* One side of a comparison. */
typedef struct contender {
    void (*run)(void *work);
    void *work;
    double median_ms;
} contender;

typedef struct our_work {
    const bench_case *entry;
    bench state;
} our_work;

static void run_ours(void *work)
{
    our_work *ours = work;
    bench_require(&ours->state, ours->entry->run(&ours->state));
}

static contender open_ours(our_work *ours, const bench_case *entry, const bench_settings *settings,
                           int32_t threads)
{
    ours->entry = entry;
    bench_open(&ours->state, entry, settings, threads);
    return (contender){.run = run_ours, .work = ours};
}

double bench_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The sides take turns, so that whatever else the machine does falls on all of them alike. */
static void race(bench *owner, contender *sides, size_t side_count, size_t rounds)
{
    double *times = bench_allocate(owner, side_count * rounds * sizeof(double));
    for (size_t round = 0; round < rounds; round++) {
        for (size_t side = 0; side < side_count; side++) {
            double start = bench_now_ms();
            sides[side].run(sides[side].work);
            times[side * rounds + round] = bench_now_ms() - start;
        }
    }
    for (size_t side = 0; side < side_count; side++) {
        qsort(times + side * rounds, rounds, sizeof(double), compare_times);
        sides[side].median_ms = times[side * rounds + rounds / 2];
    }
}

double bench_median_ms(bench *owner, void (*run)(void *work), void *work, size_t rounds)
{
    contender alone = {.run = run, .work = work};
    race(owner, &alone, 1, rounds);
    return alone.median_ms;
}

static double scratch_kb(const our_work *ours)
{
    return (double)tsr_context_scratch_bytes(ours->state.context) / 1024;
}

/* Tarsier on one thread, then the peer if it has the case. Gives the count of sides. */
static size_t open_sides(our_work *ours, const bench_case *entry, const bench_settings *settings,
                         contender sides[2])
{
    sides[0] = open_ours(ours, entry, settings, 1);
    const bench_peer *peer = bench_linked_peer;
    void *work = peer ? peer->open(entry->name, &ours->state) : NULL;
    if (!work)
        return 1;
    sides[1] = (contender){.run = peer->run, .work = work};
    return 2;
}

/* Ends the case's line, and tells whether the sides did the same work. */
static bool finish(our_work *ours, const contender *sides, size_t side_count)
{
    bool agree = true;
    if (side_count == 2) {
        agree = bench_linked_peer->agrees(sides[1].work);
        bench_linked_peer->close(sides[1].work);
    }
    puts(agree ? "" : "  RESULTS DIFFER");
    bench_close(&ours->state, ours->entry);
    return agree;
}

bool bench_count(const bench_case *entry, const bench_settings *settings)
{
    our_work ours;
    contender sides[2];
    size_t side_count = open_sides(&ours, entry, settings, sides);
    for (size_t side = 0; side < side_count; side++) {
        close(MARK_START);
        sides[side].run(sides[side].work);
        close(MARK_STOP);
    }
    printf("%s %.0f %g %zu", entry->name, (double)settings->gray.width * settings->gray.height,
           entry->target_instructions, side_count);
    return finish(&ours, sides, side_count);
}

bool bench_time(const bench_case *entry, const bench_settings *settings)
{
    our_work ours;
    contender sides[2];
    size_t side_count = open_sides(&ours, entry, settings, sides);
    race(&ours.state, sides, side_count, (size_t)settings->rounds);

    printf("%-24s %10.1f %10.3f", entry->name, scratch_kb(&ours), sides[0].median_ms);
    if (side_count == 2) {
        double speed_up = sides[1].median_ms / sides[0].median_ms, target = entry->target_speed_up;
        printf(" %10.3f %9.2f", sides[1].median_ms, speed_up);
        if (target > 0)
            printf(" %7.1f%s", target, speed_up < target ? "  missed" : "");
    }
    return finish(&ours, sides, side_count);
}

bool bench_threads(const bench_case *entry, const bench_settings *settings)
{
    our_work one, many;
    contender sides[2] = {open_ours(&one, entry, settings, 1),
                          open_ours(&many, entry, settings, settings->threads)};
    race(&one.state, sides, 2, (size_t)settings->rounds);
    printf("%-24s %10.3f %10.3f %9.2f %14.1f\n", entry->name, sides[0].median_ms,
           sides[1].median_ms, sides[0].median_ms / sides[1].median_ms,
           scratch_kb(&many) / settings->threads);
    bench_close(&many.state, entry);
    bench_close(&one.state, entry);
    return true;
}
