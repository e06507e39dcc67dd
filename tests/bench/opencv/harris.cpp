#include "tests/bench/peer.hpp"

namespace harris
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), scores(source.size(), CV_32F);
    const auto &params = params_of<tsr_harris_params>(ours);
    return {[=]() mutable {
                cv::cornerHarris(source, scores, params.block, params.gradient, 0.04,
                                 cv::BORDER_REPLICATE);
            },
            [=, &ours] {
                return largest_difference(as_mat(ours.outputs[0]), scores) <= 1e-5 * peak(scores);
            }};
}
OPENCV_PEER("harris-*[357]", prepare);

} // namespace harris
