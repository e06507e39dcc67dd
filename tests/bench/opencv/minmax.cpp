#include "tests/bench/peer.hpp"

namespace minmax
{

struct Found {
    double values[2];
    cv::Point firsts[2];
};

bool agree(const bench &ours, const Found &theirs)
{
    const auto *extremes = items_of<tsr_extremes>(ours);
    for (size_t i = 0; i < 2; i++) {
        const auto *first = items_of<tsr_point>(ours, 1 + i);
        if (first && cv::Point(first->x, first->y) != theirs.firsts[i])
            return false;
    }
    return extremes->min == theirs.values[0] && extremes->max == theirs.values[1];
}

// OpenCV gives only the first location of each extreme, and no count.
Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input);
    cv::Mat mask = ours.call.images[1] ? as_mat(*ours.call.images[1]) : cv::Mat();
    auto found = std::make_shared<Found>();
    cv::Point *first_min = ours.call.lists[1].is_used ? &found->firsts[0] : nullptr;
    cv::Point *first_max = ours.call.lists[2].is_used ? &found->firsts[1] : nullptr;
    return {[=] {
                cv::minMaxLoc(source, &found->values[0], &found->values[1], first_min, first_max,
                              mask);
            },
            [=, &ours] { return agree(ours, *found); }};
}
OPENCV_PEER("minmax-*", prepare);

} // namespace minmax
