// The peers' side of the benchmark cases. The files of opencv/, acl/ and apriltag/ are compiled as
// one unit, so each keeps to a namespace named for its operation.
#ifndef TESTS_BENCH_PEER_HPP
#define TESTS_BENCH_PEER_HPP

#include <functional>

#include "tests/bench/bench.h"
#include "tests/bench/jobs.h"
#include "tests/conformance/opencv.hpp"

// `run` is called once before it is timed, so outputs that it captures are allocated by then.
// `agrees` tells whether its results and the case's show that both did the same work.
struct Work {
    std::function<void()> run;
    std::function<bool()> agrees;
};

using Prepare = Work (*)(const bench &ours);

// Makes a function a library's peer of the cases whose names match a shell pattern. The first match
// counts.
bool register_peer(const char *library, const char *pattern, Prepare prepare) noexcept;

#define OPENCV_PEER(pattern, prepare) \
    const bool prepare##_is_registered = register_peer("OpenCV " CV_VERSION, pattern, prepare)

// The case's struct of parameters, and the items of one of its lists; null if that is left out.
template <typename Params> const Params &params_of(const bench &ours)
{
    return *static_cast<const Params *>(ours.call.params[0]);
}

template <typename Item> Item *items_of(const bench &ours, size_t list = 0)
{
    return static_cast<Item *>(ours.call.lists[list].items);
}

inline size_t stored(const bench &ours, size_t list = 0)
{
    return ours.call.lists[list].count.stored;
}

inline cv::Mat blank_like(const tsr_image &image)
{
    return cv::Mat::zeros(image.height, image.width, as_mat(image).type());
}

// Shows `see` a job's lead-in, and gives a function that shows it the next frame.
inline std::function<void()> play(const bench &ours,
                                  const std::function<void(const cv::Mat &frame)> &see)
{
    size_t step = 0;
    for (; step < job_lead_in(&ours.call); step++)
        see(as_mat(job_frame(&ours.call, step)));
    return [=, &ours]() mutable { see(as_mat(job_frame(&ours.call, step++))); };
}

// Whether Tarsier found the tags with these ids, and at least one.
inline bool has_tags(const bench &ours, const std::vector<int> &ids)
{
    const auto *tags = items_of<tsr_tag>(ours);
    std::vector<int> own;
    std::transform(tags, tags + stored(ours), std::back_inserter(own),
                   [](const tsr_tag &tag) { return tag.id; });
    return !ids.empty() && std::is_permutation(own.begin(), own.end(), ids.begin(), ids.end());
}

#endif
