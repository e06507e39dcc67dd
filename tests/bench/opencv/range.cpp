#include "tests/bench/peer.hpp"

namespace range
{

Work prepare(const bench &ours)
{
    const auto &params = params_of<tsr_in_range_params>(ours);
    cv::Scalar low(params.low[0], params.low[1], params.low[2]);
    cv::Scalar high(params.high[0], params.high[1], params.high[2]);
    bool is_hsv = params.channels == TSR_CHANNELS_HSV;
    cv::Mat source = as_mat(ours.input), hsv, result = blank_like(ours.outputs[0]);
    return {[=]() mutable {
                if (is_hsv)
                    cv::cvtColor(source, hsv, cv::COLOR_RGB2HSV);
                cv::inRange(is_hsv ? hsv : source, low, high, result);
            },
            // OpenCV rounds hue and saturation through tables, which moves a few across a bound.
            [=, &ours] {
                return cv::mean(as_mat(ours.outputs[0]) != result)[0] / 255 <= (is_hsv ? 0.01 : 0);
            }};
}
OPENCV_PEER("range-[!n]*", prepare);

} // namespace range
