/* What the parts of the benchmark program share. Peers need only bench.h. */
#ifndef TESTS_BENCH_MEASURE_H
#define TESTS_BENCH_MEASURE_H

#include "tests/bench/bench.h"

TSR_BEGIN_DECLS

typedef struct bench_settings {
    const char *picture;
    tsr_image rgb, gray;
    int32_t frame_height; /* where those are a job's strip; else 0 */
    tsr_context *painter; /* makes the inputs, so that their scratch does not count */
    int32_t margin;       /* as in catalog_call */
    tsr_backend backend;
    int32_t threads; /* what one thread is compared with */
    int32_t rounds;
    tsr_context *gpu;    /* NULL unless that is measured */
    const char *results; /* a folder for peers in other programs, or NULL */
} bench_settings;

/* A way to measure, which prints a table with a row for each case. */
typedef struct bench_mode {
    const char *name;
    const char *title; /* of its Markdown table; NULL if a script makes the table of its lines */
    int32_t width, height;
    void (*begin)(const bench_settings *settings); /* prints the titles of the columns */
    /* False if the sides of a comparison disagree. */
    bool (*measure)(catalog_row row, const bench_settings *settings);
    void (*end)(void); /* may be NULL */
} bench_mode;

extern const bench_mode bench_count, bench_time, bench_threads, bench_cliffs, bench_count_cliffs,
    bench_gpu;

/* Makes a case ready to run on a context, with outputs that hold `filler`. */
void bench_prepare(bench *self, catalog_row row, const bench_settings *settings,
                   tsr_context *context, uint8_t filler);

/* Does that on a context of its own, and runs the case once to warm it. */
void bench_open(bench *self, catalog_row row, const bench_settings *settings, int32_t threads);
void bench_close(bench *self);

/* Ends the program with the context's error text unless `status` is TSR_OK. */
void bench_require(const bench *self, tsr_status status);

/* For peers in other programs. If `folder` has a folder of the case's name, writes into it the
 * bytes of the case's first `output` and first `list`, and that list's `count`. */
void bench_save_results(const bench *self, const char *folder);

/* Makes such a folder, with all of the case's images and lists by their names. Its `index` has
 * lines "field NAME VALUE", "image NAME FORMAT WIDTH HEIGHT" and "list NAME LENGTH". */
void bench_save_case(const bench *self, const char *folder);

tsr_context *bench_open_gpu(const char *device, bool tunes);

/* Another library that does some of the cases. */
typedef struct bench_peer {
    const char *name;
    /* Gives the work, warmed; NULL if the peer lacks the case. */
    void *(*open)(const struct bench_peer *self, const char *case_name, const bench *ours);
    void (*run)(void *work);
    bool (*agrees)(void *work);
    void (*close)(void *work);
} bench_peer;

/* Peers that are linked in call this before main(). */
void bench_register_peer(const bench_peer *peer);

TSR_END_DECLS

#endif
