#include "tests/bench/peer.hpp"

namespace pyramid
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), half = as_mat(ours.outputs[0]);
    cv::Mat theirs(half.size(), CV_8UC1);
    return {[=] { cv::pyrDown(source, theirs, {}, cv::BORDER_REPLICATE); },
            [=] { return largest_difference(half, theirs) == 0; }};
}
OPENCV_PEER("pyramid", prepare);

} // namespace pyramid
