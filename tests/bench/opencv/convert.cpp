#include "tests/bench/peer.hpp"

namespace convert
{

Work compare(const bench &ours, const cv::Mat &source, int code)
{
    cv::Mat result = blank_like(ours.outputs[0]);
    return {[=]() mutable { cv::cvtColor(source, result, code); },
            [=, &ours] { return largest_difference(as_mat(ours.outputs[0]), result) <= 1; }};
}

Work from_rgb(const bench &ours)
{
    return compare(ours, as_mat(ours.input),
                   ours.argument == TSR_GRAY8 ? cv::COLOR_RGB2GRAY : cv::COLOR_RGB2BGRA);
}
OPENCV_PEER("convert-rgb-*", from_rgb);

Work from_yuv(const bench &ours)
{
    const tsr_image &in = ours.input;
    if (in.format == TSR_YUYV)
        return compare(ours, {in.height, in.width, CV_8UC2, in.planes[0].data},
                       cv::COLOR_YUV2RGB_YUYV);
    return compare(ours, {in.height * 3 / 2, in.width, CV_8UC1, in.planes[0].data},
                   cv::COLOR_YUV2RGB_NV12);
}
OPENCV_PEER("convert-*-rgb", from_yuv);

} // namespace convert
