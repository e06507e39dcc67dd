#include "tests/bench/peer.hpp"

namespace fast
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input);
    auto theirs = std::make_shared<std::vector<cv::KeyPoint>>();
    return {[=] { cv::FAST(source, *theirs, 20); },
            [=, &ours] { return theirs->size() == stored(ours); }};
}
OPENCV_PEER("fast", prepare);

} // namespace fast
