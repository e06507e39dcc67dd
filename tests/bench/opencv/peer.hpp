// OpenCV's side of the benchmark cases. The files of this folder are compiled as one unit, so each
// keeps to a namespace named for its operation.
#ifndef TESTS_BENCH_OPENCV_PEER_HPP
#define TESTS_BENCH_OPENCV_PEER_HPP

#include <functional>

#include "tests/bench/bench.h"
#include "tests/conformance/opencv.hpp"

// `run` is called once before it is timed, so outputs that it captures are allocated by then.
// `agrees` tells whether its results and the case's show that both did the same work.
struct Work {
    std::function<void()> run;
    std::function<bool()> agrees;
};

using Prepare = Work (*)(const bench &ours);

bool register_peer(const char *pattern, Prepare prepare) noexcept;

// Makes a function the peer of the cases whose names match a shell pattern. The first match counts.
#define BENCH_PEER(pattern, prepare) \
    const bool prepare##_is_registered = register_peer(pattern, prepare)

#endif
