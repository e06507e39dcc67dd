#include "tests/bench/peer.hpp"

namespace sobel
{

void run(const cv::Mat &source, int size, cv::Mat &dx, cv::Mat &dy)
{
    if (size == 3) {
        cv::spatialGradient(source, dx, dy, size, cv::BORDER_REPLICATE);
    } else {
        cv::Sobel(source, dx, dx.depth(), 1, 0, size, 1, 0, cv::BORDER_REPLICATE);
        cv::Sobel(source, dy, dy.depth(), 0, 1, size, 1, 0, cv::BORDER_REPLICATE);
    }
}

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input);
    const int side = params_of<tsr_sobel_params>(ours).gradient;
    // OpenCV has no 32-bit integer output; floats hold Sobel 7 exactly.
    cv::Mat dx(source.size(), side == 7 ? CV_32F : CV_16S), dy(dx.size(), dx.type());
    return {[=]() mutable { run(source, side, dx, dy); },
            [=, &ours] {
                return largest_difference(as_mat(ours.outputs[0]), dx) == 0 &&
                       largest_difference(as_mat(ours.outputs[1]), dy) == 0;
            }};
}
OPENCV_PEER("sobel-*", prepare);

} // namespace sobel
