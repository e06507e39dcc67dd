#include "tests/bench/peer.hpp"

namespace orient
{

Work prepare(const bench &ours)
{
    const bool flips = params_of<tsr_orient_params>(ours).orientation == TSR_FLIP_H;
    cv::Mat source = as_mat(ours.input), result = blank_like(ours.outputs[0]);
    return {[=]() mutable {
                if (flips)
                    cv::flip(source, result, 1);
                else
                    cv::rotate(source, result, cv::ROTATE_90_CLOCKWISE);
            },
            [=, &ours] { return largest_difference(as_mat(ours.outputs[0]), result) == 0; }};
}
OPENCV_PEER("orient-*[!2]", prepare); // all but NV12

} // namespace orient
