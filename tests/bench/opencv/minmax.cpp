#include "tests/bench/peer.hpp"

namespace minmax
{

struct Found {
    double values[2];
    cv::Point firsts[2];
};

bool agree(const bench &ours, const Found &theirs)
{
    const auto *extremes = static_cast<const tsr_extremes *>(ours.state);
    const auto *lists = static_cast<const tsr_occurrences *>(ours.list);
    for (int i = 0; lists && i < 2; i++) {
        if (cv::Point(lists[i].locations[0].x, lists[i].locations[0].y) != theirs.firsts[i])
            return false;
    }
    return extremes->min == theirs.values[0] && extremes->max == theirs.values[1];
}

// OpenCV gives only the first location of each extreme, and no count.
Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input);
    cv::Mat mask = ours.outputs[0].width ? as_mat(ours.outputs[0]) : cv::Mat();
    auto found = std::make_shared<Found>();
    cv::Point *first_min = ours.list ? &found->firsts[0] : nullptr;
    cv::Point *first_max = ours.list ? &found->firsts[1] : nullptr;
    return {[=] {
                cv::minMaxLoc(source, &found->values[0], &found->values[1], first_min, first_max,
                              mask);
            },
            [=, &ours] { return agree(ours, *found); }};
}
OPENCV_PEER("minmax-*", prepare);

} // namespace minmax
