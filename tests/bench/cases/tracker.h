/* What the tracker's case and its peer agree on. The frames are the picture and, in outputs[0], a
 * moved copy, in turns. Before each, the oldest tracks are dropped, so that it has to top up. */
#ifndef TESTS_BENCH_CASES_TRACKER_H
#define TESTS_BENCH_CASES_TRACKER_H

enum {
    BENCH_TRACKS = 300,
    BENCH_DROPPED_TRACKS = 30
};

#endif
