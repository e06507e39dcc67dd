#include "tests/bench/peer.hpp"

namespace threshold
{

// Of 16 bits, OpenCV's threshold() gives 16 bits. Its compare() gives a mask.
Work fixed(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.outputs[0]);
    const double level = params_of<tsr_threshold_params>(ours).level;
    return {[=] {
                if (source.depth() == CV_8U)
                    cv::threshold(source, theirs, level, 255, cv::THRESH_BINARY);
                else
                    cv::compare(source, level, theirs, cv::CMP_GT);
            },
            [=] { return largest_difference(result, theirs) == 0; }};
}
OPENCV_PEER("threshold-*", fixed);

Work otsu(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.input);
    return {[=] { cv::threshold(source, theirs, 0, 255, cv::THRESH_OTSU); },
            [=] { return largest_difference(result, theirs) == 0; }};
}
OPENCV_PEER("otsu-*", otsu);

// OpenCV's mean can be 1 off, which moves a few pixels to the other side. It takes only 8 bits.
Work adaptive(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.outputs[0]);
    const auto params = params_of<tsr_adaptive_threshold_params>(ours);
    return {[=] {
                cv::adaptiveThreshold(source, theirs, 255, cv::ADAPTIVE_THRESH_MEAN_C,
                                      cv::THRESH_BINARY, params.side, params.offset);
            },
            [=] { return cv::countNonZero(result != theirs) <= result.size().area() / 1000; }};
}
OPENCV_PEER("adaptive-31", adaptive);

} // namespace threshold
