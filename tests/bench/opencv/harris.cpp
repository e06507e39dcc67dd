#include "tests/bench/peer.hpp"

namespace harris
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), scores(source.size(), CV_32F);
    int block = ours.argument / 10, gradient = ours.argument % 10;
    return {[=]() mutable {
                cv::cornerHarris(source, scores, block, gradient, 0.04, cv::BORDER_REPLICATE);
            },
            [=, &ours] {
                return largest_difference(as_mat(ours.outputs[0]), scores) <= 1e-5 * peak(scores);
            }};
}
OPENCV_PEER("harris-*", prepare);

} // namespace harris
