#include "tests/bench/peer.hpp"

namespace blur
{

using Filter = std::function<void(const cv::Mat &source, cv::Mat &result)>;

Work work(const bench &ours, double tolerance, const Filter &filter)
{
    cv::Mat source = as_mat(ours.input);
    cv::Mat result(source.size(), source.type());
    return {
        [=]() mutable { filter(source, result); },
        [=, &ours] { return largest_difference(as_mat(ours.outputs[0]), result) <= tolerance; }};
}

// OpenCV's division is not exact at every size.
Work box(const bench &ours)
{
    const auto &params = params_of<tsr_box_blur_params>(ours);
    cv::Size size(params.width, params.height);
    return work(ours, 1, [=](const cv::Mat &source, cv::Mat &result) {
        cv::blur(source, result, size, {-1, -1}, cv::BORDER_REPLICATE);
    });
}
OPENCV_PEER("box-*", box);

// Beyond side 7, OpenCV rounds its weights to as many bits as the pixels have.
Work gaussian(const bench &ours)
{
    const int side = params_of<tsr_gaussian_blur_params>(ours).side;
    cv::Size size(side, side);
    const double tolerance = ours.input.format == TSR_GRAY16 ? 3 : 2;
    return work(ours, side <= 7 ? 0 : tolerance, [=](const cv::Mat &source, cv::Mat &result) {
        cv::GaussianBlur(source, result, size, 0, 0, cv::BORDER_REPLICATE);
    });
}
OPENCV_PEER("gaussian-*", gaussian);

Work matrix(const bench &ours)
{
    const auto &params = params_of<tsr_convolve_params>(ours);
    cv::Mat weights(params.height, params.width, CV_32F, items_of<float>(ours));
    return work(ours, 1, [=](const cv::Mat &source, cv::Mat &result) {
        cv::filter2D(source, result, -1, weights, {-1, -1}, 0, cv::BORDER_REPLICATE);
    });
}
OPENCV_PEER("convolve-matrix-*", matrix);

Work separable(const bench &ours)
{
    cv::Mat weights(params_of<tsr_convolve_params>(ours).width, 1, CV_32F,
                    items_of<float>(ours, 1));
    return work(ours, 1, [=](const cv::Mat &source, cv::Mat &result) {
        cv::sepFilter2D(source, result, -1, weights, weights, {-1, -1}, 0, cv::BORDER_REPLICATE);
    });
}
OPENCV_PEER("convolve-separable-*", separable);

} // namespace blur
