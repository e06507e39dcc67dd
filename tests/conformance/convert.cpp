#include "tests/conformance/conformance.hpp"

namespace convert
{

void gray_nearly_equals_opencv(tsr_context *context, const Photo &photo)
{
    cv::Mat ours(photo.rgb.size(), CV_8U), theirs;
    tsr_image source = as_image(photo.rgb), destination = as_image(ours);
    expect_ok(context, tsr_convert(context, &source, &destination));
    cv::cvtColor(photo.rgb, theirs, cv::COLOR_RGB2GRAY);
    expect_at_most(largest_difference(ours, theirs), 1, "difference in grey");
    // The weights differ by 7 / 32768 of a colour's spread, which bounds how often rounding flips.
    expect_at_most(cv::mean(ours != theirs)[0] / 255, 7.0 * 255 / 32768, "share that differs");
}
CONFORMANCE_CHECK(gray_nearly_equals_opencv);

void planar_yuv_is_within_1_of_opencv(tsr_context *context, const Photo &photo)
{
    cv::Size size(photo.rgb.cols & ~1, photo.rgb.rows & ~1);
    cv::Mat yuv, ours(size, CV_8UC3), theirs;
    cv::cvtColor(photo.rgb(cv::Rect({}, size)), yuv, cv::COLOR_RGB2YUV_I420);
    // Any bytes are a frame in each of these formats.
    for (auto [format, code] :
         {std::pair{TSR_I420, cv::COLOR_YUV2RGB_I420}, std::pair{TSR_NV12, cv::COLOR_YUV2RGB_NV12},
          std::pair{TSR_NV21, cv::COLOR_YUV2RGB_NV21}}) {
        tsr_image source = tsr_image_wrap(yuv.data, size.width, size.height, 0, format);
        tsr_image destination = as_image(ours);
        expect_ok(context, tsr_convert(context, &source, &destination));
        cv::cvtColor(yuv, theirs, code);
        expect_at_most(largest_difference(ours, theirs), 1, tsr_format_name(format));
    }
}
CONFORMANCE_CHECK(planar_yuv_is_within_1_of_opencv);

// OpenCV takes the chroma of one pixel in four, so it gets a picture in which the four are equal.
void yuv_from_rgb_is_within_1_of_opencv(tsr_context *context, const Photo &photo)
{
    cv::Mat doubled, theirs;
    cv::resize(photo.rgb, doubled, {}, 2, 2, cv::INTER_NEAREST);
    cv::cvtColor(doubled, theirs, cv::COLOR_RGB2YUV_I420);
    cv::Mat ours(theirs.size(), CV_8U);
    const tsr_image source = as_image(doubled);
    const tsr_image result = tsr_image_wrap(ours.data, doubled.cols, doubled.rows, 0, TSR_I420);
    expect_ok(context, tsr_convert(context, &source, &result));
    expect_at_most(largest_difference(ours, theirs), 1, "difference");
}
CONFORMANCE_CHECK(yuv_from_rgb_is_within_1_of_opencv);

} // namespace convert
