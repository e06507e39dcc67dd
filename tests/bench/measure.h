/* What the parts of the benchmark program share. Cases need only bench.h. */
#ifndef TESTS_BENCH_MEASURE_H
#define TESTS_BENCH_MEASURE_H

#include "tests/bench/bench.h"

TSR_BEGIN_DECLS

typedef struct bench_settings {
    tsr_image rgb, gray;
    tsr_backend backend;
    int32_t threads; /* what one thread is compared with */
    int32_t rounds;
    tsr_context *gpu; /* for bench_gpu() */
} bench_settings;

/* The registered cases; NULL after the last. */
const bench_case *bench_case_at(size_t index);

/* Sets a case up on a context of its own, and runs it once to warm it. */
void bench_open(bench *self, const bench_case *entry, const bench_settings *settings,
                int32_t threads);
void bench_close(bench *self, const bench_case *entry);

/* A copy, for free(), of all that bench_allocate() has given; and the way back. */
uint8_t *bench_snapshot(const bench *self, size_t *bytes);
void bench_restore(bench *self, const uint8_t *snapshot);

double bench_now_ms(void);
double bench_median_ms(bench *owner, void (*run)(void *work), void *work, size_t rounds);

tsr_context *bench_open_gpu(const char *device, bool tunes);

/* Each measures one case and prints a line. False if the two sides of a comparison disagree. */
bool bench_count(const bench_case *entry, const bench_settings *settings);
bool bench_time(const bench_case *entry, const bench_settings *settings);
bool bench_threads(const bench_case *entry, const bench_settings *settings);
bool bench_gpu(const bench_case *entry, const bench_settings *settings);

/* Another library that does some of the cases. */
typedef struct bench_peer {
    const char *name;
    void *(*open)(const char *case_name, const bench *ours); /* warmed; NULL if it lacks the case */
    void (*run)(void *work);
    bool (*agrees)(void *work);
    void (*close)(void *work);
} bench_peer;

/* NULL unless a peer is linked in, which then sets it before main(). */
extern const bench_peer *bench_linked_peer;

TSR_END_DECLS

#endif
