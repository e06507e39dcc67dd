#include "tests/conformance/conformance.hpp"

namespace resize
{

void compare(tsr_context *context, const cv::Mat &picture, cv::Size size, tsr_resize_method method,
             double tolerance = 1)
{
    const int methods[] = {cv::INTER_LINEAR, cv::INTER_AREA, cv::INTER_NEAREST_EXACT};
    cv::Mat ours(size, picture.type()), theirs;
    const tsr_image source = as_image(picture), result = as_image(ours);
    const tsr_resize_params params = {sizeof params, method};
    expect_ok(context, tsr_resize(context, &source, &params, &result));
    cv::resize(picture, theirs, size, 0, 0, methods[method]);
    expect_at_most(largest_difference(ours, theirs), tolerance,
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

// OpenCV's positions are floats, whose error is a share of the contrast that only 16 bits show.
void sixteen_bits_are_within_3(tsr_context *context, const Photo &photo)
{
    const cv::Mat deep = in_16_bits(photo.gray);
    for (cv::Size size : {deep.size() / 2, cv::Size(333, 101)})
        for (tsr_resize_method method : {TSR_RESIZE_BILINEAR, TSR_RESIZE_AREA})
            compare(context, deep, size, method, 3);
}
CONFORMANCE_CHECK(sixteen_bits_are_within_3);

// At these ratios OpenCV's step of 16 fractional bits is exact.
void the_nearest_pixel_equals_opencvs(tsr_context *context, const Photo &photo)
{
    const cv::Rect part(0, 0, 321, 243);
    for (cv::Size size : {cv::Size(107, 81), cv::Size(256, 128), cv::Size(512, 256)})
        for (const cv::Mat &picture : {photo.gray, photo.rgb, in_16_bits(photo.gray)})
            compare(context, picture(part), size, TSR_RESIZE_NEAREST, 0);
}
CONFORMANCE_CHECK(the_nearest_pixel_equals_opencvs);

} // namespace resize
