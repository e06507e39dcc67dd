#include "tests/conformance/conformance.hpp"

namespace stretch
{

// OpenCV computes in floats and rounds halves to even.
void is_within_1_of_convert_to(tsr_context *context, const Photo &photo)
{
    const cv::Mat deep = in_16_bits(photo.gray);
    const tsr_stretch_params params = {sizeof params, 9000, 50000};
    const double gain = 255 / (params.high - params.low);
    cv::Mat ours(deep.size(), CV_8U), theirs;
    const tsr_image source = as_image(deep), result = as_image(ours);
    expect_ok(context, tsr_stretch(context, &source, &params, &result));
    deep.convertTo(theirs, CV_8U, gain, -params.low * gain);
    expect_at_most(largest_difference(ours, theirs), 1, "difference");
    expect_at_most(cv::mean(ours != theirs)[0] / 255, 0.001, "share that differs");
}
CONFORMANCE_CHECK(is_within_1_of_convert_to);

} // namespace stretch
