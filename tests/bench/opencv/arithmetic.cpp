#include "tests/bench/peer.hpp"

namespace absdiff
{

Work prepare(const bench &ours)
{
    cv::Mat a = as_mat(ours.input), b = as_mat(*ours.call.images[1]),
            result = as_mat(ours.outputs[0]), theirs = blank_like(ours.outputs[0]);
    return {[=] { cv::absdiff(a, b, theirs); },
            [=] { return largest_difference(result, theirs) == 0; }};
}
OPENCV_PEER("absdiff-*", prepare);

} // namespace absdiff
