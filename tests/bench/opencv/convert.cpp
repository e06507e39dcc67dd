#include "tests/bench/peer.hpp"

namespace convert
{

// The pixels marked in `ignored` are not compared.
Work compare(const bench &ours, const cv::Mat &source, int code, const cv::Mat &ignored = {})
{
    cv::Mat result = blank_like(ours.outputs[0]);
    return {[=]() mutable { cv::cvtColor(source, result, code); },
            [=, &ours] {
                if (!ignored.empty())
                    as_mat(ours.outputs[0]).copyTo(result, ignored);
                return largest_difference(as_mat(ours.outputs[0]), result) <= 1;
            }};
}

// OpenCV takes the chroma of one pixel in four, so only the luma is compared.
Work to_yuv(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result(source.rows * 3 / 2, source.cols, CV_8U);
    return {[=]() mutable { cv::cvtColor(source, result, cv::COLOR_RGB2YUV_I420); },
            [=, &ours] {
                const cv::Mat luma(source.size(), CV_8U, ours.outputs[0].planes[0].data);
                return largest_difference(luma, result.rowRange(0, source.rows)) <= 1;
            }};
}
OPENCV_PEER("convert-rgb-i420", to_yuv);

Work from_rgb(const bench &ours)
{
    return compare(ours, as_mat(ours.input),
                   ours.outputs[0].format == TSR_GRAY8 ? cv::COLOR_RGB2GRAY : cv::COLOR_RGB2BGRA);
}
OPENCV_PEER("convert-rgb-*", from_rgb);

// OpenCV clips luma that is below black before it adds the colour, and Tarsier afterwards.
Work from_yuv(const bench &ours)
{
    const tsr_image &in = ours.input;
    const bool is_packed = in.format == TSR_YUYV;
    const cv::Mat source(is_packed ? in.height : in.height * 3 / 2, in.width,
                         is_packed ? CV_8UC2 : CV_8UC1, in.planes[0].data);
    cv::Mat luma;
    cv::extractChannel(source.rowRange(0, in.height), luma, 0);
    return compare(ours, source, is_packed ? cv::COLOR_YUV2RGB_YUYV : cv::COLOR_YUV2RGB_NV12,
                   luma < 16);
}
OPENCV_PEER("convert-*-rgb", from_yuv);

} // namespace convert
