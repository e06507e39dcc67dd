#include "tests/conformance/conformance.hpp"

namespace range
{

cv::Mat mark(tsr_context *context, const cv::Mat &pixels, tsr_channels channels,
             const cv::Vec3i &low, const cv::Vec3i &high)
{
    cv::Mat marks(pixels.size(), CV_8U);
    tsr_image source = as_image(pixels), destination = as_image(marks);
    tsr_in_range_params params = {
        sizeof params, channels, {low[0], low[1], low[2]}, {high[0], high[1], high[2]}, nullptr};
    expect_ok(context, tsr_in_range(context, &source, &params, &destination));
    return marks;
}

void gray_and_rgb_equal_opencv(tsr_context *context, const Photo &photo)
{
    cv::Vec3i low(60, 40, 20), high(200, 180, 220);
    cv::Mat theirs;
    cv::inRange(photo.gray, low[0], high[0], theirs);
    expect_at_most(
        largest_difference(mark(context, photo.gray, TSR_CHANNELS_GRAY, low, high), theirs), 0,
        "grey");
    cv::inRange(photo.rgb, low, high, theirs);
    expect_at_most(
        largest_difference(mark(context, photo.rgb, TSR_CHANNELS_RGB, low, high), theirs), 0,
        "RGB");
}
CONFORMANCE_CHECK(gray_and_rgb_equal_opencv);

void sixteen_bits_equal_opencv(tsr_context *context, const Photo &photo)
{
    const cv::Mat deep = in_16_bits(photo.gray);
    cv::Mat theirs;
    cv::inRange(deep, 20000, 45000, theirs);
    expect_at_most(
        largest_difference(mark(context, deep, TSR_CHANNELS_GRAY, {20000}, {45000}), theirs), 0,
        "difference");
}
CONFORMANCE_CHECK(sixteen_bits_equal_opencv);

// OpenCV divides through tables, so its hue and saturation are now and then 1 from the exact ones.
void hsv_is_within_1_of_opencv(tsr_context *context, const Photo &photo)
{
    cv::Vec3i low(10, 30, 40), high(110, 200, 240), slack(1, 1, 0);
    cv::Mat ours = mark(context, photo.rgb, TSR_CHANNELS_HSV, low, high), hsv, narrow, wide;
    cv::cvtColor(photo.rgb, hsv, cv::COLOR_RGB2HSV);
    cv::inRange(hsv, low + slack, high - slack, narrow);
    cv::inRange(hsv, low - slack, high + slack, wide);
    expect_at_most(cv::countNonZero(narrow & ~ours), 0, "pixels missed");
    expect_at_most(cv::countNonZero(ours & ~wide), 0, "pixels too many");
}
CONFORMANCE_CHECK(hsv_is_within_1_of_opencv);

} // namespace range
