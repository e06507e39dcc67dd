#include "tests/conformance/conformance.hpp"

namespace morphology
{

void compare(tsr_context *context, const cv::Mat &gray, const tsr_morphology_params &params,
             int border)
{
    cv::Mat shape = cv::getStructuringElement(params.shape, {params.width, params.height});
    cv::Mat ours(gray.size(), CV_8U), theirs;
    tsr_image source = as_image(gray), destination = as_image(ours);
    std::string what = cv::format("shape %d of %dx%d", params.shape, params.width, params.height);
    expect_ok(context, tsr_erode(context, &source, &params, &destination));
    cv::erode(gray, theirs, shape, {-1, -1}, 1, border, 0);
    expect_at_most(largest_difference(ours, theirs), 0, "erosion with " + what);
    expect_ok(context, tsr_dilate(context, &source, &params, &destination));
    cv::dilate(gray, theirs, shape, {-1, -1}, 1, border, 0);
    expect_at_most(largest_difference(ours, theirs), 0, "dilation with " + what);
}

void equals_opencv(tsr_context *context, const Photo &photo)
{
    tsr_morphology_params params = TSR_MORPHOLOGY_DEFAULTS;
    for (tsr_shape shape : {TSR_SHAPE_RECTANGLE, TSR_SHAPE_CROSS, TSR_SHAPE_ELLIPSE}) {
        for (auto [width, height] : {std::pair{3, 3}, {5, 5}, {7, 1}, {1, 7}, {21, 11}}) {
            for (const Border &border : borders) {
                params = {sizeof params, width, height, shape, border.ours, 0};
                compare(context, photo.gray, params, border.theirs);
            }
        }
    }
}
CONFORMANCE_CHECK(equals_opencv);

// A dot dilates into the shape itself.
void ellipses_are_opencvs(tsr_context *context)
{
    for (int width = 1; width <= TSR_MAX_MORPHOLOGY_SIDE; width += width < 31 ? 2 : 14) {
        for (int height = 1; height <= TSR_MAX_MORPHOLOGY_SIDE; height += height < 31 ? 2 : 14) {
            cv::Mat dot = cv::Mat::zeros(height, width, CV_8U), ours = dot.clone();
            dot.at<uint8_t>(height / 2, width / 2) = 1;
            tsr_image source = as_image(dot), destination = as_image(ours);
            tsr_morphology_params params = {sizeof params,      width, height, TSR_SHAPE_ELLIPSE,
                                            TSR_BORDER_REFLECT, 0};
            expect_ok(context, tsr_dilate(context, &source, &params, &destination));
            cv::Mat theirs = cv::getStructuringElement(cv::MORPH_ELLIPSE, dot.size());
            expect_at_most(largest_difference(ours, theirs), 0, cv::format("%dx%d", width, height));
        }
    }
}
CONFORMANCE_CHECK(ellipses_are_opencvs);

} // namespace morphology
