#include "tests/bench/peer.hpp"

namespace channels
{

Work extract(const bench &ours)
{
    const int channel = params_of<tsr_channel_params>(ours).channel;
    cv::Mat source = as_mat(ours.input), result = blank_like(ours.outputs[0]);
    return {[=]() mutable { cv::extractChannel(source, result, channel); },
            [=, &ours] { return largest_difference(as_mat(ours.outputs[0]), result) == 0; }};
}
OPENCV_PEER("extract-*", extract);

Work insert(const bench &ours)
{
    const int channel = params_of<tsr_channel_params>(ours).channel;
    cv::Mat source = as_mat(ours.input), color = as_mat(*ours.call.images[1]);
    cv::Mat result = color.clone();
    return {[=]() mutable { cv::insertChannel(source, result, channel); },
            [=] { return largest_difference(color, result) == 0; }};
}
OPENCV_PEER("insert-*", insert);

} // namespace channels
