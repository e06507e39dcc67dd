#include "tests/conformance/conformance.hpp"

namespace absdiff
{

void the_absolute_difference_equals_opencv(tsr_context *context, const Photo &photo)
{
    cv::Mat mirrored, ours(photo.gray.size(), CV_8U), theirs;
    cv::flip(photo.gray, mirrored, 1);
    const tsr_image a = as_image(photo.gray), b = as_image(mirrored), result = as_image(ours);
    expect_ok(context, tsr_absdiff(context, &a, &b, nullptr, &result));
    cv::absdiff(photo.gray, mirrored, theirs);
    expect_at_most(largest_difference(ours, theirs), 0, "difference");
}
CONFORMANCE_CHECK(the_absolute_difference_equals_opencv);

} // namespace absdiff
