#include "tests/bench/peer.hpp"

namespace arithmetic
{

// `call` gets the case's first two images, and one for the result.
template <typename Call> Work on_two(const bench &ours, Call call, double tolerance = 0)
{
    cv::Mat a = as_mat(ours.input), b = as_mat(*ours.call.images[1]),
            result = as_mat(ours.outputs[0]), theirs = blank_like(ours.outputs[0]);
    return {[=] { call(a, b, theirs); },
            [=] { return largest_difference(result, theirs) <= tolerance; }};
}

#define OPERATOR_PEER(pattern, function)                                                         \
    Work function##_peer(const bench &ours)                                                      \
    {                                                                                            \
        return on_two(ours, [](auto &a, auto &b, auto &result) { cv::function(a, b, result); }); \
    }                                                                                            \
    OPENCV_PEER(pattern, function##_peer)

OPERATOR_PEER("absdiff-*", absdiff);
OPERATOR_PEER("add-*", add);
OPERATOR_PEER("subtract-*", subtract);
OPERATOR_PEER("and-*", bitwise_and);
OPERATOR_PEER("or-*", bitwise_or);
OPERATOR_PEER("xor-*", bitwise_xor);

Work invert(const bench &ours)
{
    return on_two(ours,
                  [](auto &source, auto &, auto &result) { cv::bitwise_not(source, result); });
}
OPENCV_PEER("not-*", invert);

// OpenCV works in floats, and rounds halves to even.
Work blend(const bench &ours)
{
    const auto &params = params_of<tsr_blend_params>(ours);
    const cv::Vec3d with = cv::Vec3f(params.weight_a, params.weight_b, params.offset);
    return on_two(
        ours,
        [=](auto &a, auto &b, auto &result) {
            cv::addWeighted(a, with[0], b, with[1], with[2], result);
        },
        1);
}
OPENCV_PEER("blend-*", blend);

Work look_up(const bench &ours)
{
    const cv::Mat table(1, 256, CV_8U, items_of<uint8_t>(ours));
    return on_two(ours,
                  [=](auto &source, auto &, auto &result) { cv::LUT(source, table, result); });
}
OPENCV_PEER("lookup-*", look_up);

Work masked_copy(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), mask = as_mat(*ours.call.images[1]),
            result = as_mat(*ours.call.images[2]), theirs = blank_like(ours.input);
    return {[=] { source.copyTo(theirs, mask); },
            [=] { return cv::norm(result, theirs, cv::NORM_INF, mask) == 0; }};
}
// OpenCV has no such copy of YUV.
OPENCV_PEER("masked-copy-[gr]*", masked_copy);

} // namespace arithmetic
