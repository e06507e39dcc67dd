#include "tests/conformance/conformance.hpp"

namespace resize
{

void compare(tsr_context *context, const cv::Mat &picture, cv::Size size, tsr_resize_method method)
{
    cv::Mat ours(size, picture.type()), theirs;
    const tsr_image source = as_image(picture), result = as_image(ours);
    const tsr_resize_params params = {sizeof params, method};
    expect_ok(context, tsr_resize(context, &source, &params, &result));
    cv::resize(picture, theirs, size, 0, 0,
               method == TSR_RESIZE_AREA ? cv::INTER_AREA : cv::INTER_LINEAR);
    expect_at_most(largest_difference(ours, theirs), 1,
                   cv::format("difference, method %d, %dx%d", method, size.width, size.height));
}

// The odd enlargement has prime sides. Where the edges of a source and a destination pixel meet at
// an inexact ratio, as from 427 rows to 777, INTER_AREA rounds to the wrong source pixel.
void both_methods_are_within_1_of_opencv(tsr_context *context, const Photo &photo)
{
    const cv::Size whole = photo.gray.size();
    for (cv::Size size : {whole / 2, whole / 4, whole, cv::Size(333, 101), cv::Size(7, 5),
                          cv::Size(1009, 773), whole * 2}) {
        for (tsr_resize_method method : {TSR_RESIZE_BILINEAR, TSR_RESIZE_AREA}) {
            compare(context, photo.gray, size, method);
            compare(context, photo.rgb, size, method);
        }
    }
}
CONFORMANCE_CHECK(both_methods_are_within_1_of_opencv);

} // namespace resize
